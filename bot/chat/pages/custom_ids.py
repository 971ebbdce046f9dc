"""Custom ids. Old messages keep theirs for ever, so a form that was released must stay readable.

    g:GAME:VERSION:DEED[:ARGUMENT...]   on a game's own message
    a:GAME:VERSION:DEED[:ARGUMENT...]   on an aside: a private question about a game
    NAME[:ARGUMENT...]                  on anything else

An empty VERSION fits any. A menu's values and a box's text are further arguments.
"""

from datetime import date

from solitaire.service.games.model import Game

BOARD, ASIDE = "g", "a"


def custom_id(*parts: object) -> str:
    return ":".join(map(str, parts))


def on_board(game: Game, deed: str, *arguments: object) -> str:
    return custom_id(BOARD, game.id, game.version, deed, *arguments)


def on_aside(game: Game, deed: str, *arguments: object, any_version: bool = True) -> str:
    return custom_id(ASIDE, game.id, "" if any_version else game.version, deed, *arguments)


def play_daily(key: str, day: date | None) -> str:
    return custom_id("daily", key, day)


def watch_replay(game: Game) -> str:
    return custom_id("replay", game.id)
