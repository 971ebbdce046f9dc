"""The message that tells a player that it is their turn."""

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Page, jump_url
from render.text import challenges
from render.text.language import _
from solitaire.service.addresses import Address
from solitaire.service.games.views import GameView


def reminder_page(view: GameView, forfeit_at: int | None, board: Address) -> Page:
    player = view.on_turn
    page = Page(content=challenges.reminder(view, forfeit_at))
    page.pings = [player.id] * player.preferences.pings
    if view.private:  # no link leads to such a board
        return page.buttons([Button(_("My board"), custom_id("own-board", view.id), "green")])
    page.content += f" {jump_url(board)}"
    return page
