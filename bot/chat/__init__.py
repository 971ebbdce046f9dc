"""The games in Discord's messages."""
