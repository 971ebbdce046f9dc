"""Custom ids. Old messages keep theirs for ever, so a form that was released must stay readable.

    g:GAME:VERSION:ACTION[:ARGUMENT...]   on a game's own message
    a:GAME:VERSION:ACTION[:ARGUMENT...]   on a prompt: a private question about a game
    NAME[:ARGUMENT...]                  on anything else

GAME is its id, and on the board of a later seat of a simultaneous game `ID.SEAT`.
An empty VERSION fits any. A menu's values and a box's text are further arguments.
"""

from datetime import date

from solitaire.service.games.views import GameView

BOARD, PROMPT = "g", "a"


def custom_id(*parts: object) -> str:
    return ":".join(map(str, parts))


def _board(view: GameView) -> str:
    game_id, seat = view.board
    return f"{game_id}.{seat}" if seat else str(game_id)


def on_board(view: GameView, action: str, *arguments: object) -> str:
    return custom_id(BOARD, _board(view), view.version, action, *arguments)


def on_prompt(view: GameView, action: str, *arguments: object, any_version: bool = True) -> str:
    return custom_id(PROMPT, _board(view), "" if any_version else view.version, action, *arguments)


def play_daily(key: str, day: date | None) -> str:
    return custom_id("daily", key, day)
