"""The board in words: alt text for the picture, and a whole board for those who play without it."""

from collections.abc import Callable, Iterator

from render.text.captions import SEAT_NAMES, SEAT_SYMBOLS
from solitaire.rules.cards import SUIT_NAMES, Card, rank_name
from solitaire.rules.view import ColumnView, SeatView, View

MAX_ALT_TEXT = 1024

Describe = Callable[[ColumnView], str]


def alt_text(view: View) -> str:
    """As much of the board as fits. The card that ends each pile is always named."""
    for describe in (_in_full, _briefly, _ends_of, _last_of):
        text = " ".join(line for line in _lines(view, describe, markdown=False) if line)
        if len(text) <= MAX_ALT_TEXT:
            break
    return text


def text_board(view: View) -> str:
    """Every card that the picture shows, one line a pile, in Discord's markdown.

    With all 104 cards face up it is still under 2,400 characters, so nothing is abbreviated.
    """
    return "\n".join(_lines(view, _in_full, markdown=True))


def rows_left(view: View) -> int:
    """How many more times a row can be dealt, a short last one included."""
    return -(-view.seats[0].stock // len(view.variant.columns)) if view.variant.deals_rows else 0


def _lines(view: View, describe: Describe, *, markdown: bool) -> Iterator[str]:
    def line(title: str, words: str) -> str:
        return f"**{title}:** {words}." if markdown else f"{title}: {words}."

    def name(seat: int) -> str:
        return f"{SEAT_SYMBOLS[seat]} {SEAT_NAMES[seat]}" if markdown else SEAT_NAMES[seat]

    variant = view.variant
    yield line(variant.name, _standing(view, name))
    yield line("Foundations", _foundations(view))
    for seat, layout in enumerate(view.seats):
        if variant.is_match:
            yield ""
            yield line(name(seat), f"{layout.home} of {variant.cards} home")
        yield line("Stock", _stock(view, layout))
        if not variant.deals_rows:
            yield line("Waste", _waste(layout))
        if variant.has_reserve:
            yield line("Reserve", _column(ColumnView(0, layout.reserve), describe))
        for number, column in enumerate(layout.columns, 1):
            yield line(f"Column {number}", _column(column, describe))


def _standing(view: View, name: Callable[[int], str]) -> str:
    if not view.variant.is_match:
        home = f"{view.seats[0].home} of {view.variant.cards} home"
        return f"solved, {home}" if view.result else home
    if not view.result:
        return f"{name(view.turn)} to play"
    end, winner = view.result
    return f"{end}, a draw" if winner is None else f"{end}, {name(winner)} wins"


def _foundations(view: View) -> str:
    def tops(ranks: tuple[int, ...]) -> str:
        if not any(ranks):
            return "empty"
        return " and ".join(rank_name(rank) if rank else "empty" for rank in ranks)

    if not any(map(any, view.foundations)):
        return "all empty"
    return "; ".join(
        f"{suit} {tops(ranks)}" for suit, ranks in zip(SUIT_NAMES, view.foundations, strict=True)
    )


def _cards(count: int) -> str:
    return f"{count} card{'s' * (count > 1)}" if count else "empty"


def _stock(view: View, layout: SeatView) -> str:
    if rows := rows_left(view):
        return f"{_cards(layout.stock)}, {rows} row{'s' * (rows > 1)} to deal"
    passes = view.variant.passes
    return _cards(layout.stock) + (f", pass {layout.redeals + 1} of {passes}" if passes else "")


def _waste(layout: SeatView) -> str:
    if not layout.waste_top:
        return "empty"
    below = f", over {layout.waste - 1} more" if layout.waste > 1 else ""
    return layout.waste_top.name + below


def _column(column: ColumnView, describe: Describe) -> str:
    return describe(column) if column.up else "empty"


def _face_down(column: ColumnView) -> str:
    return f"{column.down} face down, then " if column.down else ""


def _short_name(card: Card) -> str:
    return f"{rank_name(card.rank)} {SUIT_NAMES[card.suit]}"


def _in_full(column: ColumnView) -> str:
    return _face_down(column) + ", ".join(card.name for card in column.up)


def _briefly(column: ColumnView) -> str:
    return _face_down(column) + ", ".join(map(_short_name, column.up))


def _ends_of(column: ColumnView) -> str:
    up = column.up
    if len(up) <= 3:
        return _briefly(column)
    return f"{_face_down(column)}{_short_name(up[0])}, {len(up) - 2} more, {_short_name(up[-1])}"


def _last_of(column: ColumnView) -> str:
    below = column.down + len(column.up) - 1
    return _short_name(column.up[-1]) + (f" over {below} more" if below else "")
