"""Search: solutions, hints, daily deals and the computer opponent."""
