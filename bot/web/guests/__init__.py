"""Friends without Discord: their links, and their way in."""
