"""Hints, reviews and winnable deals."""
