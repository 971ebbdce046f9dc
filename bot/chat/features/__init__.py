"""Slash commands and buttons, one feature to a module."""
