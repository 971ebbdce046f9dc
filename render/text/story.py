"""What has just happened in a game, told as a list: `7♥ → 3 (turned 9♣), drew 2♦`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from render.text import names
from render.text.language import _, ngettext
from solitaire.rules.cards import Card
from solitaire.rules.moves import DRAW, FOUNDATION
from solitaire.rules.variants import Variant
from solitaire.rules.view import Played
from solitaire.service.games.views import GameView

_LISTED = 8


def news(view: GameView) -> tuple[Played, ...]:
    """In a match, all since the seat on turn last did something itself in an earlier turn."""
    recent, seat = view.recent, view.position.turn
    if not view.mode.takes_turns:
        return recent
    this_turn = max((i + 1 for i, one in enumerate(recent) if one.move == DRAW), default=0)
    own = (
        i + 1 for i, one in enumerate(recent[:this_turn]) if one.seat == seat and not one.automatic
    )
    return recent[max(own, default=0) :]


def turns(view: GameView) -> list[str]:
    lines, told = [], news(view)
    for seat in (1 - view.position.turn, view.position.turn):
        if played := [one for one in told if one.seat == seat]:
            lines.append(f"{names.seat_name(view, seat)}: {last_of(tell(played, view.variant))}")
    return lines


def tell(played: Sequence[Played], variant: Variant) -> str:
    parts: list[str] = []
    runs = [
        (kind, list(run))
        for kind, run in groupby(played, lambda one: (one.move == DRAW, one.automatic))
    ]
    for index, ((draws, automatic), run) in enumerate(runs):
        if draws:
            # Cards that were passed on the way to a chosen one have been seen before.
            chosen = not variant.is_match and index + 1 < len(runs) and not runs[index + 1][0][1]
            told = _tell_draws(run, variant, briefly=chosen)
            parts.append(_("{draw} (automatic)").format(draw=told) if automatic else told)
        elif automatic:
            text = ngettext("{cards} went home", "{cards} went home", len(run))
            parts.append(text.format(cards=_cards([one.cards[0] for one in run])))
        else:
            parts += _tell_moves(run)
    return ", ".join(parts)


def last_of(story: str, limit: int = 300) -> str:
    return story if len(story) <= limit else "… " + story[-limit:].split(", ", 1)[-1]


def _tell_moves(run: Sequence[Played]) -> Iterator[str]:
    """Cards that go home in a row are one entry. A card that is played at once was plainly seen."""
    cards: list[Card] = []
    for one, following in zip_longest(run, run[1:]):
        cards.append(one.cards[0])
        turned = None if following and following.cards[0] == one.turned else one.turned
        if turned or not (following and one.move.target == following.move.target == FOUNDATION):
            # On a phone, a line must not end between a card and its place.
            told = f"{_cards(cards)}\u00a0→\u00a0{names.pile_label(one.move.target)}"
            yield (
                _("{move} (turned\u00a0{card})").format(move=told, card=turned) if turned else told
            )
            cards = []


def _tell_draws(run: Sequence[Played], variant: Variant, *, briefly: bool) -> str:
    if variant.deals_rows:
        return ngettext("dealt a row", "dealt {count} rows", len(run)).format(count=len(run))
    cards = [card for one in run for card in one.cards]
    if not cards:
        return _("passed") if variant.is_match else _("turned the waste over")
    drawn = names.cards(len(cards)) if briefly else " ".join(map(str, cards))
    return _("drew {cards}").format(cards=drawn)


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards)) if len(cards) <= _LISTED else names.cards(len(cards))
