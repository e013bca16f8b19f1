"""The catalogue: players, season lines, sets, cards and rulesets."""
