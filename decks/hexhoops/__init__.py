"""Hex Hoops teams. A team is a Deck, whose cards are its roster, with a Playbook and Schemes."""
