"""What each command of `solitaire-bot` does."""
