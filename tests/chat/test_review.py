import asyncio
import re
import time

import pytest

from solitaire.rules.records import parse_record
from solitaire.rules.view import concealed
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import exports
from solitaire.service.games.commands import Count
from solitaire.service.games.execute import execute
from solitaire.service.players.model import COMPUTER
from solitaire.service.reviews import reviewing
from solitaire.service.reviews.practice import play_from
from tests.support.racing import called, resign, started
from tests.support.reviews import BLUNDER, DEAL, SOUND, play_greedily, thrown_away
from tests.support.service import ANN, request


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


async def test_a_match_is_coached_and_taken_up_against_the_computer_with_hints(club):
    bob, game_id = club.bob, (await club.match(3, legs=2)).game_id
    for leg in (1, 2):
        await play_greedily(club.service, game_id, 110 if leg == 1 else 6)
        for player in (await club.game(game_id)).players * (leg == 1):
            await execute(club.service, player, game_id, Count())
    await bob.tap(await bob.slash("resign"), "Resign")
    result, old = await bob.slash("board"), await club.game(game_id)
    assert "“You” is 🔶 Bob" in (await club.carol.tap(result, "Review")).text

    review = await bob.tap(result, "Review")
    assert list(review.files)[:2] == ["review.png", "turn-1.png"]
    first, last = map(int, re.findall(r"(\d+)%", review.text))
    parts = re.findall(r"(?:cards|choices): \*\*(.+?)\*\*", review.text.replace("−", "-"))
    assert len(parts) == 3 and first == 50 and first + sum(map(int, parts)) == last
    assert review.text.count("❌") == review.text.count("✅ Better") == len(review.files) - 1
    assert "??" not in review.text and "“You”" not in review.text

    game = await club.game(practice := await bob.tap(review, "Play from here"))
    assert [one.id for one in game.players] == [COMPUTER, bob.id] and game.position.turn == 1
    assert "practice" in practice.text and "Bob to play" in practice.text
    await bob.tap(practice, "Hint")
    better = re.search(r"✅ Better: .*?\*\*([^,*]+)", review.text.replace("\u00a0", " "))[1]
    assert f"💡 **{better}**: ".lower() in practice.text.lower() and "guess" not in practice.text
    await bob.tap(practice, "Play hint")
    await bob.tap(practice, "Draw")
    assert "Hard computer: " in practice.text and "💡" not in practice.text
    await bob.tap(await bob.tap(practice, "Resign"), "Resign")
    assert "Against the computer" not in (await bob.slash("stats")).text

    _, legs = await exports.export(club.service, bob.id, old.id)
    second = await play_from(club.service, request(ANN), old.id, len(legs[0].moves) + 1)
    assert second.kind.first_leg.counts == old.kind.first_leg.counts
    assert second.position == concealed(list(legs[1].positions())[1]) and second.may_move
