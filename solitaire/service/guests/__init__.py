"""Matches with a friend who has no Discord account, and comes by a link."""
