"""The game for two. Other sections add to its shelf, or put theirs within it."""

from typing import get_args

from bot.web.lobby.shelves import Look, shelf, start, tile
from bot.web.protocol import Json
from render.text import names
from render.text.captions import game_name
from render.text.guide import goal_of_a_match
from render.text.help import about_the_lesson
from render.text.language import _
from solitaire.rules.variants import MATCH
from solitaire.service.lessons.start import is_new_to_matches
from solitaire.solver.players.opponent import Level

SHELF = "match"


async def heading(_look: Look) -> list[Json]:
    return [shelf(SHELF, game_name(MATCH), [], note=goal_of_a_match())]


async def computer(_look: Look) -> list[Json]:
    levels = (
        tile(names.computer_name(level), "", start("computer", level=level))
        for level in get_args(Level)
    )
    return [shelf("computer", _("Against the computer"), levels, within=SHELF, small=True)]


async def guided_match(look: Look) -> list[Json]:
    """First for a newcomer, and from then on last among the matches."""
    label, send = _("Guided match"), start("lesson")
    if await is_new_to_matches(look.service, look.player_id):
        first = tile(label, about_the_lesson(), send, ("AH", "2H"), urgent=True)
        return [shelf(SHELF, "", [first])]
    return [shelf("computer", "", [tile(label, "", send)])]
