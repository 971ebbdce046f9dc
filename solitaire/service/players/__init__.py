"""Players, their settings and their data."""
