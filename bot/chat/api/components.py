"""A page as the arguments of discord.py's `send` and `edit`."""

import io
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.pages.page import (
    Button,
    Colour,
    File,
    Item,
    Link,
    Menu,
    Page,
    PersonMenu,
    Picture,
    Row,
    Text,
)

_STYLES: dict[Colour, ButtonStyle] = {
    "blue": ButtonStyle.primary,
    "grey": ButtonStyle.secondary,
    "green": ButtonStyle.success,
    "red": ButtonStyle.danger,
}


def legible(text: str) -> str:
    """As emoji, the black suits vanish on a dark background. U+FE0E asks for the text's colour."""
    return text.replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")


def arguments(page: Page, *, edit: bool = False) -> dict[str, Any]:
    """An edit keeps neither attachments nor allowed mentions unless told."""
    alts = dict(item for item in page.items if isinstance(item, Picture) and page.content)
    files = [
        discord.File(io.BytesIO(data), name, description=alts.get(name))
        for name, data in page.files.items()
    ]
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(user_id) for user_id in page.pings]
    if page.role_pings:
        mentions.roles = [discord.Object(role_id) for role_id in page.role_pings]
    found: dict[str, Any] = {"allowed_mentions": mentions}
    if edit or files:
        found["attachments" if edit else "files"] = files
    if not page.items:
        return found | {"content": legible(page.content)}
    view: ui.View | ui.LayoutView
    # An edit can turn a plain message into Components V2, but never back.
    if page.content and not edit:
        view, found["content"] = ui.View(timeout=None), legible(page.content)
        for row in page.items:
            assert isinstance(row, Row | Picture)
            for control in row.controls if isinstance(row, Row) else ():
                view.add_item(_component(control))
    else:
        view = ui.LayoutView(timeout=None)
        for item in [Text(page.content)] * bool(page.content) + page.items:
            view.add_item(_component(item))
        if edit:
            found["content"] = None
    view.stop()  # discord.py does not remember a stopped view: clicks go by their id alone
    return found | {"view": view}


def _component(item: Item | Button | Link | Menu | PersonMenu) -> ui.Item[Any]:
    match item:
        case Button(label, custom_id, colour, enabled):
            style = _STYLES[colour]
            return ui.Button(
                label=legible(label), custom_id=custom_id, style=style, disabled=not enabled
            )
        case Row(controls):
            return ui.ActionRow(*map(_component, controls))
        case Text(content):
            return ui.TextDisplay(legible(content))
        case Picture(name, alt):
            picture = discord.MediaGalleryItem(f"attachment://{name}", description=alt)
            return ui.MediaGallery(picture)
        case File(name):
            return ui.File(f"attachment://{name}")
        case Link(label, url):
            return ui.Button(label=legible(label), url=url)
        case PersonMenu(custom_id, placeholder):
            return ui.UserSelect(custom_id=custom_id, placeholder=placeholder)
        case Menu(custom_id, placeholder, options, several):
            return ui.Select(
                custom_id=custom_id,
                placeholder=legible(placeholder),
                min_values=0 if several else 1,
                max_values=len(options) if several else 1,
                options=[
                    discord.SelectOption(
                        label=legible(label), value=value, description=description, default=chosen
                    )
                    for label, value, description, chosen in options
                ],
            )
