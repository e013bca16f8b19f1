"""Downloading seasons from NBA.com into the shared catalogue, through the importer."""
