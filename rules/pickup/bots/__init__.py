"""PICKUP's bots. Each sees a prompt and its seat's view, and nothing else."""
