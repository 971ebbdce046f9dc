"""Letting `/board` fetch a match from a place where it can't be played any more."""

import asyncio

from bot.chat.answering.context import Context
from bot.chat.posting.reach import is_stranded
from solitaire.service.games.queries import Listed


async def count_as_here(
    ctx: Context, here: list[Listed], elsewhere: list[Listed]
) -> tuple[list[Listed], list[Listed]]:
    """The two lists, with each stranded match in the first. It moves when it is shown."""

    async def placed(one: Listed) -> Listed:
        if one.address and await is_stranded(ctx.interaction, one.view, one.address):
            return one._replace(address=ctx.reply.address)
        return one

    games = here + await asyncio.gather(*map(placed, elsewhere))
    return (
        [one for one in games if one.is_in(ctx.channel_id)],
        [one for one in games if not one.is_in(ctx.channel_id)],
    )
