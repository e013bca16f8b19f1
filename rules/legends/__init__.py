"""Card Court Legends: a best-of-five Series played with real trading cards."""
