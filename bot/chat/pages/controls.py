"""The buttons and menus of a running game."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from bot.chat.pages.custom_ids import custom_id, on_board
from bot.chat.pages.options import Options
from bot.chat.pages.page import MAX_COMPONENTS, MAX_OPTIONS, ROW, Button, Colour, Option, Page
from render.text import names
from render.text.language import _
from render.text.offers import label
from solitaire.rules import shortcuts
from solitaire.rules.legality import card_moves
from solitaire.rules.moves import FOUNDATION, RESERVE, WASTE, Move, is_column, pile_code
from solitaire.rules.position import Position
from solitaire.service.games.offers import Offers
from solitaire.service.games.views import GameView

_MENU = 2  # components: a menu and its row
_PAGE = MAX_OPTIONS - 1
_CHOICE_BUTTONS = 13  # a whole run
_DIGIT_SPACE = "\u2007"  # as wide as a digit
_LEADING = ("draw", "follow", "rewind", "accept", "again", "rematch", "share", "computer")
_ASIDE = ("moves", "lesson", "computer")  # they leave the game's own message as it is

IdMaker = Callable[..., str]  # of an action and its arguments


def offer_buttons(view: GameView, offered: Offers, *names: str) -> list[Button]:
    """For those of the names that are on offer."""
    buttons = []
    for name in filter(offered.__contains__, names):
        text = _draw_label(view) if name == "draw" else label(view, name)
        is_grave = name == "count" and offered[name].is_pressing
        colour: Colour = "red" if is_grave else "green" if name in _LEADING else "grey"
        tap = custom_id(name, view.id) if name in _ASIDE else on_board(view, name)
        buttons.append(Button(text, tap, colour, offered[name].enabled))
    return buttons


def add_controls(page: Page, view: GameView, offered: Offers, options: Options) -> None:
    """Discord holds a message's lower edge still, so the rows that never change come last."""
    row = partial(offer_buttons, view, offered)
    page.buttons(row(*(name for name, offer in offered.items() if offer.is_pressing)))
    legal, below, typing = view.legal, Page(), Button(_("Type"), on_board(view, "box"))
    _add_stock_plays(below, view)
    if "undo" in offered:
        below.buttons([*row("home", "redo"), typing, *row("next", "moves")])
        below.buttons(row("draw", "undo", "hint", "follow"))  # only the last changes its width
    else:
        below.buttons([*row("draw", "home"), typing])
    if options.choices:
        add_choices(page, view.position, options.choices, partial(on_board, view))
        page.buttons([_cancel(view)])
    elif view.on_turn.preferences.moving == "piles":
        page.buttons(_pile_buttons(view, options.picked))
    else:
        _add_moves(page, view, legal, options.page, MAX_COMPONENTS - page.size - below.size)
    page.items += below.items


def ways_to_end(view: GameView, offered: Offers) -> list[Button]:
    """For above the picture, away from the thumb."""
    calm = {name: offer for name, offer in offered.items() if not offer.is_pressing}
    return offer_buttons(view, calm, "restart", "lesson", "count", "resign", "skip")


def _draw_label(view: GameView) -> str:
    position, layout = view.position, view.position.layout
    if view.kind.draw_ends_turn:
        return _("Draw · end turn")
    turns_over = not layout.stock and layout.waste and position.may_redeal
    text = _("Deal ({count})") if position.variant.deals_rows else _("Draw ({count})")
    return text.format(count=str("↻" if turns_over else len(layout.stock)).rjust(2, _DIGIT_SPACE))


