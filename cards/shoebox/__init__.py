"""Sets without a checklist: cards typed in one at a time, and sets made from the seasons on record."""
