"""Moves as people type them: `51`, `7♥ to 2`, `w3 d`."""

import re
import unicodedata
from typing import Literal, NamedTuple

from solitaire.rules.cards import CARDS, Card
from solitaire.rules.legality import (
    card_moves,
    movable,
    needs,
    why_no_pile,
    why_not,
    why_not_pick_up,
)
from solitaire.rules.moves import FOUNDATION, PILES, RESERVE, WASTE, Move, is_column
from solitaire.rules.position import Position
from solitaire.rules.violations import Reason, RuleError, Violation, because

MAX_TYPED = 400

Word = Literal["draw", "undo", "redo", "hint", "all home", "next playable", "play hint"]


class Wish(NamedTuple):
    """A typed card move. What the player left out is None."""

    source: int | None = None
    card: Card | None = None
    target: int | None = None
    onto: Card | None = None
    length: int | None = None
    in_stock: bool = False  # the card has to be drawn first


_WORDS: dict[str, Word] = {
    **dict.fromkeys(("d", "draw", "deal"), "draw"),
    **dict.fromkeys(("u", "undo"), "undo"),
    **dict.fromkeys(("h", "hint"), "hint"),
    "redo": "redo",
    "all home": "all home",
    "next playable": "next playable",
    "play hint": "play hint",
}
_PILE_WORDS = PILES | {
    "waste": WASTE,
    "reserve": RESERVE,
    "home": FOUNDATION,
    "foundation": FOUNDATION,
    "foundations": FOUNDATION,
}
_SPELLINGS = str.maketrans(
    dict(zip("♠♤♥♡❤♦♢♣♧", "sshhhddcc", strict=True))
    | dict.fromkeys("→➡⇒➔⟶‐‑–—−", "-")
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff`*💡", "")
    | dict.fromkeys(";\n、", ",")
)
_CARD = r"(?:10|[2-9atjqk])[shdc]"
_HOME = "foundations?|home|f"
_PILE = rf"[1-9]|waste|w|reserve|r|{_HOME}"
_FROM = (
    rf"(?:(?P<source>{_PILE})|(?:(?P<back>f ?)|(?P<stock>stock ))?(?P<card>{_CARD})"
    rf"(?: \((?P<count>[1-9][0-9]?) cards?\))?(?: from (?P<origin>{_PILE}))?)"
)
_LINK = r" ?(?:-+>?|>|onto|on|to) ?"
_LENGTH = r"[1-9][0-9]{0,2}"
_TO = rf"(?P<target>[1-9]|reserve|r|{_HOME})(?: ?/ ?(?P<length>{_LENGTH}))?"
# A suggestion ends with its move in canonical notation.
_EXACTLY = rf"(?: \((?P<exact>[1-9wrf])(?:{_CARD})?-[1-9rf](?:/(?P<exact_length>{_LENGTH}))?\))?"
_END = r"\.?(?:[ ,]+|$)"
_FORMS = tuple(
    re.compile(form + _END)
    for form in (
        rf"{_FROM}{_LINK}(?P<onto>{_CARD})",
        rf"{_FROM}(?:{_LINK}| )?{_TO}{_EXACTLY}",
        rf"(?P<back>f)?(?P<card>{_CARD})",
        r"draw (?P<times>[1-9][0-9]?) times",
        rf"(?P<word>{'|'.join(_WORDS)})",
        # Only where nothing above fits: a comma for a space, and piles that the rules will refuse.
        rf"{_FROM} ?, ?{_TO}",
        rf"{_FROM}(?:{_LINK}| )?(?P<target>waste|w)",
        rf"{_FROM}(?:{_LINK}| )(?P<target>0|[1-9][0-9])",
        rf"(?P<source>0|[1-9][0-9])(?:{_LINK}| ){_TO}",
    )
)
_BEGUN = re.compile(rf"(?P<from>{_FROM})(?:{_LINK})?(?:[ ,]+|$)")
# What the bot adds to a move or a button that it names.
_REMARKS = re.compile(
    rf" \((?:turned {_CARD}|new pass)\)"
    r"|(?<=draw|deal)(?: a row| · end turn)?(?: \( ?(?:[0-9]+|d|↻|turn over)\))?"
)


def parse_typed(text: str) -> tuple[Wish | Word, ...]:
    """Read a row of moves. Raises `RuleError` if any of it is not understood."""
    if len(text) > MAX_TYPED:
        raise RuleError(Violation.TYPED_TOO_LONG, most=MAX_TYPED)
    text = unicodedata.normalize("NFKC", text).lower()
    text = re.sub(r"(?<=[0-9atjqk]) +(?=[♠♤♥♡❤♦♢♣♧])", "", text).translate(_SPELLINGS)
    text = _REMARKS.sub("", " ".join(text.split())).strip(", ")
    if not text:
        raise RuleError(Violation.TYPED_NOTHING)

    # `7h 5 1` is a card alone and then 5-1, which shows only further on: so fill in from the end.
    rows: dict[int, tuple[Wish | Word, ...]] = {len(text): ()}
    for start in reversed(range(len(text))):
        for found in filter(None, (form.match(text, start) for form in _FORMS)):
            if found.end() in rows:
                rows[start] = (*_read(found), *rows[found.end()])
                break
    if 0 not in rows:
        raise RuleError(_why_unread(text))
    return rows[0]


def _why_unread(text: str) -> Reason:
    """Blames the first part that is wrong, and not a pile that stands before it."""
    start = 0
    while found := next(filter(None, (form.match(text, start) for form in _FORMS)), None):
        if (begun := _BEGUN.match(text, start)) and begun.end() > found.end():
            break  # a card with an arrow behind it is no move of its own
        start = found.end()
    code, rest = Violation.UNREADABLE, text[start:]
    if begun := _BEGUN.match(rest):
        after = rest[begun.end() :]
        if after and not any(form.match(after) for form in _FORMS):
            rest = after
        else:
            code, rest = Violation.NO_TARGET, begun["from"]
    # Letters and digits only, so that what is quoted can't be a mention, a link or markdown.
    word = re.split("[ ,]", rest)[0][:20]
    return because(code, text="".join(c if c.isalnum() or c == "-" else "?" for c in word))


def _read(found: re.Match[str]) -> list[Wish | Word]:
    parts = {name: part for name, part in found.groupdict().items() if part}
    if "word" in parts or "times" in parts:
        return [_WORDS[parts.get("word", "draw")]] * int(parts.get("times", 1))

    def card(name: str) -> Card | None:
        return CARDS.get(parts.get(name, "").replace("10", "t").upper())

    def pile(*names: str) -> int | None:
        word = next((parts[name] for name in names if name in parts), "")
        return int(word) - 1 if word.isdecimal() else _PILE_WORDS.get(word)

    length = parts.get("length") or parts.get("count")
    if "exact" in parts:
        length = parts.get("exact_length", "1")
    wish = Wish(
        source=FOUNDATION if "back" in parts else pile("exact", "origin", "source"),
        card=card("card"),
        target=pile("target"),
        onto=card("onto"),
        length=int(length) if length else None,
        in_stock="stock" in parts,
    )
    return [wish]


def meanings(position: Position, wish: Wish) -> list[Move]:
    """Every legal move that a wish can mean. Raises `RuleError` with the reason if none."""
    if position.result:
        raise RuleError(Violation.GAME_OVER)
    moves = [
        move
        for move in card_moves(position)
        if wish.source in (None, move.source)
        and wish.target in (None, move.target)
        and wish.length in (None, move.length)
        and wish.card in (None, position.lead_card(move))
        and (wish.onto is None or move.target in _ending_in(position, wish.onto))
    ]
    if not moves:
        raise RuleError(_why_no_meaning(position, wish))
    return moves


def _ending_in(position: Position, card: Card) -> list[int]:
    return [i for i, (_, up) in enumerate(position.layout.columns) if up[-1:] == (card,)]


def _why_no_meaning(position: Position, wish: Wish) -> Reason:
    target = wish.target
    if wish.onto:
        if not (ends := _ending_in(position, wish.onto)):
            return because(Violation.NO_COLUMN_ENDS_IN, card=wish.onto.code)
        target = ends[0]
    for pile in (wish.source, target):
        if pile is not None and (reason := why_no_pile(position, pile)):
            return reason
    picks = _picks(position, wish, target)
    named = wish.card.code if wish.card else ""
    if not picks and wish.source is not None:
        return because(Violation.CARD_NOT_THERE, card=named)
    if not picks:
        return because(Violation.CARD_NOT_SHOWING, card=named)
    source, length, card = picks[0]
    if target is not None:
        reason = why_not(position, Move(source, target, wish.length or length, card))
        return reason or because(Violation.WRONG_COUNT, card=named, count=wish.length or length)
    # A card alone: the reason why it can't be picked up, or else what it is waiting for.
    attempt = Move(source, 0, length, card)
    return why_not_pick_up(position, attempt) or needs(position.lead_card(attempt))


def _picks(
    position: Position, wish: Wish, target: int | None
) -> list[tuple[int, int, Card | None]]:
    """The source, length and taken-back card that a failed wish aimed at, likeliest first."""
    layout = position.layout
    if wish.source == FOUNDATION:
        return [(FOUNDATION, 1, wish.card)]
    if wish.source is not None and wish.card is None:
        cards = layout.face_up(wish.source)
        run = max(1, movable(position.variant, cards))
        if target is None or not is_column(target):
            return [(wish.source, 1, None)]
        # The card of the right rank, if the run has one; else the head of the run.
        end = layout.columns[target].up[-1:]
        fitting = [n for n in range(1, len(cards) + 1) if end and cards[-n].rank + 1 == end[0].rank]
        return [(wish.source, (*fitting, run)[0], None)]
    picks: list[tuple[int, int, Card | None]] = [
        (pile, len(cards) - index, None)
        for pile in (*range(len(layout.columns)), WASTE, RESERVE)
        for cards in [layout.face_up(pile)]
        for index, card in enumerate(cards)
        if card == wish.card and wish.source in (None, pile)
    ]
    picks.sort(key=lambda pick: pick[1])
    if wish.source is None and wish.card in position.foundation_tops():
        picks.append((FOUNDATION, 1, wish.card))
    return picks
