"""Game records, format 1: the export, the bug report and the test fixture."""

import json
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solitaire.rules.autoplay import autoplay as send_safe_cards_home
from solitaire.rules.cards import CARDS, DECK
from solitaire.rules.deals import Deal, Hand
from solitaire.rules.moves import OUT, Move, parse_move
from solitaire.rules.play import play, play_as
from solitaire.rules.position import Cards, Position
from solitaire.rules.variants import SIMULTANEOUS, SIMULTANEOUS_KEY, VARIANTS, Variant
from solitaire.rules.violations import Reason, RuleError

FORMAT = 1
MAX_RECORD_BYTES = 2_000_000
MAX_RECORD_MOVES = 100_000
MAX_RECORD_DEPTH = 20
ENDINGS = ("resignation", "timeout", "agreement", "limit")


class RecordError(ValueError):
    """A record that can't be read or replayed. Its text names the cause."""


class IllegalMoveError(RecordError):
    def __init__(self, text: str, reason: Reason) -> None:
        super().__init__(text, reason)
        self.text, self.reason = text, reason

    def __str__(self) -> str:
        return self.text


class Ending(NamedTuple):
    """An end that the cards don't show."""

    by: str
    winner: int | None


@dataclass(frozen=True)
class Record:
    deal: Deal
    moves: tuple[Move, ...] = ()
    ended: Ending | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)  # further keys, kept as they came
    movers: tuple[int, ...] = ()  # in a simultaneous game, the seat of each move

    @classmethod
    def of(
        cls,
        deal: Deal,
        played: Sequence[tuple[int, Move]],
        ended: Ending | None,
        extra: Mapping[str, Any],
    ) -> "Record":
        """From each move with its seat."""
        movers = tuple(seat for seat, _ in played) if deal.variant.is_simultaneous else ()
        return cls(deal, tuple(move for _, move in played), ended, extra, movers)

    def positions(self, *, autoplay: bool = False) -> Iterator[Position]:
        """The deal, then the position after each move. Raises `RecordError` at an illegal one."""

        def settled(position: Position) -> Position:
            return send_safe_cards_home(position)[0] if autoplay else position

        position = settled(self.deal.start())
        yield position
        for number, move in enumerate(self.moves, 1):
            try:
                if self.movers:
                    position = play_as(position, self.movers[number - 1], move)
                else:
                    position = settled(play(position, move))
            except RuleError as error:
                text = f"move {number} ({self.written_moves()[number - 1]}) is illegal"
                raise IllegalMoveError(text, error.reason) from None
            yield position

    def ending(self, last: Position) -> Ending | None:
        """The last player left in a simultaneous game has won, even if `ended` doesn't say so."""
        if not self.ended and self.movers and len(left := last.seats_in_play) == 1:
            return Ending("resignation", left[0])
        return self.ended

    def written_moves(self) -> list[str]:
        if self.movers:
            return [f"{seat}:{move}" for seat, move in zip(self.movers, self.moves, strict=True)]
        return [str(move) for move in self.moves]

    def last_position(self) -> Position:
        return deque(self.positions(), maxlen=1)[0]

    def to_json(self) -> str:
        return json.dumps(self.to_fields())

    def to_fields(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "variant": self.deal.variant.key,
            "deal": [
                {"columns": [_codes(cards) for cards in hand.columns], "stock": _codes(hand.stock)}
                for hand in self.deal.hands
            ],
            "moves": self.written_moves(),
            **({"ended": self.ended._asdict()} if self.ended else {}),
            **self.extra,
        }


def parse_record(source: bytes | str) -> Record:
    """Read a record. Its moves are checked for form here, and for legality when replayed."""
    fields = _json_object(source)
    for key in ("format", "variant", "deal", "moves"):
        if key not in fields:
            raise RecordError(f'the record has no "{key}"')
    version, key = fields.pop("format"), fields.pop("variant")
    if type(version) is not int or version != FORMAT:
        raise RecordError(f"format {_quote(version)} is not supported: this version reads {FORMAT}")
    variant = _variant(key, fields["deal"])
    deal, (moves, movers) = _deal(variant, fields.pop("deal")), _moves(variant, fields.pop("moves"))
    return Record(deal, moves, _ending(variant, fields.pop("ended", None)), fields, movers)


def _variant(key: object, hands: object) -> Variant:
    if key == SIMULTANEOUS_KEY:
        if not isinstance(hands, list) or len(hands) not in SIMULTANEOUS:
            seats = f"{min(SIMULTANEOUS)} to {max(SIMULTANEOUS)}"
            raise RecordError(f'bad deal: "deal" must list {seats} seats for {key}')
        return SIMULTANEOUS[len(hands)]
    if not isinstance(key, str) or key not in VARIANTS:
        known = ", ".join([*VARIANTS, SIMULTANEOUS_KEY])
        raise RecordError(f"unknown variant {_quote(key)}: use one of {known}")
    return VARIANTS[key]


