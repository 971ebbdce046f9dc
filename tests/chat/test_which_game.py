"""Which game a slash command means, in and around a race."""

import pytest

from solitaire.service.races.course import COUNTDOWN
from tests.support.racing import called, resign, started
from tests.support.tables import table

pytestmark = pytest.mark.slow

STYLES = pytest.mark.parametrize("style", ["same-deal", "simultaneous"])


async def match_on_bobs_turn(club):
    board = await club.arrange(await club.match(pace="relaxed"), table("match", "1: AS", "1: AH"))
    await club.arrange(board, (await club.game(board)).position._replace(turn=1))
    await club.wait(1)
    return await club.game(board)


@STYLES
async def test_commands_mean_the_race_from_its_countdown_on_with_no_board_open(club, style):
    bob, match = club.bob, await match_on_bobs_turn(club)
    await club.alice.tap(await called(club.alice, bob, style=style), "Start")
    for command, options in (("draw", {}), ("undo", {}), ("move", {"moves": "d"})):
        assert "Not yet" in (await bob.slash(command, **options)).text
    assert len((await bob.slash("resign")).labels) == 2
    await club.wait(COUNTDOWN)
    assert len((await bob.slash("resign")).labels) == 2
    board = await bob.slash("draw")
    assert board.private and "Draw (23)" in board.labels
    assert (await club.game(match.id)).version == match.version


@STYLES
async def test_a_racers_only_game_is_not_asked_for(club, style):
    await club.alice.tap(await called(club.alice, club.bob, style=style), "Start")
    await club.wait(COUNTDOWN)
    assert "Keep playing" in (await club.bob.slash("resign")).labels
    assert "Draw (23)" in (await club.bob.slash("draw")).labels


@STYLES
@pytest.mark.parametrize("ending", ["resigned", "time"])
async def test_a_draw_that_comes_too_late_for_the_race_does_not_land_in_a_match(
    club, style, ending
):
    bob, match = club.bob, await match_on_bobs_turn(club)
    people = club.alice, bob, club.carol
    boards = await started(await called(*people, style=style, minutes=3), *people)
    await (resign(boards[1]) if ending == "resigned" else club.wait(180))
    question = await bob.slash("draw")
    assert question.text == "Which game?" and len(question.labels) == 2
    assert (await club.game(match.id)).version == match.version
    await bob.tap(question, "Match with Alice")
    assert (await club.game(match.id)).version > match.version


@STYLES
@pytest.mark.parametrize("same_channel", [True, False])
async def test_export_around_a_race_leaves_a_solo_game_alone(club, style, same_channel):
    bob, people = club.bob, (club.alice, club.bob, club.carol)
    where = club.channel if same_channel else await club.channel_without()
    solo = await bob.slash("play", where, deal="1")

    async def is_refused():
        await bob.slash("export")
        return "until the race is over" in bob.answers[0].text and not bob.answers[-1].files

    card = await called(*people, style=style, minutes=3)
    await club.alice.tap(card, "Start")
    assert await is_refused()
    await club.wait(COUNTDOWN)
    assert await is_refused()
    board = await bob.tap(card, "My board")
    board.who = bob
    await resign(board)
    assert await is_refused()
    await club.wait(180)
    answer = await bob.slash("export")
    assert answer.text == "Which game?" if same_channel else answer.files
    assert not (await club.game(solo)).details.practice
