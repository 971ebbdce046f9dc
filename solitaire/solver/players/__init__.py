"""Computers that play, knowing only what a player has seen."""
