"""Ratings, and the ledger of results from which they can be worked out again."""
