"""The games themselves, in plain Python: no Django, no pandas, no I/O."""
