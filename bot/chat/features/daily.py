"""`/daily`, the Play button on a day's card, and sharing a result."""

from datetime import date as Date

from discord import app_commands

from bot.chat.context import Context
from bot.chat.features.game_picker import show
from bot.chat.features.solo import game_choices
from bot.chat.pages.options import Options
from bot.chat.pages.result import shared_page
from bot.chat.router import Router, Tree
from render.text.language import N_
from solitaire.rules.variants import VARIANTS
from solitaire.service.dailies import attempts
from solitaire.service.dailies.calendar import day_of, parse_day
from solitaire.solver.dealer import DAILY_VARIANTS

DAILY_CHOICES = game_choices(*(VARIANTS[key] for key in DAILY_VARIANTS))


def setup(router: Router, tree: Tree) -> None:
    router.on("daily", play_from_card)
    router.on_game("share", share)
    plays = N_("Play today's deal: the same for everyone, and it can be won")
    tree.command(description=plays)(router.slash(daily))


@app_commands.describe(
    game=N_("Which game (default: Double Solitaire)"),
    date=N_("An earlier day as year-month-day, played unranked"),
)
@app_commands.choices(game=DAILY_CHOICES)
async def daily(ctx: Context, game: str = "double", date: str = "") -> None:
    await _open(ctx, game, parse_day(date, day_of(ctx.service.now())))


async def play_from_card(ctx: Context, key: str, day: str) -> None:
    await _open(ctx, key, Date.fromisoformat(day))


async def _open(ctx: Context, key: str, day: Date) -> None:
    await ctx.at_game(await attempts.open_daily(ctx.service, ctx.request, key, day), show)


async def share(ctx: Context, game_id: int) -> None:
    view = await attempts.view_to_share(ctx.service, ctx.request, game_id)
    page = await ctx.paint(shared_page, view, ctx.player.name, Options(ctx.reply.may_attach))
    await ctx.reply.send(page, private=False)
    await attempts.note_share(ctx.service, game_id, ctx.channel_id)
