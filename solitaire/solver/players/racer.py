"""What a race needs from the solver: a secret deal that can be won, and rivals at human speed."""

from random import Random
from typing import Literal, NamedTuple

from solitaire.rules.analysis import useful_moves
from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import Deal, seeded_deal
from solitaire.rules.legality import why_not
from solitaire.rules.mechanics import turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, WASTE, Move
from solitaire.rules.play import play, play_all
from solitaire.rules.position import Position
from solitaire.rules.shortcuts import finish
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.rules.view import concealed
from solitaire.solver.search.solving import solve

Speed = Literal["slow", "steady", "quick"]

# Seconds for a card move, on average. A draw takes half as long.
PACES: dict[Speed, float] = {"slow": 5.5, "steady": 3.5, "quick": 2.2}
_NODES = 7_000
_PATIENCE = 150  # moves and draws that get it nowhere, after which it gives up


class Attempt(NamedTuple):
    reached: list[float]  # seconds after which each count of cards home was first reached
    home: int
    stopped: float  # having won, run out of time, or found nothing more to try


def first_winnable_deal(key: str, seed: bytes) -> Deal:
    while True:
        deal = seeded_deal(SOLO_VARIANTS[key], seed := seed + b"+")
        if solve(deal.start(), nodes=_NODES).verdict == "won":
            return deal


def choices(position: Position, chance: Random) -> list[Move]:
    """What the seat on turn would play, the best first, going only by the cards that show."""
    seen = concealed(position)

    def worth(move: Move) -> float:
        buried = len(seen.layout.columns[move.source].down) if turns_card(seen, move) else 0
        # A place on a shared foundation is gone if one waits.
        home = (20 if seen.variant.is_match else 2) * (move.target == FOUNDATION)
        return 4 * bool(buried) + buried + home + (move.source == WASTE) + 2 * chance.random()

    moves = sorted(useful_moves(seen), key=worth, reverse=True)
    return moves if why_not(seen, DRAW) else [*moves, DRAW]


def pause_after(move: Move, speed: Speed, chance: Random) -> float:
    return PACES[speed] * (0.5 if move == DRAW else 1) * chance.uniform(0.6, 1.4)


def attempt(deal: Deal, speed: Speed, seconds: float, seed: int) -> Attempt:
    """A whole solo game, with the help that a player has: safe cards go home by themselves."""
    chance, position = Random(seed), autoplay(deal.start())[0]
    reached, been, clock = [0.0] * position.layout.home, {_place(position)}, 0.0
    best, idle = position.layout.progress, 0
    while not position.result and idle < _PATIENCE:
        for move in choices(position, chance):
            after = autoplay(play(position, move))[0]
            if _place(after) not in been:
                break
        else:
            break
        clock += pause_after(move, speed, chance)
        if clock >= seconds:
            return Attempt(reached, position.layout.home, seconds)
        position = play_all(after, finish(after))
        idle = 0 if position.layout.progress > best else idle + 1
        best = max(best, position.layout.progress)
        been.add(_place(position))
        reached += [clock] * (position.layout.home - len(reached))
    return Attempt(reached, position.layout.home, clock)


def _place(position: Position) -> object:
    layout = position.layout
    return layout.columns, layout.stock, layout.waste, layout.reserve
