"""Races: a contest of one shared game, or of a solo game for each on one deal."""
