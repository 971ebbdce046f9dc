"""A challenge, before it becomes a match."""

from bot.chat.pages.controls import offer_buttons
from bot.chat.pages.help import lesson_button
from bot.chat.pages.page import Page
from render.text import challenges
from solitaire.service.games.offers import offers
from solitaire.service.games.views import GameView
from solitaire.service.players.model import ANYONE


def invitation_page(view: GameView, *, ping: bool, has_newcomer: bool) -> Page:
    """`ping` only once: a challenge that is brought back must not pester."""
    page, guest = Page().text(*challenges.invitation(view)), view.challenged
    if view.status != "invited":
        return page
    if ping:
        page = Page(content="\n".join(challenges.invitation(view)))
    if ping and guest.id != ANYONE and guest.preferences.pings:
        page.pings = [guest.id]
    offered = offers(view, shared=True)
    return page.buttons(offer_buttons(view, offered, *offered) + [lesson_button()] * has_newcomer)
