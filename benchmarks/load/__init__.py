"""GMs who browse, build and play at a human pace, and how long they wait."""
