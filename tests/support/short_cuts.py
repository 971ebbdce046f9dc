"""Small positions, and what the solver's short cuts to a proof say of them."""

from collections.abc import Iterator
from random import Random

from solitaire.rules.legality import legal_moves
from solitaire.rules.play import play
from solitaire.rules.position import Position
from solitaire.rules.variants import Variant
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.lazy import LazySearch
from solitaire.solver.search.packed import Game
from solitaire.solver.search.relaxed import RelaxedGame
from tests.support.endgames import FAMILIES, small_position

RELAXED_FAMILIES = [name for name, variant in FAMILIES.items() if not variant.moves_groups]
STATES = 5000


def small_positions(family: Variant, count: int, seed: int, most_cards: int) -> Iterator[Position]:
    """Some have had random moves played, for runs, cards taken back and rows on top of both."""
    chance = Random(seed)
    for _ in range(count):
        position = small_position(family, chance, most_cards)
        for _ in range(chance.choice((0, 3, 10))):
            if moves := legal_moves(position):
                position = play(position, chance.choice(moves))
        if not position.result:
            yield position


def calls_lost(position: Position) -> dict[str, bool]:
    """What each short cut that applies says of a position."""
    game, budget = Game(position.variant), Budget(None)
    start = game.pack(position)
    relaxed = RelaxedGame(game, start, budget)
    calls = {"relaxed": bool(relaxed.is_lost(STATES))}
    if LazySearch.suits(game):
        search = LazySearch(game, start, budget, relaxed)
        calls["lazy"] = search.advance(STATES) is None and search.lost
    return calls
