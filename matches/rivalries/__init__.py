"""Records between GMs, derived from finished Series."""
