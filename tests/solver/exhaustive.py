"""A search through the rules themselves with no pruning, against which "lost" is held."""

from solitaire.rules.legality import legal_moves
from solitaire.rules.play import play
from tests.rules.brute_force import TooLarge


def can_be_won(start, limit):
    pending, seen = [start], {start.layout}
    for position in pending:
        for move in legal_moves(position):
            after = play(position, move)
            if after.result:
                return True
            if after.variant.passes is None:
                after = after.with_layout(after.layout._replace(redeals=0))
            if after.layout not in seen:
                seen.add(after.layout)
                pending.append(after)
        if len(seen) > limit:
            raise TooLarge
    return False
