"""The expert: it values the positions that it can reach with a network learned by self-play."""
