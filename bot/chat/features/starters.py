"""The buttons of the hello and of `/help` that ask something before they start."""

from typing import Any, cast, get_args

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.features import challenge
from bot.chat.features.setup import set_up
from bot.chat.pages.help import opponents_page, set_up_page
from bot.names import stored_name
from render.text.notices import Notice
from solitaire.service.players.model import ANYONE, Player
from solitaire.service.servers.settings import is_set_up
from solitaire.solver.players.opponent import Level


@routes.on("begin-challenge")
async def ask_whom(ctx: Context) -> None:
    await ctx.reply.send(opponents_page(has_company=not ctx.reply.address.is_direct))


@routes.on("challenge-person")
async def challenge_person(ctx: Context, user_id: str) -> None:
    resolved = cast(dict[str, Any], ctx.interaction.data)["resolved"]
    user, member = resolved["users"][user_id], resolved.get("members", {}).get(user_id, {})
    shown_as = member.get("nick") or user.get("global_name") or user["username"]
    person = Player(int(user_id), stored_name(shown_as, user["username"]))
    ctx.reply.source = "prompt"
    await challenge.invite(ctx, challenge.as_guest(ctx, person, is_bot=bool(user.get("bot"))))


@routes.on("challenge-anyone")
async def challenge_anyone(ctx: Context) -> None:
    ctx.reply.source = "prompt"
    await challenge.invite(ctx, Player(ANYONE))


@routes.on("challenge-computer")
async def challenge_computer(ctx: Context, level: str) -> None:
    if level not in get_args(Level):
        raise NoticeError(Notice.UNKNOWN_CHOICE.text())
    ctx.reply.source = "prompt"
    await challenge.challenge(ctx, level=cast(Level, level))


@routes.on("begin-setup")
async def ask_to_set_up(ctx: Context) -> None:
    """Once a server is set up, this shows its settings."""
    ctx.check_admin()
    if await is_set_up(ctx.service, ctx.guild_id):
        await set_up(ctx)
    else:
        await ctx.reply.send(set_up_page())
