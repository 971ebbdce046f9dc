import asyncio
import time

import pytest

from solitaire.rules.legality import card_moves
from solitaire.rules.mechanics import is_progress
from solitaire.rules.moves import DRAW
from solitaire.rules.records import parse_record
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.commands import Play
from solitaire.service.games.execute import execute
from solitaire.service.reviews import reviewing
from tests.support.racing import called, resign, started
from tests.support.reviews import BLUNDER, DEAL, SOUND, thrown_away
from tests.support.service import ANN


async def resigned(player, moves, **options):
    await player.prefer("I send them home myself")
    board = await player.slash("play", game="klondike", deal=str(DEAL), **options)
    await player.type_in(board, ",".join(moves.split()))
    await player.tap(await player.tap(board, "Resign"), "Resign")
    return await player.slash("board")


async def test_the_losing_move_is_named_and_the_game_goes_on_from_before_it_as_practice(club):
    alice = club.alice
    review = await alice.tap(await resigned(alice, f"{SOUND} {BLUNDER} d"), "Review")
    assert review.private and list(review.files) == ["review.png", "board.png"]
    assert "The hidden cards decided it" in review.text and "→ 2** the game was lost" in review.text
    assert "A win from there begins with" in review.text and "🙈" in review.text
    assert "threw" not in review.text and "❌" not in review.text
    assert any("15 seconds" in str(request.json) for request in club.env.http_requests)

    await alice.prefer("Go home by themselves")
    first, board = [await club.game(await alice.tap(review, "Play from here")) for _ in range(2)]
    assert first.id == board.id
    board = alice.answers[-1]
    assert "practice" in board.text
    for _ in range(2):
        await alice.type_in(board, "h")
        assert "guess" not in board.text and "no longer" not in board.text
        await alice.tap(board, "Play hint")
    await alice.tap(await alice.slash("resign"), "Resign")
    assert "Klondike: 0 of 1 won" in (await alice.slash("stats")).text
    (data,) = (await alice.slash("export")).files.values()
    record = parse_record(data)
    assert " ".join(map(str, record.moves)).startswith(SOUND) and record.last_position()


async def test_a_game_given_up_too_soon_is_not_called_lost_and_can_be_read_in_words(club):
    result = await resigned(club.alice, SOUND)
    await club.bob.prefer("Text only")
    review = await club.bob.tap(result, "Review")
    assert "could still be won" in review.text and "lost" not in review.text.lower()
    assert not review.files and review.labels == ["Play from here"]
    assert "practice" in (await club.bob.slash("play", game="klondike", deal=str(DEAL))).text


async def test_only_a_finished_game_that_one_may_see_is_reviewed(club):
    assert "no finished game" in (await club.alice.slash("review")).text
    private = await resigned(club.alice, "d", private=True)
    assert "could still be won" in (await club.alice.slash("review")).text
    running = await club.alice.slash("play", deal="1")
    for player, board, code in (
        (club.bob, private, Refusal.NOT_YOUR_GAME),
        (club.alice, running, Refusal.NO_REVIEW),
        (club.alice, await club.match(), Refusal.GAME_IS_SECRET),
    ):
        with pytest.raises(RefusedError) as refusal:
            await reviewing.review(club.service, player.id, board.game_id, asyncio.sleep)
        assert refusal.value.reason.code == code
    assert not (await club.game(running)).details.practice


async def test_a_review_does_not_wait_for_a_full_lane_and_later_works(club, monkeypatch):
    game_id = await thrown_away(club.service, ANN)
    busy = asyncio.create_task(club.workers.slow.run(time.sleep, 0.5))
    with monkeypatch.context() as patch, pytest.raises(RefusedError) as refusal:
        patch.setattr(reviewing, "SECONDS", 0.05)
        await reviewing.review(club.service, ANN.id, game_id, asyncio.sleep)
    assert refusal.value.reason.code == Refusal.NO_TIME_TO_REVIEW
    await busy
    shares = []

    async def tell(share):
        shares.append(share)

    assert (await reviewing.review(club.service, ANN.id, game_id, tell)).is_exact
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(shares) > 2


async def test_a_race_is_reviewed_only_once_it_is_over(club):
    alice, bob = club.alice, club.bob
    first, second = await started(await called(alice, bob), alice, bob)
    first = await resign(first)
    assert "Review" not in first.labels
    assert "until the race is over" in (await alice.slash("review")).text
    await resign(second)
    await club.wait(1)
    board = await alice.tap(await alice.tap(first, "Review"), "Play from here")
    assert "practice" in board.text and "None" not in board.text
    await alice.tap(await alice.tap(board, "Resign"), "Resign")
    assert "Klondike:" not in (await alice.slash("stats")).text


async def test_a_match_is_plotted_with_what_each_gave_the_other(club):
    board = await club.match(3)
    for _ in range(45):
        game = await club.game(board)
        gains = [one for one in card_moves(game.position) if is_progress(game.position, one)]
        await execute(club.service, game.on_turn, game.id, Play((*gains, DRAW)[:1]))
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    review = await club.carol.tap(await club.alice.slash("board"), "Review")
    assert "Alice gave 🔶 Bob a place for **" in review.text
    assert "Bob gave 🔵 Alice a place for" in review.text
    assert "Alice {}, Bob {}".format(*(await club.game(game.id)).totals) in review.alt
