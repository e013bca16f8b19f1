"""Rulesets: storing them, reading them back for the engine, and showing them."""