def _json_object(source: bytes | str) -> dict[str, Any]:
    if len(source) > MAX_RECORD_BYTES:
        raise RecordError(f"the record is too large: the limit is {MAX_RECORD_BYTES:,} bytes")
    too_deep = RecordError(f"the record is nested too deeply: over {MAX_RECORD_DEPTH} levels")
    try:
        fields = json.loads(source)  # which reads UTF-16 and a byte-order mark too
    except UnicodeDecodeError:
        raise RecordError("the record is not JSON: it is not UTF-8 or UTF-16 text") from None
    except ValueError as error:
        raise RecordError(f"the record is not JSON: {error}") from None
    except RecursionError:
        raise too_deep from None
    if _is_deeper(fields, MAX_RECORD_DEPTH):
        raise too_deep
    if not isinstance(fields, dict):
        raise RecordError("the record must be a JSON object")
    return fields


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(one, levels - 1) for one in inner)


def _deal(variant: Variant, entries: object) -> Deal:
    if not isinstance(entries, list) or len(entries) != variant.seats:
        raise RecordError(f'bad deal: "deal" must list {variant.seats} seat(s) for {variant.key}')
    hands = []
    for seat, entry in enumerate(entries):
        where = f"bad deal for seat {seat}" if variant.is_match else "bad deal"
        if not isinstance(entry, dict) or not isinstance(entry.get("columns"), list):
            raise RecordError(f'{where}: it needs a list of "columns" and a "stock"')
        columns = tuple(_cards(cards, f"{where}: a column") for cards in entry["columns"])
        if tuple(map(len, columns)) != variant.columns:
            sizes = ", ".join(map(str, variant.columns))
            raise RecordError(f"{where}: {variant.key} has columns of {sizes} cards")
        hand = Hand(columns, _cards(entry.get("stock"), f"{where}: the stock"))
        counts = Counter(card for cards in (*columns, hand.stock) for card in cards)
        if wrong := [f"{counts[c]} of {c.code}" for c in DECK if counts[c] != variant.decks]:
            raise RecordError(
                f"{where}: wrong cards: it has {', '.join(wrong[:6])}, "
                f"and needs {variant.decks} of each"
            )
        hands.append(hand)
    return Deal(variant, tuple(hands))


def _cards(codes: object, where: str) -> Cards:
    if not isinstance(codes, list):
        raise RecordError(f"{where} must be a list of cards")
    for code in codes:
        if not isinstance(code, str) or code not in CARDS:
            raise RecordError(f"{where} holds {_quote(code)}, which is not a card such as TH")
    return tuple(CARDS[code] for code in codes)


def _moves(variant: Variant, texts: object) -> tuple[tuple[Move, ...], tuple[int, ...]]:
    """And in a simultaneous game, the seat of each."""
    if not isinstance(texts, list):
        raise RecordError('"moves" must be a list')
    if len(texts) > MAX_RECORD_MOVES:
        raise RecordError(f"the record is too large: the limit is {MAX_RECORD_MOVES:,} moves")
    moves, movers = [], []
    for number, text in enumerate(texts, 1):
        move = text if isinstance(text, str) else ""
        if variant.is_simultaneous:
            seat, _, move = move.partition(":")
            if seat not in map(str, range(variant.seats)):
                raise RecordError(
                    f"move {number} ({_quote(text)}) must begin with its seat, "
                    f"0 to {variant.seats - 1}, such as 0:w-f"
                )
            movers.append(int(seat))
        try:
            moves.append(OUT if movers and move == str(OUT) else parse_move(move))
        except RuleError:
            raise RecordError(
                f"move {number} ({_quote(text)}) is not canonical notation, such as 5-1/3 or d"
            ) from None
    return tuple(moves), tuple(movers)


def _ending(variant: Variant, fields: object) -> Ending | None:
    if fields is None:
        return None
    if not isinstance(fields, dict) or fields.get("by") not in ENDINGS:
        raise RecordError(f'"ended" needs a "by" of {", ".join(ENDINGS)}')
    winner = fields.get("winner")
    if winner is not None and (type(winner) is not int or winner not in range(variant.seats)):
        raise RecordError(f'"ended" has the winner {_quote(winner)}, which is not a seat or null')
    return Ending(fields["by"], winner)


def _codes(cards: Cards) -> list[str]:
    return [card.code for card in cards]


def _quote(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 30 else text[:30] + "…"
