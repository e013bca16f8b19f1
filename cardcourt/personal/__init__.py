"""What the site holds about one GM, across every app: exporting it and deleting it. See docs/account.md."""
