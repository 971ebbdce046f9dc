"""Teaches the expert by self-play. It needs NumPy, and is no part of the installed bot."""
