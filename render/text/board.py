"""The board in words: alt text for the picture, and a whole board for those who play without it."""

from collections.abc import Callable, Iterable, Iterator

from render.text import names
from render.text.captions import SEAT_NAMES, SEAT_SYMBOLS, game_name
from render.text.language import _, ngettext
from solitaire.rules.cards import Card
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
        return f"{SEAT_SYMBOLS[seat]} {_(SEAT_NAMES[seat])}" if markdown else _(SEAT_NAMES[seat])

    variant = view.variant
    yield line(game_name(variant), _standing(view, name))
    yield line(_("Foundations"), _foundations(view))
    for seat, layout in enumerate(view.seats):
        if variant.is_match:
            yield ""
            yield line(name(seat), _home(view, layout))
        yield line(_("Stock"), _stock(view, layout))
        if not variant.deals_rows:
            yield line(_("Waste"), _waste(layout))
        if variant.has_reserve:
            yield line(_("Reserve"), _column(ColumnView(0, layout.reserve), describe))
        for number, column in enumerate(layout.columns, 1):
            yield line(_("Column {n}").format(n=number), _column(column, describe))


def _home(view: View, layout: SeatView) -> str:
    return _("{home} of {total} home").format(home=layout.home, total=view.variant.cards)


def _standing(view: View, name: Callable[[int], str]) -> str:
    if not view.variant.is_match:
        home = _home(view, view.seats[0])
        return _("solved, {home}").format(home=home) if view.result else home
    if not view.result:
        return _("{name} to play").format(name=name(view.turn))
    end, winner = view.result
    how = _("cleared") if end == "cleared" else _("stalled") if view.is_stalled else _("blocked")
    if winner is None:
        return _("{how}, a draw").format(how=how)
    return _("{how}, {name} wins").format(how=how, name=name(winner))


def _foundations(view: View) -> str:
    def tops(ranks: tuple[int, ...]) -> str:
        if not any(ranks):
            return _("empty")
        return _(" and ").join(names.rank_name(rank) if rank else _("empty") for rank in ranks)

    if not any(map(any, view.foundations)):
        return _("all empty")
    suits = enumerate(view.foundations)
    return "; ".join(f"{names.suit_name(suit)} {tops(ranks)}" for suit, ranks in suits)


def _stock(view: View, layout: SeatView) -> str:
    parts = [names.cards(layout.stock) if layout.stock else _("empty")]
    if rows := rows_left(view):
        text = ngettext("{count} row to deal", "{count} rows to deal", rows)
        parts.append(text.format(count=rows))
    elif passes := view.variant.passes:
        parts.append(_("pass {n} of {total}").format(n=layout.redeals + 1, total=passes))
    return ", ".join(parts)


def _waste(layout: SeatView) -> str:
    if not layout.waste_top:
        return _("empty")
    top, below = names.card_name(layout.waste_top), layout.waste - 1
    return _("{card}, over {count} more").format(card=top, count=below) if below else top


def _column(column: ColumnView, describe: Describe) -> str:
    return describe(column) if column.up else _("empty")


def _over_hidden(column: ColumnView, cards: Iterable[str]) -> str:
    text = _("{count} face down, then {cards}") if column.down else "{cards}"
    return text.format(count=column.down, cards=", ".join(cards))


def _short_name(card: Card) -> str:
    return f"{names.rank_name(card.rank)} {names.suit_name(card.suit)}"


def _in_full(column: ColumnView) -> str:
    return _over_hidden(column, map(names.card_name, column.up))


def _briefly(column: ColumnView) -> str:
    return _over_hidden(column, map(_short_name, column.up))


def _ends_of(column: ColumnView) -> str:
    up = column.up
    if len(up) <= 3:
        return _briefly(column)
    between = _("{count} more").format(count=len(up) - 2)
    return _over_hidden(column, (_short_name(up[0]), between, _short_name(up[-1])))


def _last_of(column: ColumnView) -> str:
    last, below = _short_name(column.up[-1]), column.down + len(column.up) - 1
    return _("{card} over {count} more").format(card=last, count=below) if below else last
