"""Users, GMs, tokens and the inbox."""
