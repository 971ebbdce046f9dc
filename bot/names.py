"""A Discord user's name as it is stored, whichever way they came in."""

import unicodedata

_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def stored_name(shown: str, username: str) -> str:
    """One line that can't turn the text around it."""
    kept = (c for c in shown if c not in _DIRECTION_MARKS and unicodedata.category(c) != "Cc")
    return " ".join("".join(kept).split())[:32] or username
