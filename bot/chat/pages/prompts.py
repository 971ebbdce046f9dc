"""Private questions about a game."""

from collections.abc import Sequence
from functools import partial

from bot.chat.pages import words
from bot.chat.pages.controls import add_choices
from bot.chat.pages.custom_ids import on_aside
from bot.chat.pages.page import Item, Page, button, link
from solitaire.rules.variants import Variant
from solitaire.rules.view import Played
from solitaire.service.games.model import Game
from solitaire.service.games.typed_rows import Row

_MOST = 25
_FROM_ANYWHERE = ("export", "resign")  # a match's own channel may be out of reach


def which_game_page(
    games: Sequence[Game], deed: str, channel_id: int, reader: int, typed: str = ""
) -> Page:
    """A typed row is too long for a custom id, so it waits in the text, between backticks."""
    typed = " ".join(typed.replace("`", "").replace("\n", ", ").split())
    buttons: list[Item] = []
    for game in games[:_MOST]:
        label, here = _describe(game, reader), game.place.channel_id == channel_id
        if game.kind == "match" and not here and deed not in _FROM_ANYWHERE:
            buttons.append(link(label, words.jump_url(game.place)))
        else:
            # A double click must not move twice.
            tap = on_aside(game, deed, any_version=deed in (*_FROM_ANYWHERE, "show"))
            buttons.append(button(label + " · elsewhere" * (not here), tap))
    return Page().text(f"Which game is `{typed}` for?" if typed else "Which game?").buttons(buttons)


def _describe(game: Game, reader: int) -> str:
    over, seat = " · over" * (game.status == "over"), game.seat_of(reader) or 0
    if game.status == "invited":
        return f"Challenge {'from' if seat else 'to'} {game.players[1 - seat].name}"
    if game.kind == "match":
        counts = f"{game.totals[seat]}–{game.totals[1 - seat]}"
        return f"Match with {game.players[1 - seat].name} · {counts}{over}"
    deal = f" {game.details.number}" if game.details.number else ""
    return f"{words.title(game)}{deal} · {game.totals[0]} home{over}"


def elsewhere_page(game: Game) -> Page:
    where = f"<#{game.place.channel_id}>"
    if game.status == "over":
        text = f"That match is over. The result is in {where}."
    else:
        text = f"Your match is in {where}, and stays there."
    return Page().text(text).buttons([way_to(game)])


def way_to(game: Game) -> Item:
    return link("Go to the match", words.jump_url(game.place))


def count_page(game: Game) -> Page:
    yes = button("Count now", on_aside(game, "count", any_version=False), "red")
    page = Page().text(
        "Stop and count? You have {} cards home, and the computer {}.".format(*game.totals)
    )
    return page.buttons([yes, button("Keep playing", "dismiss")])


def resign_page(game: Game, channel_id: int) -> Page:
    line, question = game.details.line, f"Resign this game of {words.title(game)}?"
    if game.kind == "match":
        question = f"Resign your match in <#{game.place.channel_id}>? Your opponent wins."
    elif game.details.ranked:
        question += " It is your one ranked attempt at this daily."
    buttons = [
        button("Resign", on_aside(game, "concede"), "red"),
        button("Keep playing", "dismiss"),
    ]
    if game.kind != "match" and line.head != line.root:
        buttons.append(button("Restart instead", on_aside(game, "restart")))
    if game.kind == "match" and game.place.channel_id != channel_id:
        buttons.append(way_to(game))
    return Page().text(question).buttons(buttons)


def stopped_page(game: Game, row: Row) -> Page:
    """What a typed row played and why it stopped, with the choices if it had two meanings."""
    done = f"Played: {_done(row, game.deal.variant)}. Stopped there.\n" if row.done else ""
    if not row.choices:
        return Page(content=f"{done}{row.reason}.")
    page = Page().text(f"{done}That can mean more than one move. Which?")
    add_choices(page, game.position, row.choices, partial(on_aside, game, any_version=False))
    return page


def _done(row: Row, variant: Variant) -> str:
    told = (words.tell([one], variant) if isinstance(one, Played) else one for one in row.done)
    return words.ending(", ".join(told), 1000)
