"""The Django project: settings, root URLs and the `cardcourt` command."""
