"""The least that a bot can do for a move: answer with a ready picture and twelve buttons.

It is the floor for latency benchmarks, and what the loopback Discord is tested with.
"""

import io
import os
import random

import discord
from discord import app_commands, ui

from bot.host.logs import configure_logging
from bot.host.settings import load_settings

PICTURE = random.Random(0).randbytes(45_000)


class Step(ui.DynamicItem[ui.Button], template=r"step:(?P<moves>\d+):\d+"):
    def __init__(self, moves, index=0):
        label = f"Move {index}" if index else "Draw"
        super().__init__(ui.Button(label=label, custom_id=f"step:{moves}:{index}"))
        self.moves = moves

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match["moves"]))

    async def callback(self, interaction):
        await interaction.response.edit_message(view=board(self.moves + 1), attachments=[picture()])


def picture():
    return discord.File(io.BytesIO(PICTURE), "board.png")


def board(moves=0):
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.TextDisplay(f"{moves} moves, process {os.getpid()}"))
    item = discord.MediaGalleryItem("attachment://board.png", description="The board")
    view.add_item(ui.MediaGallery(item))
    for first in (0, 4, 8):
        view.add_item(ui.ActionRow(*(Step(moves, first + index) for index in range(4))))
    view.stop()  # or discord.py keeps it in memory
    return view


@app_commands.command(description="Show a board")
async def play(interaction, game: str = "double", private: bool = False):
    await interaction.response.send_message(view=board(), file=picture(), ephemeral=private)


def main(args, commands=()):
    settings = load_settings()
    configure_logging(settings)
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True),
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids and list(settings.shard_ids),
    )
    client.add_dynamic_items(Step)
    tree = app_commands.CommandTree(client)
    for command in (play, *commands):
        tree.add_command(command)
    client.setup_hook = tree.sync
    client.run(settings.discord_token.get_secret_value(), log_handler=None)
