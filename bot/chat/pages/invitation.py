"""A challenge, before it becomes a match."""

from bot.chat.pages.custom_ids import on_board
from bot.chat.pages.page import Button, Page
from render.text import challenges
from render.text.language import _
from solitaire.service.games.views import GameView
from solitaire.service.players.model import ANYONE


def invitation_page(view: GameView, *, ping: bool) -> Page:
    """`ping` only once: a challenge that is brought back must not pester."""
    page, guest = Page().text(*challenges.invitation(view)), view.guest
    if view.status != "invited":
        return page
    if ping:
        page = Page(content="\n".join(challenges.invitation(view)))
    buttons = [Button(_("Accept"), on_board(view, "accept"), "green")]
    if guest.id != ANYONE:
        buttons.append(Button(_("Decline"), on_board(view, "decline")))
        page.pings = [guest.id] if ping and guest.preferences.pings else []
    return page.buttons([*buttons, Button(_("Withdraw"), on_board(view, "withdraw"))])
