"""What the bot says: each module builds one kind of message, and sends nothing."""
