"""What opens over the page: a game's review, a daily's result to share, a player's record."""

from base64 import b64encode
from collections.abc import Iterable

from bot.web.line import Line
from bot.web.lobby import record
from bot.web.protocol import Json
from render.art.theme import Theme
from render.pictures.progress import draw_progress
from render.pictures.review_sheet import Figure, Part, review_sheet
from render.text import reviews, scores
from render.text.language import _
from render.text.parts import parts, texts
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.dailies.sharing import to_share
from solitaire.service.players.model import Request, SignIn
from solitaire.service.players.preferences import preferences_of
from solitaire.service.reviews import reviewing


async def send_review(service: Service, line: Line, viewer: int, game_id: int) -> None:
    async def tell(share: float) -> None:
        await line.send(
            sheet_message("review", game_id, [reviews.searching()]) | {"progress": share}
        )

    found = await reviewing.review(service, viewer, game_id, tell)
    items = await service.workers.posters.run(review_sheet, found, await theme_for(service, viewer))
    await line.send(sheet_message("review", game_id, items))


async def send_share(service: Service, line: Line, sign_in: SignIn, game_id: int) -> None:
    player = sign_in.player
    service.spend(limits.REVIEWS, player.id)
    shared = await to_share(service, Request(game_id, player, sign_in.guild_id), game_id)
    view, stages, theme = shared.view, shared.progress.stages, await theme_for(service, player.id)
    png = await service.workers.posters.run(draw_progress, shared, player.name, theme)
    figure = Figure("progress.png", png, scores.progress_alt(view, stages))
    paste = scores.to_paste(view, shared.score, stages)
    await line.send(sheet_message("share", game_id, [figure]) | {"paste": paste})


async def send_record(service: Service, line: Line, sign_in: SignIn) -> None:
    blocks = await record.blocks(service, sign_in, await theme_for(service, sign_in.player.id))
    items = [
        _item(0, one)
        if isinstance(one, Figure)
        else {"heading": parts(one[0]), "lines": texts(one[1:])}
        for one in blocks
    ]
    await line.send({"type": "sheet", "kind": "record", "items": items, "progress": None})


async def theme_for(service: Service, player_id: int) -> Theme:
    wishes = await preferences_of(service, player_id)
    return Theme(wishes.four_colour, wishes.high_contrast, wishes.light)


def sheet_message(kind: str, game_id: int, items: Iterable[Part]) -> Json:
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
