import asyncio
import gc
import sqlite3

import pytest

from solitaire.rules.moves import DRAW, parse_line
from solitaire.rules.variants import VARIANTS
from solitaire.service.errors import ConflictError, StaleError
from solitaire.service.games import commands
from solitaire.service.games.commands import Play, PlayTyped
from solitaire.service.games.execute import execute
from solitaire.service.games.model import Change
from solitaire.service.games.views import view
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import COMPUTER, Player, Request
from solitaire.service.solo.start import start_solo
from tests.support.arranging import arrange
from tests.support.refusals import refused
from tests.support.service import ANN, BEN, CAT, draw, match, request
from tests.support.tables import table

OPEN = "1: (KS) 8H | 2: (KD) 9S | 3: (KC) AH | 4: 7C | stock: 2C 4S 9D"


async def solo(service, board=OPEN):
    game = await start_solo(service, request(ANN), VARIANTS["klondike"], 1, private=False)
    await arrange(service, game.id, table("klondike", board))
    return await view(service, ANN.id, game.id)


async def test_of_two_changes_to_one_game_that_share_a_commit_one_is_turned_away(service):
    game_id = (await match(service)).id
    changes = [Change(await service.game(game_id), service.now()) for _ in range(2)]
    for seat, change in enumerate(changes):
        change.game.details.counting, change.game.revision = [seat], change.game.revision + 1
    saves = await asyncio.gather(*map(service.store.save, changes), return_exceptions=True)
    assert [type(one) for one in saves] == [type(None), ConflictError]
    assert (await service.game(game_id)).details.counting == [0]


async def test_a_game_needs_no_chat(service):
    game = await start_solo(service, Request(7, ANN), VARIANTS["klondike"], 1, private=True)
    hinted = await execute(service, ANN, game.id, commands.Hint())
    moved = await execute(service, ANN, game.id, commands.FollowHint())
    undone = await execute(service, ANN, game.id, commands.Undo())
    assert hinted.hint.verdict == "won" and moved.position != game.position == undone.position


async def test_any_text_will_do_as_a_commands_id_and_serves_once(service):
    game, command_id = await solo(service), "table/7c9e6679-7425"
    await draw(service, game, command_id, version=False)
    with pytest.raises(StaleError):
        await draw(service, game, command_id, version=False)
    assert (await view(service, None, game.id)).version == game.version + 1


async def test_a_command_from_an_older_view_changes_nothing(service):
    game = await solo(service)
    newer = await draw(service, game)
    with pytest.raises(StaleError):
        await draw(service, game)
    assert await view(service, ANN.id, game.id) == newer


@pytest.mark.parametrize(
    ("actor", "command", "words"),
    [
        (BEN, Play((DRAW,)), "not your turn"),
        (CAT, commands.Resign(), "someone else's match"),
        (ANN, Play(parse_line("d d")), "A draw ends your turn"),
        (ANN, Play(parse_line("4-1 4-2")), "Column 4 is empty"),
        (ANN, Play(()), "not on offer"),
        (ANN, commands.Hint(), "no hints in a match"),
        (ANN, commands.Restart(), "can't be restarted"),
        (ANN, commands.NextPlayable(), "no such shortcut"),
        (CAT, commands.Accept(), "accepted first"),
    ],
)
async def test_a_refused_command_changes_nothing(service, actor, command, words):
    game = await match(service)
    await arrange(service, game.id, table("match", OPEN, OPEN))
    before = await service.game(game.id)
    with refused(words):
        await execute(service, actor, game.id, command)
    assert await service.game(game.id) == before


async def test_a_typed_row_is_one_commit_even_if_it_undoes_its_own_moves(service):
    game = await solo(service)
    after = await execute(service, ANN, game.id, PlayTyped("4 1, d, u, redo, u, 9 1"))
    assert after.revision == game.revision + 1 and after.position == game.position
    assert after.row.done[2:] == ["undo", "redo", "undo"]
    assert (after.row.reason.code, after.row.reason.values["column"]) == ("no_such_column", 9)


async def test_the_computer_has_answered_when_a_command_returns(service):
    game = await challenges.challenge(service, request(ANN), Player(COMPUTER), Terms())
    after = await draw(service, game)
    assert after.may_move and after.recent[-1].seat == 1


async def test_seats_keep_who_acted_when_and_their_places(service):
    game = await match(service)
    mover, after = game.position.turn, await draw(service, game)
    await execute(service, game.players[1 - mover], game.id, commands.Resign())
    seats = (await service.game(game.id)).seats
    assert seats[mover][1:4] == ("finished", after.version, 1)
    assert seats[1 - mover][1:4] == ("resigned", 0, 2)


async def test_a_commit_leaves_no_cursor_for_another_thread_to_free(service):
    """Freeing one resets its statement, which by then may be in the middle of another commit."""
    game_id, tasks = (await match(service)).id, []

    def lingering(loop, coroutine, **options):
        tasks.append(asyncio.Task(coroutine, loop=loop, **options))
        return tasks[-1]

    async def cursors_after_a_draw():
        await draw(service, await view(service, ANN.id, game_id))
        gc.collect()
        # Not `get_objects`: holding a tuple that another thread is still building breaks it.
        return sum(type(one) is sqlite3.Cursor for one in gc.get_referrers(sqlite3.Cursor))

    asyncio.get_running_loop().set_task_factory(lingering)
    assert await cursors_after_a_draw() >= await cursors_after_a_draw()
