"""`/privacy`: see, download and delete one's own data, and sign out of the table."""

import asyncio
import gzip
import json
from typing import Any

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api import channels
from bot.chat.features.records import need_files
from bot.chat.pages.help import policy_buttons
from bot.chat.pages.page import Button, Page
from render.text import account, entrance
from render.text.language import N_, _
from solitaire.service.players import privacy as own_data
from solitaire.service.players import sign_ins

_PLAIN_UP_TO = 4_000_000  # bytes; a larger copy is compressed


@routes.command("privacy", N_("See, download or delete what is stored about you"))
async def privacy(ctx: Context) -> None:
    ctx.leaves_no_trace = True
    counts = await own_data.summary(ctx.service, ctx.player.id)
    page = Page().text(*account.stored(counts))
    page.buttons([Button(_("Download"), "my-data"), Button(_("Delete…"), "erase-ask", "red")])
    if counts["sign_ins"]:
        # Translators: A button: end all sign-ins at the live table. About 25 letters.
        page.buttons([Button(_("Sign out everywhere"), "sign-out")])
    await ctx.reply.send(page.buttons(policy_buttons(ctx.interaction.client.policy_links)))


@routes.on("sign-out")
async def sign_out(ctx: Context) -> None:
    ctx.leaves_no_trace = True
    await sign_ins.sign_out_everywhere(ctx.service, ctx.player.id)
    await ctx.reply.update(Page().text(entrance.signed_out_everywhere()))


@routes.on("my-data")
async def download(ctx: Context) -> None:
    ctx.leaves_no_trace = True
    need_files(ctx)
    name, data = await asyncio.to_thread(_pack, await own_data.copy_of(ctx.service, ctx.player.id))
    await ctx.reply.send(Page().text(account.copy_note()).file(name, data))


def _pack(copy: dict[str, Any]) -> tuple[str, bytes]:
    data = json.dumps(copy, default=str, ensure_ascii=False).encode()
    if len(data) <= _PLAIN_UP_TO:
        return "my-data.json", data
    return "my-data.json.gz", gzip.compress(data)


@routes.on("erase-ask")
async def ask_to_erase(ctx: Context) -> None:
    ctx.leaves_no_trace = True
    page = Page().text(*account.erase_question())
    page.buttons([Button(_("Delete my data"), "erase", "red"), Button(_("Keep it"), "dismiss")])
    await ctx.reply.update(page)


@routes.on("erase")
async def erase(ctx: Context) -> None:
    ctx.leaves_no_trace = True
    messages = await own_data.erase(ctx.service, ctx.player.id)
    ctx.languages.changed(player_id=ctx.player.id)
    await ctx.reply.update(Page().text(account.erased()))
    for address in messages:
        await channels.remove(ctx.interaction.client, address)
