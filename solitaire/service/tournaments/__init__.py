"""Cups and Swisses. A tournament owns its races and matches through their source."""
