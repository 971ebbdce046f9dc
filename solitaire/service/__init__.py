"""Use cases: start, act, challenge, daily, standings."""
