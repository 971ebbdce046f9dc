"""Why one play in a match is better than another, as a code with values.

The network chooses, and gives no reasons. These are facts about the cards that have been seen,
in the order in which they mostly decide.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from solitaire.rules.cards import KING, Card, card_of
from solitaire.rules.mechanics import shift, turns_card
from solitaire.rules.moves import DRAW, FOUNDATION, WASTE, Move
from solitaire.rules.position import Cards, Position
from solitaire.rules.shortcuts import all_home
from solitaire.rules.violations import Reason, because
from solitaire.solver.advice.reasons import Purpose, reason_for
from solitaire.solver.players.expert.choosing import Rated
from solitaire.solver.players.expert.options import option_of
from solitaire.solver.players.seen import Seen

_STALL_IS_NEAR = 4  # draws


class Lesson(StrEnum):
    """What a costly turn did, said to its player."""

    MISSED_WIN = auto()
    ENDED_BEHIND = auto()
    LET_HOME = auto()
    LET_HOME_AND_TURN = auto()
    OPENED_A_PLACE = auto()
    LEFT_FACE_DOWN = auto()
    SMALLER_PILE = auto()
    BURIED_IN_WASTE = auto()
    LEFT_TO_TWIN = auto()
    KEPT_BACK = auto()
    WAS_NEEDED = auto()
    COVERED = auto()
    NO_GAP = auto()
    COST_CARDS = auto()


class _Deeds(NamedTuple):
    """What a way does."""

    after: Position  # before any draw
    home: Cards
    from_waste: Cards
    covered: dict[Card, Card]  # for a card, the one in a column that it was put on
    turned: int | None  # the column in which a card turns over


def _deeds(position: Position, way: Sequence[Move]) -> _Deeds:
    home, from_waste, covered, turned = [], [], {}, None
    for move in way:
        if move == DRAW:
            break
        card = position.lead_card(move)
        if move.target == FOUNDATION:
            home.append(card)
        elif under := position.layout.face_up(move.target):
            covered[card] = under[-1]
        if move.source == WASTE:
            from_waste.append(card)
        if turns_card(position, move):
            turned = move.source
        position = shift(position, move)
    return _Deeds(position, tuple(home), tuple(from_waste), covered, turned)


def _holds(seen: Seen, seat: int, card: Card) -> bool:
    """Whether that seat's card is not home yet."""
    layout = seen.position.layouts[seat]
    piles = (seen.unseen[seat], layout.stock, layout.waste, *(up for _, up in layout.columns))
    return any(card in pile for pile in piles)


def _next_up(card: Card) -> Card | None:
    return card_of(card.rank + 1, card.suit) if card.rank < KING else None


class _Gift(NamedTuple):
    card: Card
    theirs: Cards  # that could go home at once, and could not without it
    turns_card: bool


def _gift(given: _Deeds, kept: _Deeds) -> _Gift | None:
    """What the rival can send home at once after the one way, and not after the other."""
    table, other = (one.after._replace(turn=1 - one.after.turn) for one in (given, kept))
    theirs, anyway = _deeds(table, all_home(table)), _deeds(other, all_home(other))
    gained = tuple(card for card in theirs.home if card not in anyway.home)
    for card in given.home:
        if card not in kept.home and _next_up(card) in gained:
            turns = theirs.after.layout.face_down < anyway.after.layout.face_down
            return _Gift(card, gained, turns)
    return None


def _opening(seen: Seen, given: _Deeds, kept: _Deeds) -> tuple[Card, Card] | None:
    """A card that only the one way sends home, and the rival's that it makes a place for."""
    for card in given.home:
        theirs = _next_up(card)
        if (
            theirs
            and card not in kept.home
            and given.after.fits_home(theirs)
            and not kept.after.fits_home(theirs)
            and _holds(seen, 1 - seen.position.turn, theirs)
        ):
            return card, theirs
    return None


def _builder(seen: Seen, card: Card) -> Card | None:
    """One of the player's own that waits for a place in a column, and would go on this card."""
    layout = seen.position.layout
    waiting = [up[0] for down, up in layout.columns if down] + [*layout.waste, *layout.stock]
    return next((one for one in waiting if one.rank and one.builds_on(card)), None)


def _is_raced_for(seen: Seen, card: Card) -> bool:
    """Whether there is one place for it, and the rival's twin wants that too."""
    places = seen.position.foundations[card.suit].count(card.rank - 1)
    return places == 1 and _holds(seen, 1 - seen.position.turn, card)


def _codes(cards: Cards) -> str:
    return " ".join(card.code for card in cards)


