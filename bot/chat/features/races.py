"""`/race`, and the buttons of its card."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast, get_args

from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.features.game_picker import show
from bot.chat.features.solo import game_choices, named_choices
from bot.chat.pages.options import Options
from bot.chat.pages.page import jump_url
from bot.chat.pages.race import NO_COMPUTERS, start_call_page
from render.text import races
from render.text.language import N_
from render.text.notices import Notice
from render.text.reasons import say
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.rules.violations import because
from solitaire.service.addresses import BoardId
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.races import entering
from solitaire.service.races.model import LEAST_MINUTES, MOST_MINUTES, Style, Terms, card_of
from solitaire.service.races.views import RaceView, race_view
from solitaire.solver.players.racer import Speed

# Translators: The choices of a race's style.
_STYLES = named_choices(N_("same-deal"), N_("simultaneous"))


@routes.on("begin-race")
@routes.command("race", N_("Call a race: everybody here plays at once, in a few minutes"))
@app_commands.describe(
    style=N_("Same deal: 2 to 25 players (default). Simultaneous: 2 to 6, shared foundations"),
    game=N_("For a same-deal race (default: Klondike)"),
    minutes=N_("The time limit (default: 10)"),
)
@app_commands.choices(style=_STYLES, game=game_choices(*SOLO_VARIANTS.values()))
async def call(
    ctx: Context,
    style: Style = "same-deal",
    game: str | None = None,
    minutes: app_commands.Range[int, LEAST_MINUTES, MOST_MINUTES] = Terms.minutes,
) -> None:
    if game and style == "simultaneous":
        raise NoticeError(Notice.GAME_AND_SIMULTANEOUS.text())
    terms = Terms(style, game or Terms.key, minutes)
    if other := await entering.race_in(ctx.service, ctx.channel_id):
        await _point_to(ctx, other, Refusal.RACE_IS_HERE)
        return
    async with ctx.posts.lock(card_of(ctx.request.id)):
        race = await entering.call(ctx.service, ctx.request, terms)
        await ctx.posts.show(ctx.reply, card_of(race.id), anew=True)
    if ctx.reply.is_hidden:
        await ctx.reply.say(Notice.RACE_IS_HIDDEN.text())
    elif ctx.guild_id and not ctx.reply.may_post:
        await ctx.reply.say(Notice.CARD_MAY_LAG.text())


async def _point_to(ctx: Context, race: RaceView, why: Refusal) -> None:
    if ctx.reply.is_visit:  # the card may be gone or out of date, and only an answer can mend that
        await renew(ctx, str(race.id), anew=True)
        await ctx.reply.say(say(because(why)))
        return
    link = jump_url(race.address) if race.address else ""
    await ctx.reply.say(f"{say(because(why))} {link}")
    await ctx.posts.check_on(card_of(race.id))


@routes.on("race-again")
async def again(ctx: Context, race_id: str) -> None:
    async with ctx.posts.lock(card_of(ctx.request.id)):
        try:
            race = await entering.again(ctx.service, ctx.request, int(race_id))
        except RefusedError as refusal:
            other = await entering.race_in(ctx.service, ctx.channel_id)
            if other is None or refusal.reason.code != Refusal.DIFFERENT_RACE_IS_HERE:
                raise
            await _point_to(ctx, other, Refusal.DIFFERENT_RACE_IS_HERE)
            return
        if race.id == ctx.request.id:
            await ctx.posts.show(ctx.reply, card_of(race.id), anew=True)
        elif ctx.reply.is_visit:
            await renew(ctx, str(race.id), anew=True)
        elif race.status == "open" and race.address:
            await ctx.reply.say(races.joined_the_next(jump_url(race.address)))
    if race.status == "countdown":
        await _to_the_start(ctx, race)
    elif race.status == "running":
        await _open_board(ctx, await race_view(ctx.service, race.id))


@routes.on("race-join")
async def join(ctx: Context, race_id: str) -> None:
    await _on_the_card(ctx, int(race_id), partial(entering.join, ctx.service, ctx.player))


@routes.on("race-leave")
async def leave(ctx: Context, race_id: str) -> None:
    await _on_the_card(ctx, int(race_id), partial(entering.leave, ctx.service, ctx.player.id))


@routes.on("race-start")
async def start(ctx: Context, race_id: str) -> None:
    await _on_the_card(ctx, int(race_id), partial(entering.start, ctx.service, ctx.player.id))


@routes.on("race-computer")
async def seat_computer(ctx: Context, race_id: str, choice: str) -> None:
    if choice == NO_COMPUTERS:
        act = partial(entering.drop_computers, ctx.service, ctx.player.id)
    else:
        act = partial(entering.add_computer, ctx.service, ctx.player.id, speed=speed_of(choice))
    await _on_the_card(ctx, int(race_id), act)


def speed_of(choice: str) -> Speed:
    if choice not in get_args(Speed):
        raise NoticeError(Notice.UNKNOWN_CHOICE.text())
    return cast(Speed, choice)


async def _on_the_card(
    ctx: Context, race_id: int, act: Callable[[int], Awaitable[RaceView]]
) -> None:
    async with ctx.posts.lock(card := card_of(race_id)):
        try:
            race = await act(race_id)
        except RefusedError:
            if ctx.reply.is_visit:  # it may have been refused because the card is out of date
                await ctx.posts.show(ctx.reply, card)
            raise
        await ctx.posts.show(ctx.reply, card)
    if race.status == "countdown":
        await _to_the_start(ctx, race)


@routes.on("race-refresh")
async def renew(ctx: Context, race_id: str, *, anew: bool = False) -> None:
    async with ctx.posts.lock(card_of(int(race_id))):
        await ctx.posts.show(ctx.reply, card_of(int(race_id)), anew=anew)


@routes.on("race-board")
async def from_the_card(ctx: Context, race_id: str) -> None:
    """On a visit, the click's token also keeps the card going for another 15 minutes."""
    race, clicked = await race_view(ctx.service, int(race_id)), ctx.interaction.message
    if ctx.reply.is_visit and race.address and clicked and clicked.id == race.address.message_id:
        await renew(ctx, race_id)
    await _open_board(ctx, race)


async def _to_the_start(ctx: Context, race: RaceView) -> None:
    """Whoever set the countdown off gets their board, and the others are called."""
    if called := race.to_call(ctx.player.id):
        options = Options(has_table=ctx.boards.has_table)
        async with ctx.in_public():
            await ctx.reply.send(start_call_page(race, called, options), private=False)
    await _open_board(ctx, race)


async def _open_board(ctx: Context, race: RaceView) -> None:
    placing = race.placing_of(ctx.player.id)
    if placing is None or ctx.player.id not in race.games:
        is_over = race.status == "over"
        raise RefusedError(Refusal.RACE_CLOSED if is_over else Refusal.TOO_LATE_TO_JOIN)
    await ctx.at_board(BoardId(race.games[ctx.player.id], placing.seat or 0), show)


@routes.on_game("refresh")
async def refresh(ctx: Context, game_id: int) -> None:
    await ctx.show(await ctx.view(game_id))
