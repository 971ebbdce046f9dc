"""A challenge, before it becomes a match."""

from bot.chat.pages import words
from bot.chat.pages.custom_ids import on_board
from bot.chat.pages.page import Page, button
from solitaire.service.games.model import Game, Terms
from solitaire.service.players.model import ANYONE

_PACES = {"live": "Live: 2 minutes to move", "relaxed": "Relaxed: 24 hours a turn"}


def invitation_page(game: Game) -> Page:
    challenger, other = (f"**{words.plain(player.name)}**" for player in game.players)
    guest, terms, timer = game.players[1], game.details.terms, game.details.timer
    if game.status != "invited" or timer is None:
        closed = {
            "declined": f"{other} declined {challenger}'s challenge.",
            "withdrawn": f"{challenger} withdrew the challenge.",
        }
        return Page().text(closed.get(game.status, f"{challenger}'s challenge has expired."))
    what = "a rematch" if terms.rematch else "Double Solitaire"
    buttons = [button("Accept", on_board(game, "accept"), "green")]
    page = Page()
    if guest.id == ANYONE:
        call = f"{challenger} challenges anyone to {what}."
    else:
        call = f"<@{guest.id}>, {challenger} challenges you to {what}."
        buttons.append(button("Decline", on_board(game, "decline")))
        # Once: a challenge that is only brought back must not pester.
        page.pings = [guest.id] * (guest.preferences.pings and game.place.message_id is None)
    page.text(call, f"-# {_terms(terms)} · expires <t:{timer.deadline}:R>")
    return page.buttons([*buttons, button("Withdraw", on_board(game, "withdraw"))])


def _terms(terms: Terms) -> str:
    notes = [_PACES[terms.pace]]
    notes += ["two legs, swapping layouts"] * terms.two_legs + ["in a thread"] * terms.thread
    if terms.rematch:
        notes.append("matches so far {}–{}".format(*terms.score))
    return " · ".join(notes)
