"""A message before it is sent, and the parts that it is made of."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ButtonStyle, ui

Item = ui.Item[Any]

MAX_COMPONENTS = 40
MAX_OPTIONS = 25
ROW = 5

# As emoji, the black suits vanish on a dark background. U+FE0E asks for the text's own colour.
_LEGIBLE = str.maketrans({suit: f"{suit}\ufe0e" for suit in "♠♣"})


def legible(text: str) -> str:
    return text.translate(_LEGIBLE)


@dataclass
class Page:
    """Components V2 if it has items, and else plain text, which a notification can quote."""

    items: list[Item] = field(default_factory=list)
    content: str | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    pings: Sequence[int] = ()

    def text(self, *lines: str) -> "Page":
        self.items.append(ui.TextDisplay(legible("\n".join(filter(None, lines)))))
        return self

    def picture(self, name: str, data: bytes, alt: str) -> "Page":
        self.files[name] = data
        item = discord.MediaGalleryItem(f"attachment://{name}", description=alt)
        self.items.append(ui.MediaGallery(item))
        return self

    def file(self, name: str, data: bytes) -> "Page":
        self.files[name] = data
        self.items.append(ui.File(f"attachment://{name}"))
        return self

    def buttons(self, buttons: Iterable[Item]) -> "Page":
        buttons = list(buttons)
        self.items += (ui.ActionRow(*buttons[i : i + ROW]) for i in range(0, len(buttons), ROW))
        return self

    def menu(
        self, custom_id: str, placeholder: str, options: list[discord.SelectOption], **limits: Any
    ) -> "Page":
        for option in options:
            option.label = legible(option.label)
        menu: Item = ui.Select(
            custom_id=custom_id, placeholder=legible(placeholder), options=options, **limits
        )
        self.items.append(ui.ActionRow(menu))
        return self

    @property
    def size(self) -> int:
        """In components, as Discord counts them."""
        return sum(1 + len(getattr(item, "children", ())) for item in self.items)

    def arguments(self, *, edit: bool = False) -> dict[str, Any]:
        """For discord.py. An edit keeps neither attachments nor allowed mentions unless told."""
        files = [discord.File(io.BytesIO(data), name) for name, data in self.files.items()]
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user_id) for user_id in self.pings]
        arguments: dict[str, Any] = {"allowed_mentions": mentions}
        if edit or files:
            arguments["attachments" if edit else "files"] = files
        if not self.items:
            return arguments | {"content": legible(self.content or "")}
        view = ui.LayoutView(timeout=None)
        for item in self.items:
            view.add_item(item)
        # discord.py does not remember a stopped view. Clicks go by their id alone: see `routes`.
        view.stop()
        return arguments | {"view": view}


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Item:
    return ui.Button(label=legible(label), custom_id=custom_id, style=style, disabled=not enabled)


def link(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)
