"""The message that tells a player that it is their turn."""

from bot.chat.pages.page import Page, jump_url
from render.text import challenges
from solitaire.service.addresses import Address
from solitaire.service.games.views import GameView


def reminder_page(view: GameView, forfeit_at: int | None, board: Address) -> Page:
    player = view.on_turn
    text = f"{challenges.reminder(view, forfeit_at)} {jump_url(board)}"
    return Page(content=text, pings=[player.id] * player.preferences.pings)
