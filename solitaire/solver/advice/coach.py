"""The coach of a match. It judges each choice by what had been seen, and the rest is luck.

A turn is cut into choices, each as far as a card that turns over or the draw. A choice costs what
the expert's would have added to the chance. All other change came with the cards.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solitaire.rules.analysis import useful_moves
from solitaire.rules.mechanics import turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, WASTE, Move
from solitaire.rules.play import play, play_all
from solitaire.rules.position import Position
from solitaire.rules.records import Record
from solitaire.rules.violations import Reason, RuleError
from solitaire.solver.advice.chances import chance_from
from solitaire.solver.advice.match_reasons import why_play, why_worse
from solitaire.solver.players.expert.choosing import Rated, look, rate, with_reply
from solitaire.solver.players.expert.options import option_of
from solitaire.solver.players.expert.worth import ONE_LEG, Stakes, Worth
from solitaire.solver.players.seen import Seen, seen_of

_NOISE = 0.005  # the network can't tell choices apart that are closer than this
MISTAKE = 0.025
MOST_MISTAKES = 3


class Mistake(NamedTuple):
    turn: int  # counted from 1, over both seats: it leads to `chances[turn]`
    at: int  # how many of the record's moves lead to `position`
    position: Position  # as it had been seen, with the player on turn
    played: tuple[Move, ...]  # from there, as far as a card that turned over or the draw
    better: tuple[Move, ...]  # likewise. The draw alone means: play nothing more
    cost: float  # in the player's chance
    reason: Reason  # a `Lesson`, which speaks to that player


class Coaching(NamedTuple):
    """Of one leg. `chances[-1] == chances[0] + luck - costs[0] + costs[1]`."""

    chances: tuple[float, ...]  # seat 0's, at the deal and after each turn
    luck: float  # what the cards did for seat 0
    costs: tuple[float, ...]  # what each seat's choices cost it
    lead: int  # seat 0's at the end, in cards
    mistakes: tuple[tuple[Mistake, ...], ...]  # each seat's, the worst first


class MatchHint(NamedTuple):
    moves: tuple[Move, ...]  # one card move, or the draw
    reason: Reason  # a `Purpose`


def hint(position: Position, stakes: Stakes = ONE_LEG) -> MatchHint:
    """What the expert would do next for the seat on turn, whose `stakes` these are."""
    seen = seen_of(position)
    rated = look(seen, stakes)
    return MatchHint(rated[0].option.moves[:1], why_play(seen, rated))


class _Slip(NamedTuple):
    """A choice that the expert would have bettered."""

    turn: int
    at: int
    seen: Seen
    played: Rated
    best: Rated
    cost: float

    @property
    def missed(self) -> set[Move]:
        """The moves in the columns that it left out."""
        left_out = set(self.best.option.moves) - {DRAW, *self.played.option.moves}
        return {move for move in left_out if move.source != WASTE}


def coach(record: Record, stakes: Stakes = ONE_LEG) -> Coaching:
    """`stakes` are seat 0's. A leg that was given up ends with the chance that it then had."""
    positions = list(record.positions())
    # The deal promises nothing: only a lead from the first leg counts.
    chances = [chance_from(Worth(0, stakes.carried), Stakes(leg_follows=True))]
    slips: list[list[_Slip]] = [[], []]
    turn = 1
    for at, moves in _choices(positions, record.moves):
        seat, seen = positions[at].turn, seen_of(positions[at])
        own = stakes.for_rival if seat else stakes
        played = rate(seen, option_of(seen.position, moves), own)
        chance = chance_from(played.worth, own)
        chances[turn:] = [1 - chance if seat else chance]
        if (better := look(seen, own)[0].option).moves != moves:
            played, best = (with_reply(seen, one, own) for one in (played, rate(seen, better, own)))
            cost = chance_from(best.worth, own) - chance_from(played.worth, own)
            slip = _Slip(turn, at, seen, played, best, cost)
            if played.merit < best.merit and cost >= _NOISE and not _is_excused(slip):
                slips[seat].append(slip)
        turn += moves[-1] == DRAW
    if positions[-1].result or (record.ended and record.ended.by in ("agreement", "limit")):
        chances[max(1, len(chances) - 1) :] = [_counted(positions[-1], stakes)]
    slips = [_each_once(own) for own in slips]
    costs = tuple(sum(one.cost for one in own) for own in slips)
    luck = chances[-1] - chances[0] + costs[0] - costs[1]
    return Coaching(tuple(chances), luck, costs, _lead(positions[-1]), tuple(map(_worst, slips)))


def _choices(
    positions: Sequence[Position], moves: tuple[Move, ...]
) -> Iterator[tuple[int, tuple[Move, ...]]]:
    """Where each began, and its moves. One that the end of the game cut short is left out."""
    start = 0
    for at, move in enumerate(moves):
        if move == DRAW or turns_card(positions[at], move) or positions[at + 1].result:
            yield start, moves[start : at + 1]
            start = at + 1


def _is_excused(slip: _Slip) -> bool:
    """If the turn may have been ended for its player, or it only did things in another order."""
    (made, after, _), better = slip.played.option, slip.best.option.moves
    if made[-1] == DRAW:
        return made == (DRAW,) and not useful_moves(slip.seen.position)
    if any(move.target == FOUNDATION and move not in better for move in made):
        return False
    try:
        play_all(after, (move for move in better if move not in (*made, DRAW)))
    except RuleError:
        return False
    return True


def _each_once(slips: Sequence[_Slip]) -> list[_Slip]:
    """A move that was missed turn after turn is one loss, at its greatest."""
    runs: list[list[_Slip]] = []
    for slip in slips:
        if runs and slip.missed & runs[-1][-1].missed:
            runs[-1].append(slip)
        else:
            runs.append([slip])
    return [max(run, key=lambda one: one.cost) for run in runs]


def _lead(position: Position) -> int:
    return position.layouts[0].home - position.layouts[1].home


def _counted(last: Position, stakes: Stakes) -> float:
    total = _lead(last) + stakes.carried
    if stakes.leg_follows:
        return chance_from(Worth(0, total), stakes)
    return 0.5 if total == 0 else float(total > 0)


def _mistake(slip: _Slip) -> Mistake:
    """It is shown from where the two ways part."""
    turn, at, seen, played, best, cost = slip
    made, better, position = played.option.moves, best.option.moves, seen.position
    while len(made) > 1 and len(better) > 1 and made[0] == better[0]:
        position, at = play(position, made[0]), at + 1
        made, better = made[1:], better[1:]
    cards = round(best.worth.margin - played.worth.margin)
    reason = why_worse(seen._replace(position=position), made, better, cards)
    return Mistake(turn, at, position, made, better, cost, reason)


def _worst(slips: Sequence[_Slip]) -> tuple[Mistake, ...]:
    """No two are of the same turn, or for the same reason."""
    kept: list[Mistake] = []
    costly = sorted((one for one in slips if one.cost >= MISTAKE), key=lambda one: -one.cost)
    for one in map(_mistake, costly):
        if all(one.turn != other.turn and one.reason != other.reason for other in kept):
            kept.append(one)
    return tuple(kept[:MOST_MISTAKES])
