"""`/export`, and the animated replay."""

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.features.game_picker import ask_which, games_in_play, played_at, race_game_here
from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Page
from render.art.canvas import writable_name
from render.art.theme import Theme
from render.pictures.replay import draw_replay
from render.text.language import N_, _
from render.text.markup import dotted, plain
from render.text.names import player_name
from render.text.notices import Notice
from render.text.reasons import say
from render.text.records import record_note, replay_alt, replay_title
from render.text.words import words_of
from solitaire.service import limits
from solitaire.service.games import exports
from solitaire.service.games.queries import games_of


def need_files(ctx: Context) -> None:
    if not ctx.reply.may_attach:
        raise NoticeError(Notice.NO_FILES.text())


@routes.command("export", N_("Download a game's record as a .json file"))
async def export(ctx: Context) -> None:
    """It makes a running solo game practice, so it asks unless there is no doubt."""
    running, running_elsewhere = await games_in_play(ctx)
    finished, finished_elsewhere = await games_of(ctx.service, ctx.request, "over")
    games = running + finished + running_elsewhere + finished_elsewhere
    meant = [one.view for one in running or finished[:1] or games]
    if running:
        meant += [one.view for one in running_elsewhere if one.view.kind.period]
        meant += [one.view for one in finished[:1] if played_at(one.view) > played_at(meant[0])]
    if race_game := await race_game_here(ctx):
        meant = [await ctx.view(race_game)]
    open_games = [one for one in games if not one.view.why_secret]
    secret = meant[0].why_secret if meant else None
    if meant and (not open_games or (len(meant) == 1 and not secret)):
        await send_record(ctx, meant[0].id)  # or be told why not
        return
    if secret:
        await ctx.reply.say(Notice.EXPORT_ANOTHER.text(reason=say(secret)))
    await ask_which(ctx, open_games, "export")


@routes.on_game("export")
async def send_record(ctx: Context, game_id: int) -> None:
    need_files(ctx)
    view, records = await exports.export(ctx.service, ctx.player.id, game_id)
    page = Page().text(*record_note(view))
    for leg, record in enumerate(records):
        page.file(f"{words_of(view).file_name(leg)}.json", record.to_json().encode())
    if view.status == "over":
        page.buttons([Button(_("Replay"), custom_id("replay", view.id))])
    await ctx.reply.send(page)


@routes.on("replay")  # not on the game, whose players must not wait for it
async def replay(ctx: Context, game_id: str) -> None:
    service = ctx.service
    need_files(ctx)
    view, records = await exports.replay(service, ctx.player.id, int(game_id))
    service.spend(limits.REPLAYS, ctx.player.id)
    await ctx.reply.hold(thinking=True)
    theme, words = await ctx.theme() or Theme(), words_of(view)
    names = [player_name(view, seat) for seat in range(len(view.players))]
    for leg, record in enumerate(records):
        caption = dotted(words.leg_name(leg), words.beyond_the_record(writable_name))
        async with service.turn_of(ctx.player.id):
            animation = await service.workers.slow.run(draw_replay, record, theme, caption, names)
        title = replay_title(view, leg)
        alt = replay_alt(title, len(record.moves))
        page = Page().text(title, words.beyond_the_record(plain))
        page.picture(f"{words.file_name(leg)}.gif", animation, alt)
        await ctx.reply.send(page)
