"""Getting tournaments under way through the service alone, and playing their rounds."""

from solitaire.rules.moves import DRAW
from solitaire.service.games.commands import Play, Resign
from solitaire.service.games.execute import execute
from solitaire.service.players.model import Player
from solitaire.service.players.preferences import set_preferences
from solitaire.service.tournaments import course, entering, keeping, organising
from solitaire.service.tournaments.model import Terms
from solitaire.service.tournaments.standings import standings
from tests.support.service import request

CROWD = [Player(number, f"Player {number}") for number in range(201, 265)]


def boss(tournament):
    return organising.Organiser(tournament.caller.id)


async def entered(service, players, appointment=None, **terms):
    tournament = await entering.call(service, request(players[0]), Terms(**terms), appointment)
    for player in players:  # the deals are random, so no turn may end by itself
        await set_preferences(service, player.id, end_turn="never")
    for player in players[1:]:
        tournament = await entering.join(service, player, tournament.id)
    return tournament


async def woken(service, tournament):
    await course.wake(service, tournament.id)
    return await keeping.get(service, tournament.id)


async def next_round(service, tournament):
    await organising.start(service, boss(tournament), tournament.id)
    return await woken(service, tournament)


async def both_draw(service, game_id):
    for _ in range(2):
        await execute(service, (await service.game(game_id)).on_turn, game_id, Play((DRAW,)))


async def lower_ids_win(service, tournament):
    """Every match that is under way."""
    for fixture in tournament.under_way:
        await execute(service, max(tournament.players_of(fixture)), fixture.id, Resign())


def points_of(tournament):
    return {row.player.id: row.points for row in standings(tournament)}
