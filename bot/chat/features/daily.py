"""`/daily`, the Play button on a day's card, and sharing a result."""

from datetime import date as Date

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.easel import paint
from bot.chat.features.solo import game_choices
from bot.chat.pages.options import Look
from bot.chat.pages.result import shared_page
from bot.chat.router import deed, route
from solitaire.rules.variants import VARIANTS
from solitaire.service.dailies import attempts as dailies
from solitaire.service.dailies.calendar import day_of, parse_day
from solitaire.service.games.execute import Action
from solitaire.solver.dealer import DAILY_VARIANTS

DAILY_CHOICES = game_choices(*(VARIANTS[key] for key in DAILY_VARIANTS))


@app_commands.command(description="Play today's deal: the same for everyone, and it can be won")
@app_commands.describe(
    game="Which game (default: Double Solitaire)",
    date="An earlier day as year-month-day, played unranked",
)
@app_commands.choices(game=DAILY_CHOICES)
@guarded
async def daily(visit: Visit, game: str = "double", date: str = "") -> None:
    await _open(visit, game, parse_day(date, day_of(visit.service.now())))


@route("daily")
async def play_from_card(visit: Visit, key: str, day: str) -> None:
    await _open(visit, key, Date.fromisoformat(day))


async def _open(visit: Visit, key: str, day: Date) -> None:
    game_id = (await dailies.open_daily(visit.service, visit.request, key, day)).id
    async with visit.bot.boards.lock(game_id):
        await visit.bot.boards.show(visit, await visit.service.game(game_id))


@deed("share")
async def share(visit: Visit, action: Action) -> None:
    game, request = await visit.service.game(action.game_id), visit.request
    dailies.check_share(game, request)
    look = Look(pictures=visit.may_attach)
    page = await paint(shared_page, game, request.player.name, look)
    await visit.reply.send(page, private=False)
    await dailies.note_share(visit.service, request, game.id)


COMMANDS: Commands = (daily,)
