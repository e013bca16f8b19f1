"""Stepping through a finished Series, and exporting it."""
