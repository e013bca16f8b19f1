"""Saving a sheet: `planning` works out every write with no lock held, and `publishing` makes them all at once."""
