"""The importer: `reader` makes a table of a file, `meaning` reads it, `linking` finds people, `storing` saves it."""
