"""A solo game at leisure: its deal, its hints, and what its result counts for."""
