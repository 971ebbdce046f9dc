"""What a player may see, as pictures and as text."""
