"""`/settings`."""

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api.errors import NoticeError
from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import MAX_OPTIONS, Option, Page
from render.text import account
from render.text.language import N_, _, languages, speaking
from render.text.notices import Notice
from solitaire.service.players.model import Preferences
from solitaire.service.players.preferences import preferences_of, set_preferences

_AS_DISCORD = "auto"
_SWITCH = {"on": True, "off": False}  # any other choice is its own value


def _page(preferences: Preferences) -> Page:
    page = Page().text(*account.settings_heading())
    spoken = {_AS_DISCORD: _("As in Discord"), **languages()}
    options = [
        Option(name, code, chosen=code == (preferences.language or _AS_DISCORD))
        for code, name in spoken.items()
    ]
    page.text(f"🌐 {_('Language')}").menu("language", _("Language"), options[:MAX_OPTIONS])
    for name, (heading, choices) in account.SETTINGS.items():
        options = [
            Option(_(label), key, chosen=getattr(preferences, name) == _SWITCH.get(key, key))
            for key, label in choices.items()
        ]
        page.text(_(heading)).menu(custom_id("set", name), _(heading), options)
    looks = [
        Option(_(label), name, chosen=getattr(preferences, name))
        for name, label in account.LOOKS.items()
    ]
    return page.text(account.looks_heading()).menu("look", _("Classic"), looks, several=True)


@routes.command(
    "settings", N_("Your language, how you move, how the cards look, and when you are pinged")
)
async def settings(ctx: Context) -> None:
    await ctx.reply.send(_page(await preferences_of(ctx.service, ctx.player.id)))


@routes.on("set")
async def choose(ctx: Context, name: str, key: str) -> None:
    if key not in account.SETTINGS[name][1]:
        raise NoticeError(Notice.UNKNOWN_CHOICE.text())
    await _change(ctx, {name: _SWITCH.get(key, key)})


@routes.on("look")
async def choose_look(ctx: Context, *chosen: str) -> None:
    await _change(ctx, {name: name in chosen for name in account.LOOKS})


@routes.on("language")
async def choose_language(ctx: Context, code: str) -> None:
    if code not in (_AS_DISCORD, *languages()):
        raise NoticeError(Notice.UNKNOWN_CHOICE.text())
    language = "" if code == _AS_DISCORD else code
    preferences = await set_preferences(ctx.service, ctx.player.id, language=language)
    ctx.languages.changed(player_id=ctx.player.id)
    with speaking(await ctx.languages.of_tap(ctx.interaction)):
        await ctx.reply.update(_page(preferences))


async def _change(ctx: Context, changes: dict[str, object]) -> None:
    await ctx.reply.update(_page(await set_preferences(ctx.service, ctx.player.id, **changes)))
