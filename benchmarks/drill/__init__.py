"""Fault drills: breaks a busy site in one way after another, and checks that nothing is lost and nothing hangs."""
