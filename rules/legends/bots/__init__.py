"""Bots. Each gets a prompt and its seat's view, and nothing more."""
