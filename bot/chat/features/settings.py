"""`/settings`."""

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Page, option
from bot.chat.router import route
from solitaire.service.errors import RefusedError
from solitaire.service.players.model import Preferences
from solitaire.service.players.preferences import preferences_of, set_preferences

# For each preference: its heading, and each entry's label and value. A phone shows 25 characters.
_MENUS: dict[str, tuple[str, dict[str, tuple[str, object]]]] = {
    "moving": (
        "Move with one tap, or by tapping a pile and then where it goes",
        {"moves": ("Move buttons", "moves"), "piles": ("Pile buttons", "piles")},
    ),
    "autoplay": (
        "Safe cards in solo games",
        {"on": ("Go home by themselves", True), "off": ("I send them home myself", False)},
    ),
    "end_turn": (
        "End my turn for me when I have no useful move",
        {
            "relaxed": ("In relaxed matches", "relaxed"),
            "always": ("In every match", "always"),
            "never": ("I end my turn myself", "never"),
        },
    ),
    "pings": (
        "Challenges and reminders",
        {"on": ("Ping me", True), "off": ("Never ping me", False)},
    ),
}
_LOOKS = {
    "four_colour": "Four-colour deck",
    "high_contrast": "High contrast",
    "light": "Light table",
    "text_only": "Text only (screen readers)",
}


def _page(preferences: Preferences) -> Page:
    page = Page().text("**Your settings**", "-# They hold in every server, from your next move on.")
    for name, (heading, entries) in _MENUS.items():
        options = [
            option(label, key, chosen=getattr(preferences, name) == value)
            for key, (label, value) in entries.items()
        ]
        page.text(heading).menu(custom_id("set", name), heading, options)
    looks = [
        option(label, name, chosen=getattr(preferences, name)) for name, label in _LOOKS.items()
    ]
    page.text("Colours, contrast, or a board in words")
    return page.menu("look", "Classic", looks, min_values=0, max_values=len(looks))


@app_commands.command(description="How you move, how the cards look, and when you are pinged")
@guarded
async def settings(visit: Visit) -> None:
    await visit.reply.send(_page(await preferences_of(visit.service, visit.request.player.id)))


@route("set")
async def choose(visit: Visit, name: str, key: str) -> None:
    _, entries = _MENUS[name]
    if key not in entries:
        raise RefusedError("That is not one of the choices")
    await _change(visit, {name: entries[key][1]})


@route("look")
async def choose_look(visit: Visit, *chosen: str) -> None:
    await _change(visit, {name: name in chosen for name in _LOOKS})


async def _change(visit: Visit, changes: dict[str, object]) -> None:
    preferences = await set_preferences(visit.service, visit.request.player.id, **changes)
    await visit.reply.update(_page(preferences))


COMMANDS: Commands = (settings,)
