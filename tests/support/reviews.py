"""A game that is thrown away by one move, which the solver proves at once, and a poor match."""

from solitaire.rules.legality import card_moves
from solitaire.rules.mechanics import is_progress
from solitaire.rules.moves import DRAW, parse_line
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service.games.commands import Play, Resign
from solitaire.service.games.execute import execute
from solitaire.service.players.preferences import set_preferences
from solitaire.service.solo.start import start_solo
from tests.support.service import request

DEAL = 8  # of Klondike, played with no card going home by itself
SOUND = (
    "4-f 1-f 5-6 2-5 d d d d d d d d w-f d w-4 d d w-2 4-2/2 d d d d w-2 3-2 3-6 d d w-f d d d "
    "w-f d w-f d w-f d w-2"
)
BLUNDER = "5-2/2"  # the 17th card move


async def thrown_away(service, player):
    """Returns the game's id."""
    await set_preferences(service, player.id, autoplay=False)
    klondike = SOLO_VARIANTS["klondike"]
    view = await start_solo(service, request(player), klondike, DEAL, private=True)
    for command in (Play(parse_line(SOUND)), Play(parse_line(f"{BLUNDER} d")), Resign()):
        await execute(service, player, view.id, command)
    return view.id


async def play_greedily(service, game_id, actions):
    """Whoever is on turn in a match makes the first move that is progress, or draws."""
    for _ in range(actions):
        game = await service.game(game_id)
        gains = [one for one in card_moves(game.position) if is_progress(game.position, one)]
        await execute(service, game.on_turn, game_id, Play((*gains, DRAW)[:1]))
