"""`/play`, and the buttons that deal another solo game."""

from discord import app_commands

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.pages.page import jump_url
from bot.chat.pages.prompts import question_page
from render.text.language import N_
from render.text.notices import Notice
from solitaire.rules.deals import parse_deal_number
from solitaire.rules.variants import SOLO_VARIANTS, Variant
from solitaire.service.games.commands import Resign
from solitaire.service.games.queries import just_dealt
from solitaire.service.games.views import GameView
from solitaire.service.servers.settings import settings_of
from solitaire.service.solo.start import start_solo
from solitaire.solver.advice.dealer import Grade


def named_choices(*names: str) -> list[app_commands.Choice[str]]:
    """Those of a `Literal`, spelt out so that they can be marked for translation."""
    return [app_commands.Choice(name=name, value=name) for name in names]


def game_choices(*variants: Variant) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=variant.name, value=variant.key) for variant in variants]


# Translators: The choices of how hard a deal is.
_GRADES = named_choices(N_("easy"), N_("medium"), N_("hard"))


@routes.command("play", N_("Play a solo game"))
@app_commands.describe(
    game=N_("Which game (default: Solo Double Solitaire)"),
    deal=N_("A deal number, to play the same cards as someone else"),
    difficulty=N_("A winnable deal of this grade (default: of any)"),
    private=N_("Only you see the board (default: as this server has chosen)"),
)
@app_commands.choices(game=game_choices(*SOLO_VARIANTS.values()), difficulty=_GRADES)
async def play(
    ctx: Context,
    game: str = "double",
    deal: str | None = None,
    private: bool | None = None,
    difficulty: Grade | None = None,
) -> None:
    if private is None:
        private = (await settings_of(ctx.service, ctx.guild_id)).private
    number = None if deal is None else parse_deal_number(deal)
    variant, grade = SOLO_VARIANTS[game], difficulty or ""
    await ctx.show_new(
        start_solo(ctx.service, ctx.request, variant, number, private=private, grade=grade)
    )


async def _deal_another(ctx: Context, old: GameView) -> None:
    private, grade = old.private, old.kind.grade
    await ctx.show_new(
        start_solo(ctx.service, ctx.request, old.variant, None, private=private, grade=grade)
    )


@routes.on_game("again")
async def play_again(ctx: Context, game_id: int) -> None:
    """Anyone who sees a result may start the same kind of game from it."""
    old = await ctx.view(game_id)
    if (twin := await just_dealt(ctx.service, ctx.request, old)) and twin.address:
        await ctx.reply.say(Notice.NEW_GAME_IS_HERE.text(link=jump_url(twin.address)))
    else:
        await _deal_another(ctx, old)


@routes.on_game("redeal")
async def give_up_and_deal(ctx: Context, game_id: int) -> None:
    if ctx.reply.source == "board":
        await ctx.reply.send(question_page(await ctx.view_to_act(game_id), "redeal"))
        return
    old = await ctx.execute(game_id, Resign())
    await ctx.show(old)
    await _deal_another(ctx, old)