def why_worse(seen: Seen, played: Sequence[Move], better: Sequence[Move], cards: int) -> Reason:
    """`cards` is the difference in the final count that the network expects."""
    position = seen.position
    made, other = _deeds(position, played), _deeds(position, better)
    end, other_end = (option_of(position, way).after.result for way in (played, better))
    if other_end and other_end.winner == position.turn:
        return because(Lesson.MISSED_WIN)
    if end and end.winner != position.turn:
        return because(Lesson.ENDED_BEHIND)
    if gift := _gift(made, other):
        lesson = Lesson.LET_HOME_AND_TURN if gift.turns_card else Lesson.LET_HOME
        return because(lesson, card=gift.card.code, cards=_codes(gift.theirs))
    if opening := _opening(seen, made, other):
        return because(Lesson.OPENED_A_PLACE, card=opening[0].code, other=opening[1].code)
    # After a card has turned over, the turn goes on: what was left undone may still be done.
    missed = _left_undone(seen, made, other) if played[-1] == DRAW else None
    return missed or _spoiled(seen, made, other) or because(Lesson.COST_CARDS, count=max(1, cards))


def _left_undone(seen: Seen, made: _Deeds, other: _Deeds) -> Reason | None:
    if other.turned is not None:
        return because(Lesson.LEFT_FACE_DOWN, column=other.turned + 1)
    if buried := [card for card in other.from_waste if card not in made.from_waste]:
        return because(Lesson.BURIED_IN_WASTE, card=buried[0].code)
    kept = [card for card in other.home if card not in made.home]
    if raced := [card for card in kept if _is_raced_for(seen, card)]:
        return because(Lesson.LEFT_TO_TWIN, card=raced[0].code)
    if kept:
        return because(Lesson.KEPT_BACK, card=kept[0].code)
    for index, (_, up) in enumerate(other.after.layout.columns):
        if not up and made.after.layout.columns[index].up:
            return because(Lesson.NO_GAP, column=index + 1)
    return None


def _spoiled(seen: Seen, made: _Deeds, other: _Deeds) -> Reason | None:
    for card in made.home:
        if card not in other.home and (builder := _builder(seen, card)):
            return because(Lesson.WAS_NEEDED, card=card.code, other=builder.code)
    columns = seen.position.layout.columns
    if made.turned is not None and other.turned is not None:
        taken, deeper = (len(columns[at].down) for at in (made.turned, other.turned))
        if deeper > taken:
            return because(Lesson.SMALLER_PILE, column=other.turned + 1)
    for card, under in made.covered.items():
        if under not in other.covered.values():
            return because(Lesson.COVERED, card=card.code, onto=under.code)
    return None


def why_play(seen: Seen, rated: Sequence[Rated]) -> Reason:
    """For the first move of the best of these options."""
    position, best = seen.position, rated[0].option
    move = best.moves[0]
    if best.after.result and best.after.result.winner == position.turn:
        return because(Purpose.ENDS_AHEAD)
    if move == DRAW:
        return _why_draw(seen, [one.option.moves for one in rated[1:]])
    card = position.lead_card(move)
    if move.target == FOUNDATION and not turns_card(position, move):
        theirs = _next_up(card)
        if _is_raced_for(seen, card):
            return because(Purpose.BEFORE_THEIR_TWIN)
        if position.draws_to_stall <= _STALL_IS_NEAR:
            return because(Purpose.PUTS_OFF_STALL)
        if not (theirs and _holds(seen, 1 - position.turn, theirs)):
            return because(Purpose.GIVES_NOTHING)
        if move.source == WASTE:
            return because(Purpose.INTO_PLAY)
    return reason_for(position, best.moves, certain=False)


def _why_draw(seen: Seen, others: Sequence[Sequence[Move]]) -> Reason:
    nothing = _deeds(seen.position, ())
    ways = [_deeds(seen.position, way) for way in sorted(others, key=len)]
    for way in ways:
        if gift := _gift(way, nothing):
            return because(Purpose.HOLDS_BACK, card=gift.card.code, cards=_codes(gift.theirs))
    for way in ways:
        if opening := _opening(seen, way, nothing):
            return because(Purpose.KEEPS_CLOSED, card=opening[0].code, other=opening[1].code)
    for card in (card for way in ways for card in way.home):
        if builder := _builder(seen, card):
            return because(Purpose.KEEPS_TO_BUILD, card=card.code, other=builder.code)
    return because(Purpose.CAN_WAIT) if ways else because(Purpose.NOTHING_GAINS)
