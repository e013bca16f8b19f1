"""Decks, their lists and the builder."""
