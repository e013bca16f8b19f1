"""Importing a spreadsheet of past results."""
