"""Messages that the bot sends, or keeps up to date, by itself."""
