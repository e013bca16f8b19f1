"""Two GMs' record against each other."""
