"""The board in words: alt text for the picture, and a whole board for those who play without it."""

from collections.abc import Callable, Iterable, Iterator

from render.text import formats, names
from render.text.captions import game_name
from render.text.emblems import SEAT_NAMES, SEAT_SYMBOLS
from render.text.language import _, ngettext, pgettext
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
    return text[:MAX_ALT_TEXT]


def text_board(view: View, *, every_seat: bool = False) -> str:
    """Every card that the picture shows, one line a pile, in Discord's markdown.

    With all 104 cards face up it is still under 2,400 characters, so nothing is abbreviated.
    Of a simultaneous game it has the layout of seat `view.turn`, unless `every_seat` is asked for.
    """
    return "\n".join(_lines(view, _in_full, markdown=True, every_seat=every_seat))


def rows_left(view: View) -> int:
    """How many more times a row can be dealt, a short last one included."""
    return -(-view.seats[0].stock // len(view.variant.columns)) if view.variant.deals_rows else 0


def _lines(
    view: View, describe: Describe, *, markdown: bool, every_seat: bool = False
) -> Iterator[str]:
    def line(title: str, words: str) -> str:
        return f"**{title}:** {words}." if markdown else f"{title}: {words}."

    def name(seat: int) -> str:
        return f"{SEAT_SYMBOLS[seat]} {_(SEAT_NAMES[seat])}" if markdown else _(SEAT_NAMES[seat])

    variant = view.variant
    yield line(game_name(variant), _standing(view, name))
    yield line(_("Foundations"), _foundations(view))
    shown = list(enumerate(view.seats))
    if variant.is_simultaneous and not every_seat:
        own = shown.pop(view.turn)
        yield line(_("Rivals"), "; ".join(f"{name(seat)} {_count(one)}" for seat, one in shown))
        shown = [own]
    for seat, layout in shown:
        if variant.is_match:
            yield ""
            title = _("{name} (you)").format(name=name(seat)) if len(shown) == 1 else name(seat)
            yield line(title, _with_resignation(names.home_of(layout.home, variant), layout))
        yield line(_("Stock"), _stock(view, layout))
        if not variant.deals_rows:
            yield line(_("Waste"), _waste(layout))
        if variant.has_reserve:
            yield line(_("Reserve"), _column(ColumnView(0, layout.reserve), describe))
        for number, column in enumerate(layout.columns, 1):
            yield line(_("Column {n}").format(n=number), _column(column, describe))


def _count(layout: SeatView) -> str:
    # Translators: So many cards are on the foundations.
    return _with_resignation(_("{home} home").format(home=layout.home), layout)


def _with_resignation(home: str, layout: SeatView) -> str:
    return ", ".join((home, _("resigned"))) if layout.is_out else home


def _standing(view: View, name: Callable[[int], str]) -> str:
    if not view.variant.is_match:
        home = names.home_of(view.seats[0].home, view.variant)
        return ", ".join((_("solved"), home)) if view.result else home
    if not view.result and view.variant.is_simultaneous:
        players = len(view.seats)
        return ngettext("{count} player", "{count} players", players).format(count=players)
    if not view.result:
        return _("{name} to play").format(name=name(view.turn))
    end, winner = view.result
    # Translators: How a match ended: all cards are home, nobody made progress, or nobody could.
    how = _("cleared") if end == "cleared" else _("stalled") if view.is_stalled else _("blocked")
    if winner is not None:
        who = _("{name} wins").format(name=name(winner))
    else:
        who = _("first place is shared") if len(view.seats) > 2 else pgettext("tie", "a draw")
    return f"{how}, {who}"


def _foundations(view: View) -> str:
    def tops(ranks: tuple[int, ...]) -> str:
        empty = pgettext("foundation", "empty")
        if not any(ranks):
            return empty
        words = [names.rank_name(rank) for rank in ranks if rank]
        if gaps := ranks.count(0):
            # Translators: Foundations of one suit.
            more = ngettext("{count} more empty", "{count} more empty", gaps)
            words.append(empty if gaps == 1 else more.format(count=gaps))
        return formats.listed(words)

    if not any(map(any, view.foundations)):
        # Translators: The foundations.
        return _("all empty")
    suits = enumerate(view.foundations)
    return "; ".join(f"{names.suit_name(suit)} {tops(ranks)}" for suit, ranks in suits)


def _stock(view: View, layout: SeatView) -> str:
    count = names.cards(layout.stock) if layout.stock else pgettext("stock", "empty")
    return ", ".join(filter(None, (count, stock_note(view, layout.redeals))))


def stock_note(view: View, redeals: int) -> str:
    if rows := rows_left(view):
        return ngettext("{count} row to deal", "{count} rows to deal", rows).format(count=rows)
    passes = view.variant.passes
    # Translators: A pass through the stock.
    return _("pass {n} of {total}").format(n=redeals + 1, total=passes) if passes else ""


def _waste(layout: SeatView) -> str:
    if not layout.waste_top:
        return pgettext("waste", "empty")
    top, below = names.card_name(layout.waste_top), layout.waste - 1
    text = ngettext("{card}, over {count} more", "{card}, over {count} more", below)
    return text.format(card=top, count=below) if below else top


def _column(column: ColumnView, describe: Describe) -> str:
    return describe(column) if column.up else pgettext("column or reserve", "empty")


def _over_hidden(column: ColumnView, cards: Iterable[str]) -> str:
    down, up = column.down, ", ".join(cards)
    text = ngettext("{count} face down, then {cards}", "{count} face down, then {cards}", down)
    return text.format(count=down, cards=up) if down else up


def _short_name(card: Card) -> str:
    # Translators: A card's name at its shortest, where alt text has no room: "Queen hearts".
    text = _("{rank} {suit}")
    return text.format(rank=names.rank_name(card.rank), suit=names.suit_name(card.suit))


def _in_full(column: ColumnView) -> str:
    return _over_hidden(column, map(names.card_name, column.up))


def _briefly(column: ColumnView) -> str:
    return _over_hidden(column, map(_short_name, column.up))


def _ends_of(column: ColumnView) -> str:
    up = column.up
    if len(up) <= 3:
        return _briefly(column)
    # Translators: Cards, between the first and the last of a column.
    between = ngettext("{count} more", "{count} more", len(up) - 2).format(count=len(up) - 2)
    return _over_hidden(column, (_short_name(up[0]), between, _short_name(up[-1])))


def _last_of(column: ColumnView) -> str:
    last, below = _short_name(column.up[-1]), column.down + len(column.up) - 1
    text = ngettext("{card} over {count} more", "{card} over {count} more", below)
    return text.format(card=last, count=below) if below else last
