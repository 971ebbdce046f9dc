"""Titles: the champion of each month and tournament, and the role that the newest holds."""
