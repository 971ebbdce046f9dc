"""Cards, colours and shapes, and the means to draw them."""
