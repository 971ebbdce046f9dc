"""What opens over the page: a game's review, rules or moves, a result to share, a record."""

import asyncio
from base64 import b64encode
from collections.abc import Iterable

from bot.web.line import Line
from bot.web.lobby import record
from bot.web.protocol import Json, Sheet
from bot.web.replays import replay_message
from render.art.theme import Theme
from render.pictures.progress import draw_progress
from render.pictures.review_sheet import Figure, Part, review_sheet
from render.pictures.rules import draw_guide
from render.text import guide, reviews, scores, story
from render.text.captions import game_name
from render.text.language import _
from render.text.markup import bold
from render.text.parts import parts, texts
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.dailies.sharing import to_share
from solitaire.service.games import views
from solitaire.service.matches.history import moves_of
from solitaire.service.players.model import Request, SignIn
from solitaire.service.players.preferences import preferences_of
from solitaire.service.reviews import reviewing


async def sheet_for(service: Service, line: Line, sign_in: SignIn, wish: Sheet) -> Json:
    """Meanwhile, `line` is told how far a review is."""
    viewer, game_id = sign_in.player.id, int(wish.game)
    match wish.type:
        case "review":
            return await _review(service, line, viewer, game_id)
        case "replay":
            return await replay_message(service, viewer, game_id)
        case "share":
            return await _share(service, sign_in, game_id)
        case "rules":
            return await _rules(service, viewer, game_id)
        case "story":
            moves = await moves_of(service, viewer, game_id)
            return _sheet("story", game_id, await asyncio.to_thread(story.whole_match, *moves))


async def _review(service: Service, line: Line, viewer: int, game_id: int) -> Json:
    async def tell(share: float) -> None:
        await line.send(_sheet("review", game_id, [reviews.searching()]) | {"progress": share})

    found = await reviewing.review(service, viewer, game_id, tell)
    items = await service.workers.posters.run(review_sheet, found, await _theme(service, viewer))
    return _sheet("review", game_id, items)


async def _share(service: Service, sign_in: SignIn, game_id: int) -> Json:
    player = sign_in.player
    service.spend(limits.REVIEWS, player.id)
    shared = await to_share(service, Request(game_id, player, sign_in.guild_id), game_id)
    view, stages, theme = shared.view, shared.progress.stages, await _theme(service, player.id)
    png = await service.workers.posters.run(draw_progress, shared, player.name, theme)
    figure = Figure("progress.png", png, scores.progress_alt(view, stages))
    paste = scores.to_paste(view, shared.score, stages)
    return _sheet("share", game_id, [figure]) | {"paste": paste}


async def _rules(service: Service, viewer: int, game_id: int) -> Json:
    service.spend(limits.READINGS, viewer)
    variant = (await views.view(service, viewer, game_id)).variant
    png = await service.workers.posters.run(draw_guide, variant, await _theme(service, viewer))
    picture = Figure("rules.png", png, guide.rules_alt(variant))
    return _sheet("rules", game_id, [bold(game_name(variant)), *guide.rules(variant), picture])


async def record_sheet(service: Service, sign_in: SignIn) -> Json:
    blocks = await record.blocks(service, sign_in, await _theme(service, sign_in.player.id))
    items = [
        _item(0, one)
        if isinstance(one, Figure)
        else {"heading": parts(one[0]), "lines": texts(one[1:])}
        for one in blocks
    ]
    return {"type": "sheet", "kind": "record", "items": items, "progress": None}


async def _theme(service: Service, player_id: int) -> Theme:
    wishes = await preferences_of(service, player_id)
    return Theme(wishes.four_colour, wishes.high_contrast, wishes.light)


def _sheet(kind: str, game_id: int, items: Iterable[Part]) -> Json:
    return {
        "type": "sheet",
        "kind": kind,
        "game": str(game_id),
        "items": [_item(game_id, item) for item in items],
        "progress": None,
        "paste": None,
    }


def _item(game_id: int, item: Part) -> Json:
    if isinstance(item, str):
        return {
            "text": parts(item),
            "strong": item.startswith("**") and item.count("**") == 2 and item.endswith("**"),
        }
    if isinstance(item, Figure):
        return {"png": b64encode(item.png).decode(), "alt": item.alt}
    start = {"type": "start", "kind": "practice", "game": str(game_id), "at": item.at}
    return {"label": _("Play from here"), "send": start}
