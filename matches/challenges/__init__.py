"""Challenges: how two GMs agree to a Series."""
