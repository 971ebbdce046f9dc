"""All that a player reads."""
