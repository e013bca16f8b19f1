"""Hex Hoops in the card database: its Action cards and Schemes, players' profiles, and its rules page."""
