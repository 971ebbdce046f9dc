"""The Discord bot, its settings and its command line."""
