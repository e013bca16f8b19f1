"""Blocking a GM, reporting to staff, and what staff can do about it."""
