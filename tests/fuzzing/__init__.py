"""Schemathesis against the site's own schema, on a loopback site that holds one of everything."""
