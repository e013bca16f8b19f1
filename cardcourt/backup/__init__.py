"""A whole site in one file, and back. docs/backup.md describes the file and what is promised of it."""
