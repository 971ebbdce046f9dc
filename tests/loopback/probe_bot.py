"""The floor bot with commands that use the other routes and report what came of it."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import discord
from discord import app_commands, ui

from tests.loopback import floor_bot
from tests.loopback.floor_bot import board, picture


@app_commands.command(description="Try a route, and say which error it gave")
async def attempt(interaction, action: str, channel: str, message: str = "0"):
    await interaction.response.defer(ephemeral=True)
    place = interaction.client.get_partial_messageable(int(channel), guild_id=interaction.guild_id)
    target = place.get_partial_message(int(message))
    actions = {
        "send": lambda: place.send(view=board(), file=picture()),
        "edit": lambda: target.edit(view=board(7), attachments=[picture()]),
        "delete": target.delete,
        "thread": lambda: target.create_thread(name="Today"),
        "dm": lambda: interaction.user.send("Your turn"),
        "fetch": lambda: interaction.client.fetch_channel(int(channel)),
    }
    try:
        await actions[action]()
        outcome = "done"
    except discord.HTTPException as error:
        outcome = f"{error.status} {error.code}"
    await interaction.followup.send(outcome)


@app_commands.command(description="Use the interaction's own webhook")
async def chatter(interaction, opponent: discord.Member, place: discord.TextChannel):
    await interaction.response.send_message("first")
    await interaction.edit_original_response(content=f"{opponent.display_name} in {place.name}")
    await (await interaction.followup.send("second", wait=True)).delete()
    await interaction.followup.send("x" * 2001, ephemeral=True)


class Question(ui.Modal, title="Your move"):
    moves = ui.Label(text="Moves", component=ui.TextInput())

    async def on_submit(self, interaction):
        select = ui.Select(custom_id="pick", options=[discord.SelectOption(label="one")])

        async def picked(interaction):
            await interaction.response.defer()
            await interaction.edit_original_response(content=select.values[0])

        select.callback = picked
        view = ui.View().add_item(select)
        await interaction.response.send_message(self.moves.component.value, view=view)


@app_commands.command(description="Open a modal")
async def ask(interaction, about: str = ""):
    await interaction.response.send_modal(Question())


@ask.autocomplete("about")
async def complete(interaction, current: str):
    return [app_commands.Choice(name=current.upper(), value=current)]


@app_commands.command(description="Say whether a worker process has imported discord.py")
async def worker(interaction):
    await interaction.response.defer()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        heavy = pool.submit(eval, "'discord' in __import__('sys').modules").result()
    await interaction.followup.send(str(heavy))


def main(args):
    floor_bot.main(args, (attempt, chatter, ask, worker))
