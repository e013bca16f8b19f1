"""Ratings: one for each GM in each game, from openskill."""
