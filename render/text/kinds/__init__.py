"""What is said of each kind of game. `render.text.words` picks the one that fits."""
