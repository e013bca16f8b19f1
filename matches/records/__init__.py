"""What finished Series add up to: for a GM, a deck, a card and the whole site."""
