"""The importer: `reader` makes a table of a file, `rows` reads its meaning, and `lines` and `cards` store it."""
