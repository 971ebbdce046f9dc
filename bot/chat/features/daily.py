"""`/daily`, the buttons on a day's card, sharing a result, and the streak reminder."""

from datetime import date as Date

from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.features.game_picker import show
from bot.chat.features.records import need_files
from bot.chat.features.review import review_daily
from bot.chat.features.solo import game_choices
from bot.chat.install import own_link
from bot.chat.pages.help import add_button
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.pages.result import shared_page
from bot.chat.pages.streaks import switched_page
from render.art.theme import Theme
from render.pictures.replay import draw_replay
from render.text import dailies, records
from render.text.language import N_, _
from render.text.notices import Notice
from solitaire.rules.variants import VARIANTS
from solitaire.service import limits
from solitaire.service.addresses import BoardId
from solitaire.service.dailies import attempts, sharing, yesterday
from solitaire.service.dailies.calendar import day_of, parse_day
from solitaire.service.players.preferences import set_preferences
from solitaire.solver.advice.dealer import DAILY_VARIANTS

DAILY_CHOICES = game_choices(*(VARIANTS[key] for key in DAILY_VARIANTS))


@routes.on("begin-daily")
@routes.command("daily", N_("Play today's deal: the same for everyone, and it can be won"))
@app_commands.describe(
    game=N_("Which game (default: Solo Double Solitaire)"),
    date=N_("An earlier day as year-month-day, played unranked"),
)
@app_commands.choices(game=DAILY_CHOICES)
async def daily(ctx: Context, game: str = "double", date: str = "") -> None:
    await _open(ctx, game, parse_day(date, day_of(ctx.service.now())))


@routes.on("daily")
async def play_from_card(ctx: Context, key: str, day: str) -> None:
    await _open(ctx, key, Date.fromisoformat(day))


async def _open(ctx: Context, key: str, day: Date) -> None:
    await ctx.at_board(BoardId(await attempts.open_daily(ctx.service, ctx.request, key, day)), show)


@routes.on_game("share")
async def share(ctx: Context, game_id: int) -> None:
    shared = await sharing.to_share(ctx.service, ctx.request, game_id)

    async def paint(pictures: bool = False) -> Page:
        return await ctx.paint(shared_page, shared, ctx.player.name, Options(pictures))

    await ctx.reply.send(await paint(ctx.reply.may_attach), private=False, instead=paint)
    if ctx.reply.is_hidden:
        await ctx.reply.say(Notice.SHARE_IS_HIDDEN.text())
    else:
        await sharing.note_share(ctx.service, game_id, ctx.channel_id)


@routes.on("best")
async def show_best_line(ctx: Context, key: str, day: str) -> None:
    service, when = ctx.service, Date.fromisoformat(day)
    need_files(ctx)
    service.spend(limits.REPLAYS, ctx.player.id)
    line = await yesterday.best_line(service, ctx.request, key, when)
    await ctx.reply.hold(thinking=True)
    theme = await ctx.theme() or Theme()
    async with service.turn_of(ctx.player.id):
        animation = await service.workers.slow.run(draw_replay, line.record, theme)
    page = Page().text(dailies.best_line_title(VARIANTS[key], when, line))
    alt = records.replay_alt(_("Best line"), len(line.record.moves))
    await ctx.reply.send(page.picture(f"{key}-{day}.gif", animation, alt))


@routes.on("yesterday")
async def look_back(ctx: Context, day: str, choice: str) -> None:
    name, key = choice.split()
    await (show_best_line if name == "best" else review_daily)(ctx, key, day)


@routes.on("remind")
async def switch_reminder(ctx: Context, to: str) -> None:
    await set_preferences(ctx.service, ctx.player.id, streak_reminder=to == "on")
    await ctx.reply.send(switched_page(to == "on"))
    # Someone who has only tapped a friend's buttons is a stranger to the bot.
    is_stranger = ctx.reply.is_visit and not ctx.interaction.is_user_integration()
    if to == "on" and is_stranger and (link := own_link(ctx.interaction.client)):
        await ctx.reply.send(
            Page().text(Notice.MAY_NOT_REACH_YOU.text()).buttons([add_button(link)])
        )
