"""Solving a solo game with every hidden card known."""
