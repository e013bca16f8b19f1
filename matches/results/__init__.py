"""Series played at a real table: logging them, agreeing to them, and importing them."""
