"""The buttons and menus of a running game."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from bot.chat.pages import words
from bot.chat.pages.custom_ids import on_board
from bot.chat.pages.options import Look
from bot.chat.pages.page import MAX_COMPONENTS, MAX_OPTIONS, ROW, Colour, Item, Page, button, option
from solitaire.rules import shortcuts
from solitaire.rules.analysis import useful_moves
from solitaire.rules.legality import card_moves, why_not
from solitaire.rules.moves import (
    DRAW,
    FOUNDATION,
    RESERVE,
    WASTE,
    Move,
    is_column,
    pile_code,
    pile_name,
)
from solitaire.rules.position import Position
from solitaire.service.games.model import Game

_MENU = 2  # components: a menu and its row
_PAGE = MAX_OPTIONS - 1
_CHOICE_BUTTONS = 13  # a whole run

IdMaker = Callable[..., str]  # of a deed and its arguments


def add_controls(page: Page, game: Game, look: Look, *, stuck: bool) -> None:
    page.buttons(_fixed_row(game))
    page.buttons(_ways_out(game, stuck))
    legal, below = list(card_moves(game.position)), Page()
    _add_stock_plays(below, game)
    below.buttons(_tools(game, legal))
    if look.choices:
        add_choices(page, game.position, look.choices, partial(on_board, game))
        page.buttons([_cancel(game)])
    elif game.on_turn.preferences.moving == "piles":
        page.buttons(_pile_buttons(game, look.picked))
    else:
        _add_moves(page, game, legal, look.page, MAX_COMPONENTS - page.size - below.size)
    page.items += below.items


def _fixed_row(game: Game) -> list[Item]:
    """Always the first row, and always the same buttons in it."""
    position, line, hint = game.position, game.details.line, game.details.hint
    may_draw = not why_not(position, DRAW)
    row = [button(_draw_label(position), on_board(game, "draw"), "green", enabled=may_draw)]
    if shortcuts.has_waste_shortcuts(position):
        row.append(button("Next playable", on_board(game, "next"), enabled=may_draw))
    row.append(button("Undo", on_board(game, "undo"), enabled=line.undoable))
    row.append(button("Redo", on_board(game, "redo"), enabled=line.redo is not None))
    if hint and hint.moves:
        row.append(button("Play hint", on_board(game, "follow"), "green"))
    elif game.kind != "match":
        row.append(button("Hint", on_board(game, "hint"), enabled=hint is None))
    return row


def _draw_label(position: Position) -> str:
    layout = position.layout
    if position.variant.is_match:
        return "Draw · end turn"
    if position.variant.deals_rows:
        return f"Deal ({len(layout.stock)})"
    if not layout.stock and layout.waste and position.may_redeal:
        return "Draw (turn over)"
    return f"Draw ({len(layout.stock)})"


def _ways_out(game: Game, stuck: bool) -> list[Item]:
    hint, line = game.details.hint, game.details.line
    if not (stuck or (hint and not hint.moves)):
        return []
    row = [button("Restart", on_board(game, "restart"), enabled=line.head != line.root)]
    if hint and hint.back_to is not None:
        row.insert(0, button("Back to winnable", on_board(game, "rewind"), "green"))
    # Walking away from a daily ends the one attempt, so that goes through Resign and its question.
    if game.kind == "solo":
        row.append(button("New deal", on_board(game, "redeal")))
    return row


def _tools(game: Game, legal: Sequence[Move]) -> list[Item]:
    can_home = any(move.target == FOUNDATION for move in legal)
    row = [
        button("All home", on_board(game, "home"), enabled=can_home),
        button("Type", on_board(game, "box")),
    ]
    if game.details.count_offer is not None:
        row.append(button("Agree to count", on_board(game, "count"), "red"))
        row.append(button("Play on", on_board(game, "play-on")))
    elif game.kind == "match":
        row.append(button("Count now", on_board(game, "count")))
    return [*row, button("Resign", on_board(game, "resign"))]


def _add_moves(page: Page, game: Game, legal: Sequence[Move], turn_to: int, room: int) -> None:
    """A button for each useful move while there is room, and a menu of all the others."""
    position = game.position
    useful = [move for move in useful_moves(position) if not _repeats_a_gap(position, move)]
    room -= _MENU
    shown = useful[: room - ceil(room / (ROW + 1))]
    labels = words.move_labels(position, legal)
    page.buttons(_move_buttons(shown, labels, partial(on_board, game)))
    if game.kind == "match" and not useful and game.on_turn.preferences.end_turn == "relaxed":
        page.buttons([button("Always end such turns for me", on_board(game, "idle"))])
    others = [move for move in dict.fromkeys((*useful, *legal)) if move not in shown]
    if not others:
        return
    placeholder = f"Other moves ({len(others)})"
    pages = 1 if len(others) <= MAX_OPTIONS else ceil(len(others) / _PAGE)
    turn_to %= pages
    listed = others if pages == 1 else others[turn_to * _PAGE :][:_PAGE]
    options = _move_options(listed, labels)
    if pages > 1:
        placeholder += f", page {turn_to + 1} of {pages}"
        options.append(option("Next page…", f"page {turn_to + 1}"))
    page.menu(on_board(game, "other"), placeholder, options)


def add_choices(page: Page, position: Position, moves: Sequence[Move], id_for: IdMaker) -> None:
    """The meanings of a tap or a typed move. In Milligan Yukon there can be 50."""
    labels = words.move_labels(position, list(card_moves(position)))
    if len(moves) <= _CHOICE_BUTTONS:
        page.buttons(_move_buttons(moves, labels, id_for))
        return
    for start in range(0, len(moves), MAX_OPTIONS):
        part = moves[start : start + MAX_OPTIONS]
        options = _move_options(part, labels)
        page.menu(id_for("other", start), f"{labels[part[0]]} … {labels[part[-1]]}", options)


def _move_options(moves: Sequence[Move], labels: dict[Move, str]) -> list[Item]:
    return [
        option(
            labels[move],
            str(move),
            f"{words.count(move.length, 'card')} from {pile_name(move.source)}",
        )
        for move in moves
    ]


def _repeats_a_gap(position: Position, move: Move) -> bool:
    """One empty column is as good as another, unless rows are still to be dealt on them."""
    columns = position.layout.columns
    if not is_column(move.target) or columns[move.target].up:
        return False
    if position.variant.deals_rows and position.layout.stock:
        return False
    return any(not up for _, up in columns[: move.target])


def _move_buttons(moves: Sequence[Move], labels: dict[Move, str], id_for: IdMaker) -> list[Item]:
    return [button(labels[move], id_for("move", move), "blue") for move in moves]


def _pile_buttons(game: Game, picked: int | None) -> list[Item]:
    position, variant = game.position, game.deal.variant
    piles = [*range(len(variant.columns)), *[WASTE] * (not variant.deals_rows)]
    piles += [*[RESERVE] * variant.has_reserve, FOUNDATION]
    buttons = []
    for pile in piles:
        if picked is None:
            tap = on_board(game, "pick", pile_code(pile))
            if pile == FOUNDATION:
                usable = variant.take_back and bool(position.foundation_tops())
            else:
                usable = bool(position.layout.face_up(pile))
        else:
            tap = on_board(game, "put", pile_code(picked), pile_code(pile))
            usable = pile != WASTE or picked == WASTE
        colour: Colour = "green" if pile == picked else "blue"
        buttons.append(button(words.pile_label(pile).capitalize(), tap, colour, enabled=usable))
    return [*buttons, _cancel(game, enabled=picked is not None)]


def _cancel(game: Game, *, enabled: bool = True) -> Item:
    return button("Cancel", on_board(game, "show"), enabled=enabled)


def _add_stock_plays(page: Page, game: Game) -> None:
    offers = shortcuts.stock_plays(game.position)
    limited = game.deal.variant.passes is not None

    def label(offer: shortcuts.StockPlay) -> str:
        return words.card_to(offer.card, offer.target) + " (new pass)" * (limited and offer.redeals)

    def code(offer: shortcuts.StockPlay) -> str:
        return f"{offer.draws}{pile_code(offer.target)}"

    offers.sort(key=lambda offer: (offer.target, offer.card))
    if len(offers) <= ROW:
        page.buttons(button(f"Stock {label(o)}", on_board(game, "stock", code(o))) for o in offers)
        return
    for start in range(0, len(offers), MAX_OPTIONS):
        options = [
            option(label(o), code(o), words.count(o.draws, "draw"))
            for o in offers[start : start + MAX_OPTIONS]
        ]
        page.menu(on_board(game, "stock", start), f"From the stock ({len(options)})", options)
