"""Every picture that is not a board."""
