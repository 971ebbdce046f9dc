"""The way from chat to the live table."""

from typing import NamedTuple

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Link, Page
from render.text import entrance as words
from render.text.language import _
from solitaire.service.games.views import GameView
from solitaire.service.races.views import RaceView


class Entrance(NamedTuple):
    url: str
    has_activity: bool = False


def table_button(view: GameView | RaceView) -> Button:
    return Button(_("Table"), custom_id("table", view.id))


def entrance_page(entrance: Entrance, token: str, game_id: int | None, opening: str) -> Page:
    """The link is always there: an Activity that is not verified opens only for its testers."""
    buttons: list[Button | Link] = [Link(_("Open the table"), f"{entrance.url}#link={token}")]
    if entrance.has_activity:
        buttons.append(Button(_("Open it in Discord"), custom_id("activity", game_id or "")))
    return Page().text(opening, words.link_terms()).buttons(buttons)
