"""A message before it is sent, as plain data: a board is made in a worker, without discord.py."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from solitaire.service.addresses import Address

Colour = Literal["blue", "grey", "green", "red"]

MAX_COMPONENTS = 40
MAX_OPTIONS = 25
ROW = 5


class Text(NamedTuple):
    content: str


class Picture(NamedTuple):
    name: str
    alt: str


class File(NamedTuple):
    name: str


class Button(NamedTuple):
    label: str
    custom_id: str
    colour: Colour = "grey"
    enabled: bool = True


class Link(NamedTuple):
    label: str
    url: str


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    custom_id: str
    placeholder: str
    options: Sequence[Option]
    several: bool = False  # any number may be chosen, or none


class PersonMenu(NamedTuple):
    """Discord fills it with the people who are there."""

    custom_id: str
    placeholder: str


class Row(NamedTuple):
    controls: Sequence[Button | Link | Menu | PersonMenu]


Item = Text | Picture | File | Row


@dataclass
class Page:
    """Components V2, unless it has `content`: text that a notification can quote and a phone
    can copy, above pictures and rows.
    """

    items: list[Item] = field(default_factory=list)
    content: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()

    def text(self, *lines: str) -> "Page":
        if content := "\n".join(filter(None, lines)):
            self.items.append(Text(content))
        return self

    def picture(self, name: str, data: bytes, alt: str) -> "Page":
        self.files[name] = data
        self.items.append(Picture(name, alt))
        return self

    def file(self, name: str, data: bytes) -> "Page":
        self.files[name] = data
        self.items.append(File(name))
        return self

    def buttons(self, buttons: Iterable[Button | Link]) -> "Page":
        buttons = list(buttons)
        self.items += (Row(buttons[i : i + ROW]) for i in range(0, len(buttons), ROW))
        return self

    def menu(
        self, custom_id: str, placeholder: str, options: Sequence[Option], *, several: bool = False
    ) -> "Page":
        self.items.append(Row([Menu(custom_id, placeholder, options, several)]))
        return self

    @property
    def words(self) -> list[str]:
        """Its texts and custom ids, by which its message can be told from others."""
        words = [self.content]
        for item in self.items:
            if isinstance(item, Text):
                words.append(item.content)
            elif isinstance(item, Row):
                words += (one.custom_id for one in item.controls if not isinstance(one, Link))
        return words

    @property
    def size(self) -> int:
        """In components, as Discord counts them."""
        return sum(1 + len(item.controls) if isinstance(item, Row) else 1 for item in self.items)


def jump_url(address: Address) -> str:
    parts = (address.discords_id or "@me", address.channel_id, address.message_id)
    return "https://discord.com/channels/" + "/".join(str(part) for part in parts if part)
