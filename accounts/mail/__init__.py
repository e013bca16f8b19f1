"""A GM's e-mail address, and choosing a new password by a link."""
