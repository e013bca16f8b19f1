"""Series of every hosted game: starting them, playing them as jobs, and their history."""
