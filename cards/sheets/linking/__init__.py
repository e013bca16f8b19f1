"""Which person a name means: by external id, then by name and era. A doubt is reported, never guessed."""
