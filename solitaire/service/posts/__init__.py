"""Messages that a feature has in chat. Each is sent once, and kept up to date."""
