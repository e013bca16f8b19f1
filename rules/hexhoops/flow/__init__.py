"""The game's steps, in the rulebook's order. Each is a generator over a `Table` that yields prompts."""
