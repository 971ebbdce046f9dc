"""A match's moves, a phone's screen at a time."""

from collections.abc import Sequence

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Page
from render.text import story
from render.text.language import _
from render.text.markup import bold, dotted
from solitaire.rules.view import Played
from solitaire.service.games.views import GameView

_ROOM = 600  # characters


def history_page(view: GameView, legs: Sequence[Sequence[Played]], number: int | None) -> Page:
    """Pages count from 0, and with no `number` it is the latest."""
    pages: list[list[str]] = []
    for line in reversed(story.whole_match(view, legs)):
        if not pages or len(line) + sum(map(len, pages[0])) > _ROOM:
            pages.insert(0, [])
        pages[0].insert(0, line)
    last = len(pages) - 1
    number = last if number is None else max(0, min(number, last))
    page = Page().text(
        dotted(bold(_("Last moves")), f"{number + 1}/{last + 1}" if last else ""), *pages[number]
    )
    earlier = Button(_("Earlier"), custom_id("moves", view.id, number - 1), enabled=number > 0)
    later = Button(_("Later"), custom_id("moves", view.id, number + 1), enabled=number < last)
    return page.buttons([earlier, later] if last else [])
