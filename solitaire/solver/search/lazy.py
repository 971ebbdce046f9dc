"""The complete search for games with unlimited passes, where three things lose no win.

- A card stays in the talon until a move needs it. It can be had at any time, and a place that it
  could take now is free for it later, unless a card of its own kind has taken it.
- It does not matter on which of two cards of one rank and colour a run lies. It can cross over
  whenever one of them is wanted, if there is a free one, and otherwise neither way frees any.
- Safe cards go home. Whatever could be put on one can go home instead.
"""

from solitaire.rules.moves import FOUNDATION
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.complete import CompleteSearch
from solitaire.solver.search.explorer import Option
from solitaire.solver.search.packed import KINGS, Game, State, fixed_part, take_back, tops
from solitaire.solver.search.relaxed import RelaxedGame
from solitaire.solver.search.talon import homeward, plays, way_home

_RELAXED_EFFORT = 300  # for each state, to see that it leads nowhere
_TAKE_BACK = 6  # added to the score


class LazySearch(CompleteSearch):
    _SWEEPS = True

    def __init__(self, game: Game, start: State, budget: Budget, relaxed: RelaxedGame) -> None:
        super().__init__(game, start, budget)
        self._relaxed = relaxed

    @staticmethod
    def suits(game: Game) -> bool:
        variant = game.variant
        return game.bag and variant.kings_only and not (variant.moves_groups or variant.has_reserve)

    def _key(self, state: State) -> bytes:
        columns, home, talon, _ = state
        return b"\0".join((*map(_unmoved, columns), home, talon))

    def _options(self, state: State) -> list[Option]:
        columns, home, talon, _ = state
        if self._relaxed.is_lost(_RELAXED_EFFORT, [len(_unmoved(one)) for one in columns]):
            return []
        explorer = self._explorer
        places, may_go_home = explorer.places(state), homeward(home, talon)
        actions: list[tuple[int, list[int]]] = []
        for source, column in enumerate(columns):
            lifts = explorer.lifts[column]
            if column and column[-1] in may_go_home:
                way = way_home(column[-1], home, talon)
                actions.append((lifts[0][2], [*way, source, FOUNDATION, 1]))
            for kind, cards, gain, freed in lifts:
                if (freed and freed not in may_go_home) or (cards[0] >= KINGS and cards == column):
                    continue
                for target, links in _chains(places, talon, kind):
                    action = [*plays(talon, links, target), source, target, len(cards)]
                    # A run that only crosses over leaves the same state, unless the card goes home.
                    if freed:
                        left = explorer.game.play(state, action)[2]
                        action += (*way_home(freed, home, left), source, FOUNDATION, 1)
                    actions.append((gain, action))
        for face in tops(home) if explorer.game.variant.take_back else ():
            if face in explorer.game.safe_faces(take_back(home, face), talon):
                continue
            for target, links in _chains(places, talon, face >> 1):
                action = [*plays(talon, links, target), FOUNDATION, target, face]
                actions.append((_TAKE_BACK, action))
        return [(gain + len(action), *action) for gain, action in actions]


def _unmoved(column: bytes) -> bytes:
    """The fixed part of a column. A King in a gap could as well be in any other."""
    part = fixed_part(column)
    return b"" if len(part) == 1 and part[0] >= KINGS else part


def _chains(places: dict[int, list[int]], talon: bytes, kind: int) -> list[tuple[int, list[int]]]:
    """The nearest column that can be built down to take a kind, by every choice of faces."""
    if kind in places:
        return [(places[kind][0], [])]
    above = (kind + 2) ^ 1
    faces = [face for face in (above << 1, above << 1 | 1) if face in talon]
    if not faces:
        return []
    chains = _chains(places, talon, above)
    return [(target, [*links, face]) for target, links in chains for face in faces]
