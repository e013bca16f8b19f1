"""The history: every Series that a GM may see, filtered and exported."""
