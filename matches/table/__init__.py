"""A Series at a real table, on one device."""
