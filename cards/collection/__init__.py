"""The cards that a GM owns."""
