"""Plain searches with no pruning, against which the quick ones in `outlook` are held."""

from solitaire.rules.legality import card_moves, legal_moves
from solitaire.rules.mechanics import draw, shift, turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE


class TooLarge(Exception):
    """The search gave up, so it proves nothing."""


def gains(start, position, move):
    """What a move achieves over `start`, by the definition of a useful move."""
    if move.source == FOUNDATION:
        return set()
    if move.source == WASTE:
        return {("waste",)}
    found = set()
    after, card = shift(position, move), position.lead_card(move)
    if move.target == FOUNDATION and _copies_home(after, card) > _copies_home(start, card):
        found.add(("home", card))
    if turns_card(position, move):
        found.add(("turn", move.source))
    # A column counts as emptied only of the card that it started with.
    if _gaps(after) > _gaps(start) and start.layout.face_up(move.source)[:1] == (card,):
        found.add(("gap", move.source))
    under = position.layout.face_up(move.source)[: -move.length]
    if under and not card.builds_on(under[-1]):
        found.add(("untangle", card, under[-1]))
    if move.source == RESERVE and start.layout.reserve and not under:
        found.add(("reserve",))
    return found


def useful(start, limit, longest=99):
    """Each useful move, with the length of the shortest way to a gain that it starts."""
    lengths, reached, seen = {}, set(), {start}
    level, depth = {start: frozenset()}, 1
    while level and depth <= longest:
        found, following = set(), {}
        for position, firsts in level.items():
            for move in card_moves(position):
                steps = firsts or {move}
                if achieved := gains(start, position, move):
                    found |= achieved
                    if achieved - reached:
                        lengths = dict.fromkeys(steps, depth) | lengths
                elif depth < longest and (after := _unheld(shift(position, move))) not in seen:
                    following[after] = following.get(after, frozenset()) | steps
            if len(seen) + len(following) > limit:
                raise TooLarge
        reached |= found
        seen.update(following)
        level, depth = following, depth + 1
    return lengths


def can_reach_progress(start, limit):
    """Tries every line of one seat's moves and draws, with the real stock."""
    pending, seen = [start], {start}
    for position in pending:
        for move in legal_moves(position):
            if move == DRAW:
                after = draw(position)
                if after.variant.passes is None:
                    after = after.with_layout(after.layout._replace(redeals=0))
            else:
                if any(g[0] in ("waste", "home", "turn") for g in gains(start, position, move)):
                    return True
                after = _unheld(shift(position, move))
            if after not in seen:
                seen.add(after)
                pending.append(after)
        if len(seen) > limit:
            raise TooLarge
    return False


def _unheld(position):
    return position._replace(held=frozenset())


def _gaps(position):
    return sum(not up for _, up in position.layout.columns)


def _copies_home(position, card):
    return sum(top >= card.rank for top in position.foundations[card.suit])
