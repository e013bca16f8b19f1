"""Measurements of speed and memory. Run one with `scripts/benchmark NAME`; docs/figures.md holds the results."""
