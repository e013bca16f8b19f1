"""PICKUP Basketball's cards: the house set, and those that GMs import."""
