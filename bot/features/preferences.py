"""`/settings`."""

from discord import SelectOption, app_commands

from bot.guard import Commands, guarded
from bot.pages.ids import custom_id
from bot.pages.page import Page
from bot.routes import route
from bot.visit import Visit
from solitaire.service.errors import RefusedError
from solitaire.service.people import Preferences
from solitaire.service.privacy import preferences_of, set_preferences

# For each preference: what its entries are called, and the value behind each.
_MENUS: dict[str, dict[str, tuple[str, object]]] = {
    "moving": {
        "moves": ("Move buttons: one tap for each useful move", "moves"),
        "piles": ("Pile buttons: tap a pile, then where it goes", "piles"),
    },
    "autoplay": {
        "on": ("Solo: safe cards go home by themselves", True),
        "off": ("Solo: I send cards home myself", False),
    },
    "end_turn": {
        "relaxed": ("No useful move: end my turn in relaxed matches", "relaxed"),
        "always": ("No useful move: end my turn in every match", "always"),
        "never": ("No useful move: I end my turn myself", "never"),
    },
    "pings": {"on": ("Ping me when I'm needed", True), "off": ("Never ping me", False)},
}
_LOOKS = {
    "four_colour": "Four-colour deck",
    "high_contrast": "High contrast",
    "light": "Light table",
    "text_only": "Text-only board, for screen readers",
}


def _page(preferences: Preferences) -> Page:
    page = Page().text("**Your settings**", "-# They hold in every server, from your next move on.")
    for name, entries in _MENUS.items():
        options = [
            SelectOption(label=label, value=key, default=getattr(preferences, name) == value)
            for key, (label, value) in entries.items()
        ]
        page.menu(custom_id("set", name), "Choose", options)
    looks = [
        SelectOption(label=label, value=name, default=getattr(preferences, name))
        for name, label in _LOOKS.items()
    ]
    return page.menu(
        "look", "Look: colours, contrast, text only", looks, min_values=0, max_values=len(looks)
    )


@app_commands.command(description="How you move, how the cards look, and when you are pinged")
@guarded
async def settings(visit: Visit) -> None:
    await visit.reply.send(_page(await preferences_of(visit.service, visit.request.player.id)))


@route("set")
async def choose(visit: Visit, name: str, key: str) -> None:
    if key not in _MENUS.get(name, ()):
        raise RefusedError("That is not one of the choices")
    await _change(visit, {name: _MENUS[name][key][1]})


@route("look")
async def choose_look(visit: Visit, *chosen: str) -> None:
    await _change(visit, {name: name in chosen for name in _LOOKS})


async def _change(visit: Visit, changes: dict[str, object]) -> None:
    preferences = await set_preferences(visit.service, visit.request.player.id, **changes)
    await visit.reply.update(_page(preferences))


COMMANDS: Commands = (settings,)
