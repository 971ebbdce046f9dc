"""Stopping a solo game's time while its player looks elsewhere."""

from solitaire.service.context import Service
from solitaire.service.games.change import change_game
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change
from solitaire.service.games.views import GameView, view_for


async def switch_time(service: Service, player_id: int, game_id: int, *, runs: bool) -> GameView:
    """It makes no command stale. A game whose time can't be stopped stays as it is."""

    async def decide(change: Change) -> None:
        game = change.game
        game.own_seat(player_id)
        is_switched = game.status == "running" and kind_of(game).switch_time(change.now, runs=runs)
        change.effect = "quiet" if is_switched else "none"

    return view_for((await change_game(service, game_id, decide)).game, player_id, service.now())