def _add_moves(page: Page, view: GameView, legal: Sequence[Move], turn_to: int, room: int) -> None:
    """A button for each useful move while there is room, and a menu of all the others."""
    position = view.position
    useful = [move for move in view.useful if not _repeats_a_gap(position, move)]
    room -= _MENU
    shown = useful[: room - ceil(room / (ROW + 1))]
    labels = names.move_labels(position, legal)
    page.buttons(_move_buttons(shown, labels, partial(on_board, view)))
    if view.kind.draw_ends_turn and not useful and view.on_turn.preferences.end_turn == "relaxed":
        page.buttons([Button(_("Always end such turns for me"), on_board(view, "idle"))])
    others = [move for move in dict.fromkeys((*useful, *legal)) if move not in shown]
    if not others:
        return
    placeholder = _("Other moves ({count})")
    pages = 1 if len(others) <= MAX_OPTIONS else ceil(len(others) / _PAGE)
    turn_to %= pages
    listed = others if pages == 1 else others[turn_to * _PAGE :][:_PAGE]
    options = _move_options(listed, labels)
    if pages > 1:
        placeholder = _("Other moves ({count}), page {page} of {pages}")
        options.append(Option(_("Next page…"), f"page {turn_to + 1}"))
    placeholder = placeholder.format(count=len(others), page=turn_to + 1, pages=pages)
    page.menu(on_board(view, "other"), placeholder, options)


def add_choices(page: Page, position: Position, moves: Sequence[Move], id_for: IdMaker) -> None:
    """The meanings of a tap or a typed move. In Milligan Yukon there can be 50."""
    labels = names.move_labels(position, list(card_moves(position)))
    if len(moves) <= _CHOICE_BUTTONS:
        page.buttons(_move_buttons(moves, labels, id_for))
        return
    for start in range(0, len(moves), MAX_OPTIONS):
        part = moves[start : start + MAX_OPTIONS]
        options = _move_options(part, labels)
        page.menu(id_for("other", start), f"{labels[part[0]]} … {labels[part[-1]]}", options)


def _move_options(moves: Sequence[Move], labels: dict[Move, str]) -> list[Option]:
    return [Option(labels[move], str(move), names.move_origin(move)) for move in moves]


def _repeats_a_gap(position: Position, move: Move) -> bool:
    """One empty column is as good as another, unless rows are still to be dealt on them."""
    columns = position.layout.columns
    if not is_column(move.target) or columns[move.target].up:
        return False
    if position.variant.deals_rows and position.layout.stock:
        return False
    return any(not up for _down, up in columns[: move.target])


def _move_buttons(moves: Sequence[Move], labels: dict[Move, str], id_for: IdMaker) -> list[Button]:
    return [Button(labels[move], id_for("move", move), "blue") for move in moves]


def _pile_buttons(view: GameView, picked: int | None) -> list[Button]:
    position, variant = view.position, view.variant
    piles = [*range(len(variant.columns)), *[WASTE] * (not variant.deals_rows)]
    piles += [*[RESERVE] * variant.has_reserve, FOUNDATION]
    buttons = []
    for pile in piles:
        if picked is None:
            tap = on_board(view, "pick", pile_code(pile))
            if pile == FOUNDATION:
                usable = variant.take_back and bool(position.foundation_tops())
            else:
                usable = bool(position.layout.face_up(pile))
        else:
            tap = on_board(view, "put", pile_code(picked), pile_code(pile))
            usable = pile != WASTE or picked == WASTE
        colour: Colour = "green" if pile == picked else "blue"
        buttons.append(Button(names.pile_button(pile), tap, colour, enabled=usable))
    return [*buttons, _cancel(view, enabled=picked is not None)]


def _cancel(view: GameView, *, enabled: bool = True) -> Button:
    return Button(_("Cancel"), on_board(view, "show"), enabled=enabled)


def _add_stock_plays(page: Page, view: GameView) -> None:
    offers = shortcuts.stock_plays(view.position)
    words = partial(names.stock_play, view.variant)

    def code(offer: shortcuts.StockPlay) -> str:
        return f"{offer.draws}{pile_code(offer.target)}"

    offers.sort(key=lambda offer: (offer.target, offer.card))
    if len(offers) <= ROW:
        page.buttons(
            Button(_("Stock {move}").format(move=words(o)), on_board(view, "stock", code(o)))
            for o in offers
        )
        return
    for start in range(0, len(offers), MAX_OPTIONS):
        options = [
            Option(words(o), code(o), names.draws(o.draws))
            for o in offers[start : start + MAX_OPTIONS]
        ]
        page.menu(
            on_board(view, "stock", start),
            _("From the stock ({count})").format(count=len(options)),
            options,
        )
