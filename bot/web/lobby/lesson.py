"""The guided match: first for a newcomer, and from then on last among the matches."""

from bot.web.lobby.for_two import SHELF
from bot.web.lobby.shelves import Look, shelf, start, tile
from bot.web.protocol import Json
from render.text.help import about_the_lesson
from render.text.language import _
from solitaire.service.lessons.start import is_new_to_matches


async def guided_match(look: Look) -> list[Json]:
    label, send = _("Guided match"), start("lesson")
    if await is_new_to_matches(look.service, look.player_id):
        return [
            shelf(SHELF, "", [tile(label, about_the_lesson(), send, ("AH", "2H"), urgent=True)])
        ]
    return [shelf("computer", "", [tile(label, "", send)])]
