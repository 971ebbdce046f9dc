"""A message before it is sent, as plain data in Discord's own form.

Pages are made in a worker process, which is spared discord.py.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Item = dict[str, Any]
Colour = Literal["blue", "grey", "green", "red"]

MAX_COMPONENTS = 40
MAX_OPTIONS = 25
ROW = 5

_ACTION_ROW, _BUTTON, _MENU, _TEXT, _GALLERY, _FILE = 1, 2, 3, 10, 12, 13
_STYLES: dict[Colour, int] = {"blue": 1, "grey": 2, "green": 3, "red": 4}
_LINK_STYLE = 5


def legible(text: str) -> str:
    """As emoji, the black suits vanish on a dark background. U+FE0E asks for the text's colour."""
    return text.replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")


@dataclass
class Page:
    """Components V2 if it has items, and else plain text, which a notification can quote."""

    items: list[Item] = field(default_factory=list)
    content: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    pings: Sequence[int] = ()

    def text(self, *lines: str) -> "Page":
        self.items.append({"type": _TEXT, "content": legible("\n".join(filter(None, lines)))})
        return self

    def picture(self, name: str, data: bytes, alt: str) -> "Page":
        item = {"media": self._attach(name, data), "description": alt}
        self.items.append({"type": _GALLERY, "items": [item]})
        return self

    def file(self, name: str, data: bytes) -> "Page":
        self.items.append({"type": _FILE, "file": self._attach(name, data)})
        return self

    def buttons(self, buttons: Iterable[Item]) -> "Page":
        buttons = list(buttons)
        self.items += (_row(buttons[i : i + ROW]) for i in range(0, len(buttons), ROW))
        return self

    def menu(self, custom_id: str, placeholder: str, options: list[Item], **limits: int) -> "Page":
        menu = {"type": _MENU, "custom_id": custom_id, "placeholder": legible(placeholder)}
        self.items.append(_row([menu | {"options": options, **limits}]))
        return self

    @property
    def size(self) -> int:
        """In components, as Discord counts them."""
        return sum(1 + len(item.get("components", ())) for item in self.items)

    def _attach(self, name: str, data: bytes) -> Item:
        self.files[name] = data
        return {"url": f"attachment://{name}"}


def button(label: str, custom_id: str, colour: Colour = "grey", *, enabled: bool = True) -> Item:
    return _button(label, _STYLES[colour]) | {"custom_id": custom_id, "disabled": not enabled}


def link(label: str, url: str) -> Item:
    return _button(label, _LINK_STYLE) | {"url": url}


def option(label: str, value: str, description: str = "", *, chosen: bool = False) -> Item:
    entry = {"label": legible(label), "value": value, "default": chosen}
    return entry | {"description": description} if description else entry


def _button(label: str, style: int) -> Item:
    return {"type": _BUTTON, "style": style, "label": legible(label)}


def _row(components: list[Item]) -> Item:
    return {"type": _ACTION_ROW, "components": components}
