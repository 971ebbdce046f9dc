"""Getting races under way, in chat or through the service alone."""

from solitaire.rules.play import play_all
from solitaire.rules.shortcuts import finish
from solitaire.service.games.commands import Play
from solitaire.service.games.execute import execute
from solitaire.service.players.model import Player, Request
from solitaire.service.races import course, entering
from solitaire.service.races.model import Terms
from solitaire.service.races.views import race_view
from solitaire.solver.search.solving import solve
from tests.support.dailies import catch_up, typed
from tests.support.service import request


async def called(caller, *others, **options):
    """The card."""
    card = await caller.slash("race", **options)
    for person in others:
        await person.tap(card, "Join")
    return card


async def started(card, caller, *others):
    """Each one's board, dealt. A board's `who` is its player."""
    boards = [await caller.tap(card, "Start")]
    boards += [await person.tap(card, "My board") for person in others]
    for board, person in zip(boards, (caller, *others), strict=True):
        board.who = person
    await caller.club.wait(course.COUNTDOWN)
    return boards


async def clear(board):
    """Play a winning line, and type its last move."""
    game = await board.who.club.game(board)
    await board.who.prefer("I send them home myself")
    position, line = game.position, []
    for move in solve(position, nodes=20_000).moves:
        if finish(position):
            break
        position = play_all(position, [move])
        line.append(move)
    await execute(board.who.club.service, game.players[0], game.id, Play(tuple(line[:-1])))
    await catch_up(board.who, board)
    await board.who.type_in(board, typed(line[-1]))
    assert (await board.who.club.game(board)).position.result


async def race_of(service, players, style="simultaneous", computers=(), *, deal=True):
    """Dealt without a countdown, in a channel of its own."""
    asked = request(players[0])
    asked = Request(asked.id, asked.player, asked.guild_id, asked.id)
    race = await entering.call(service, asked, Terms(style), computers)
    for player in players[1:]:
        race = await entering.join(service, player, race.id)
    if race.status == "open":
        race = await entering.start(service, players[0].id, race.id)
    if deal:
        await skip_countdown(service, race.id)
    return await race_view(service, race.id)


async def skip_countdown(service, race_id):
    async with course.changing(service, race_id) as held:
        held.race.particulars.clock.starts_at = held.now
    await course.wake(service, race_id)


async def resign(board):
    """The message that takes the board's place."""
    return await board.who.tap(await board.who.tap(board, "Resign"), "Resign")


FIELD = [Player(number, f"Racer {number}") for number in range(101, 126)]
