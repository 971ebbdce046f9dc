"""Names, moves and games in words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from solitaire.rules.cards import Card
from solitaire.rules.moves import DRAW, FOUNDATION, RESERVE, WASTE, Move
from solitaire.rules.position import Position
from solitaire.rules.variants import Variant
from solitaire.rules.view import Played
from solitaire.service.games.model import Game, Place

_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_LISTED = 8


def tidy_name(name: str) -> str:
    """A name as it is stored: one line that can't turn the text around it."""
    kept = (c for c in name if c not in _DIRECTION_MARKS and unicodedata.category(c) != "Cc")
    return " ".join("".join(kept).split())[:32] or "Player"


def plain(name: str) -> str:
    """A name that Discord shows as it is: no markdown, mention, emoji code or link."""
    text = re.sub(r"([\\*_~`|<>\[\]()#-])", r"\\\1", name)
    text = re.sub(r"([@:<.])(?=\S)", "\\1\u200b", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        return f"\u2068{text}\u2069"
    return text


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def effort(moves: int, undos: int, hints: int) -> str:
    return f"{count(hints, 'hint')} · {count(undos, 'undo')} · {count(moves, 'move')}"


def pile_label(pile: int) -> str:
    return {WASTE: "waste", RESERVE: "reserve", FOUNDATION: "home"}.get(pile) or str(pile + 1)


def card_to(card: Card, target: int) -> str:
    return f"{card} → {pile_label(target)}"


def move_labels(position: Position, moves: Sequence[Move]) -> dict[Move, str]:
    """`7♥ → 3`, and more only where twins make that mean two moves."""
    cards = {move: position.lead_card(move) for move in moves}
    alike = Counter((card, move.target) for move, card in cards.items())
    same_pile = Counter((card, move.source, move.target) for move, card in cards.items())
    labels = {}
    for move, card in cards.items():
        what = str(card)
        if same_pile[card, move.source, move.target] > 1:
            what += f" ({count(move.length, 'card')})"
        if alike[card, move.target] > 1 or move.source == FOUNDATION:
            what += f" from {pile_label(move.source)}"
        labels[move] = f"{what} → {pile_label(move.target)}"
    return labels


def tell(played: Sequence[Played], variant: Variant) -> str:
    """What happened, as a list: `7♥ → 3 (turned 9♣), drew 2♦`."""
    parts: list[str] = []
    runs = [
        (kind, list(run))
        for kind, run in groupby(played, lambda one: (one.move == DRAW, one.automatic))
    ]
    for index, ((draws, automatic), run) in enumerate(runs):
        if draws:
            # Cards that were passed on the way to a chosen one have been seen before.
            chosen = not variant.is_match and index + 1 < len(runs) and not runs[index + 1][0][1]
            parts.append(_tell_draws(run, variant, briefly=chosen) + " (automatic)" * automatic)
        elif automatic:
            parts.append(f"{_cards([one.cards[0] for one in run])} went home")
        else:
            parts += _tell_moves(run)
    return ", ".join(parts)


def _tell_moves(run: Sequence[Played]) -> Iterator[str]:
    """Cards that go home in a row are one entry. A card that is played at once was plainly seen."""
    cards: list[Card] = []
    for one, following in zip_longest(run, run[1:]):
        cards.append(one.cards[0])
        turned = None if following and following.cards[0] == one.turned else one.turned
        if turned or not (following and one.move.target == following.move.target == FOUNDATION):
            # On a phone, a line must not end between a card and its place.
            told = f"{_cards(cards)}\u00a0→\u00a0{pile_label(one.move.target)}"
            yield f"{told} (turned\u00a0{turned})" if turned else told
            cards = []


def _tell_draws(run: Sequence[Played], variant: Variant, *, briefly: bool) -> str:
    if variant.deals_rows:
        return f"dealt {'a row' if len(run) == 1 else count(len(run), 'row')}"
    cards = [card for one in run for card in one.cards]
    if not cards:
        return "passed" if variant.is_match else "turned the waste over"
    return f"drew {count(len(cards), 'card') if briefly else ' '.join(map(str, cards))}"


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards)) if len(cards) <= _LISTED else count(len(cards), "card")


def ending(text: str, limit: int) -> str:
    """The end of a long list."""
    return text if len(text) <= limit else "… " + text[-limit:].split(", ", 1)[-1]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(game: Game) -> str:
    name = game.deal.variant.name
    return f"{name} daily, {game.details.day}" if game.details.day else name


def jump_url(place: Place) -> str:
    parts = (place.guild_id or "@me", place.channel_id, place.message_id)
    return "https://discord.com/channels/" + "/".join(str(part) for part in parts if part)
