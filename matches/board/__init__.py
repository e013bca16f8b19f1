"""Series that people play, one decision at a time."""
