"""What can be read beside any game: its rules, and all the moves of a match."""

import asyncio

from bot.web.line import Line
from bot.web.sheets import sheet_message, theme_for
from render.pictures.review_sheet import Figure
from render.pictures.rules import draw_guide
from render.text import guide, story
from render.text.captions import game_name
from render.text.markup import bold
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.games import views
from solitaire.service.matches.history import moves_of


async def send_rules(service: Service, line: Line, viewer: int, game_id: int) -> None:
    service.spend(limits.READINGS, viewer)
    variant = (await views.view(service, viewer, game_id)).variant
    png = await service.workers.posters.run(draw_guide, variant, await theme_for(service, viewer))
    picture = Figure("rules.png", png, guide.rules_alt(variant))
    items = [bold(game_name(variant)), *guide.rules(variant)]
    await line.send(sheet_message("rules", game_id, [*items, picture]))


async def send_moves(service: Service, line: Line, viewer: int, game_id: int) -> None:
    lines = await asyncio.to_thread(story.whole_match, *await moves_of(service, viewer, game_id))
    await line.send(sheet_message("story", game_id, lines))
