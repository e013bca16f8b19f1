"""Experiments that play many Series between bots: odds, a search for a better deck, and a ruleset's balance."""
