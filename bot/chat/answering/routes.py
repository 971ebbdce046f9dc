"""The decorators by which a feature says what it handles. The router reads what they note."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from bot.chat.answering.context import Handler

H = TypeVar("H", bound=Handler)
Key = TypeVar("Key")
Audience = Literal["anyone", "members", "admins"]  # the last two, of a server that has the bot


class Slash(NamedTuple):
    name: str
    description: str
    audience: Audience


handlers: dict[str, Handler] = {}
actions: dict[str, Handler] = {}
commands: dict[Slash, Handler] = {}
user_menu: dict[str, Handler] = {}


def on(name: str) -> Callable[[H], H]:
    """For the custom id `NAME:ARGUMENT...`, a handler of (context, *arguments)."""
    return _noting(handlers, name)


def on_game(action: str) -> Callable[[H], H]:
    """For an action on a board or a prompt, a handler of (context, game id, *arguments)."""
    return _noting(actions, action)


def command(name: str, description: str, audience: Audience = "anyone") -> Callable[[H], H]:
    """For a slash command, a handler of (context, *options)."""
    return _noting(commands, Slash(name, description, audience))


def on_user(label: str) -> Callable[[H], H]:
    """For an entry in a user's menu, a handler of (context, user)."""
    return _noting(user_menu, label)


def _noting(table: dict[Key, Handler], key: Key) -> Callable[[H], H]:
    def note(handler: H) -> H:
        table[key] = handler
        return handler

    return note
