"""Cards as a card sheet, which imports again with no change."""
