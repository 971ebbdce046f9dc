"""Cards, games, notation and records. Immutable, and the standard library only."""
