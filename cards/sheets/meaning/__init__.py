"""What a table means: its kind, its columns, and the lines or cards in its rows. Nothing here writes."""
