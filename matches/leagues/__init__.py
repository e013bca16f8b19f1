"""Leagues: a round-robin season, its standings, and a playoff bracket."""
