"""`/table` and the Table button, which give a private link, and the launch of the Activity."""

from contextlib import suppress

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.pages.table import Entrance, entrance_page
from render.text import entrance as words
from render.text.language import N_
from render.text.notices import Notice
from solitaire.service.errors import RefusedError
from solitaire.service.players.model import START_PAGE, SignIn
from solitaire.service.players.sign_ins import issue_link, note_launch
from solitaire.service.races.views import race_view
from solitaire.service.tournaments import keeping as tournaments


@routes.command("table", N_("Open the live table, where you drag the cards"))
async def table(ctx: Context) -> None:
    await offer(ctx, "")


@routes.on("table")
async def offer(ctx: Context, game: str) -> None:
    await _send_link(ctx, _entrance(ctx), *await _destination(ctx, game))


@routes.on("activity")
async def launch(ctx: Context, game: str) -> None:
    entrance = _entrance(ctx)
    game_id, _opening = await _destination(ctx, game)
    if entrance.has_activity:
        await note_launch(ctx.service, SignIn(ctx.player, ctx.guild_id, game_id, ctx.channel_id))
        if await ctx.reply.launch_activity():
            return
    await _send_link(ctx, entrance._replace(has_activity=False), game_id, Notice.NO_ACTIVITY.text())


def _entrance(ctx: Context) -> Entrance:
    """Buttons outlive the settings that they were made under."""
    if ctx.entrance is None:
        raise NoticeError(Notice.NO_TABLE.text())
    return ctx.entrance


async def _destination(ctx: Context, game: str) -> tuple[int | None, str]:
    """The game or race to open, or None for the one last played, and what to say of it."""
    if not game:
        return None, words.to_play()
    with suppress(RefusedError):
        tournament = await tournaments.get(ctx.service, int(game))
        return tournament.game_of(ctx.player.id) or START_PAGE, words.to_play()
    with suppress(RefusedError):
        race = await race_view(ctx.service, int(game))
        if race.placing_of(ctx.player.id):
            return race.id, words.to_race()
        if race.status != "open" and race.address and race.address.guild_id:
            return race.id, words.to_watch()
        raise NoticeError(Notice.JOIN_FIRST.text())
    view = await ctx.view(int(game))
    if view.seat is not None:
        return view.id, words.to_play()
    return (view.id, words.to_watch()) if len(view.players) > 1 else (None, words.not_yours())


async def _send_link(ctx: Context, entrance: Entrance, game_id: int | None, opening: str) -> None:
    token = await issue_link(ctx.service, SignIn(ctx.player, ctx.guild_id, game_id, ctx.channel_id))
    await ctx.reply.send(entrance_page(entrance, token, game_id, opening))
