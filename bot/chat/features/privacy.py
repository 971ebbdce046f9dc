"""`/privacy`: see, download and delete one's own data."""

import asyncio
import gzip
import json
from typing import Any

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.features.records import need_files
from bot.chat.pages.page import Page, button
from bot.chat.router import route
from solitaire.service.players import privacy as own_data

_PLAIN_UP_TO = 4_000_000  # bytes; a larger copy is compressed
_KINDS = {
    "games": "Games, with their cards, moves, times, channel and your name",
    "attempts": "Ranked daily attempts",
    "tallies": "Totals for each game",
    "standings": "Places in daily standings",
    "members": "Servers where your name or rating is listed",
    "rivalries": "Head-to-head records",
    "players": "Saved settings",
    "schedules": "Daily posts that you set up",
}


@app_commands.command(description="See, download or delete what is stored about you")
@guarded
async def privacy(visit: Visit) -> None:
    counts = await own_data.summary(visit.service, visit.request.player.id)
    page = Page().text(
        "**What is stored under your Discord id**",
        *(f"- {label}: {counts[kind]:,}" for kind, label in _KINDS.items()),
        "-# I can't read what you write in channels, and store none of it.",
    )
    page.buttons([button("Download", "my-data"), button("Delete…", "erase-ask", "red")])
    await visit.reply.send(page)


@route("my-data")
async def download(visit: Visit) -> None:
    need_files(visit)
    copy = await own_data.copy_of(visit.service, visit.request.player.id)
    page = Page().text("Your data. Cards that are still being played for are left out.")
    await visit.reply.send(page.file(*await asyncio.to_thread(_pack, copy)))


def _pack(copy: dict[str, Any]) -> tuple[str, bytes]:
    data = json.dumps(copy, default=str, ensure_ascii=False).encode()
    if len(data) <= _PLAIN_UP_TO:
        return "my-data.json", data
    return "my-data.json.gz", gzip.compress(data)


@route("erase-ask")
async def ask_to_erase(visit: Visit) -> None:
    page = Page().text(
        "**Delete everything about you?** This can't be undone.",
        "Your games, results, streaks, ratings and settings go, in every server. Running matches "
        "are resigned. Opponents keep their results, against a “Deleted player”.",
    )
    page.buttons([button("Delete my data", "erase", "red"), button("Keep it", "dismiss")])
    await visit.reply.update(page)


@route("erase")
async def erase(visit: Visit) -> None:
    challenges = await own_data.erase(visit.service, visit.request.player.id)
    await visit.reply.update(Page().text("Your data is deleted."))
    for place in challenges:
        if place.message_id:
            await visit.bot.boards.delete(place.channel_id, place.message_id)


COMMANDS: Commands = (privacy,)
