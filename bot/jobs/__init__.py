"""What the bot does while nobody clicks."""
