"""The game for two: challenges, turns, legs, clocks and the computer's turn."""
