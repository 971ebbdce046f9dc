"""`/remove-results`."""

import discord
from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context, player_of
from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Page
from render.text import standings as text
from render.text.language import N_, _
from solitaire.service.results import standings


@routes.command(
    "remove-results", N_("Remove a player's rating and standings in this server"), "admins"
)
@app_commands.describe(player=N_("Whose. For someone who has left, paste their user id"))
async def ask_to_remove(ctx: Context, player: discord.User) -> None:
    ctx.check_admin()
    yes = Button(_("Remove their results"), custom_id("remove-results", player.id), "red")
    page = Page().text(text.removal_question(player_of(player).name))
    await ctx.reply.send(page.buttons([yes, Button(_("Keep them"), "dismiss")]))


@routes.on("remove-results")
async def remove(ctx: Context, player_id: str) -> None:
    ctx.check_admin()
    await standings.remove_results(ctx.service, ctx.guild_id, int(player_id))
    await ctx.reply.update(Page().text(text.removed()))
