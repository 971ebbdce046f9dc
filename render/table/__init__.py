"""Where the cards of a board lie."""
