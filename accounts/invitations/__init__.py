"""Who may sign up: anyone, or those whom staff invite."""
