"""Wins that set no best and take no medal, and what keeps a known line from being pasted."""

import pytest

from solitaire.solver.advice.dealer import count_card_moves
from tests.support import arranging
from tests.support.dailies import as_chosen, nearly_win, own_line, proven, stock_dailies, typed, win
from tests.support.racing import called, started
from tests.support.tables import table

NEARLY_WON = "1: KS | 2: (QH) KH | home: QS JH KD KC"
BURIED = "1: (2C 9D) 8H | 2: 9S | 3: TS | stock: 5D 5H"
LINE = own_line("double", "Alice")


@pytest.fixture
async def club(club):
    await stock_dailies(club.store, days=2)
    return club


async def stats(player):
    return (await player.slash("stats")).text


async def assert_assisted(player, result):
    assert "An assisted win" in result.text and "🏁 Place" in result.text
    assert "1-day streak" in result.text
    own = await stats(player)
    assert "1 of 1 won · no best yet" in own and "Best" not in own
    standings = (await player.slash("leaderboard")).text
    (row,) = (one for one in standings.splitlines() if player.actor.user.global_name in one)
    assert row.startswith("**") and row.endswith("moves · assisted")


async def test_the_line_of_another_accounts_hints_cannot_be_pasted_as_one_move(club):
    proof = proven("double")[1]
    await win(club.bob, await club.bob.tap(await club.bob.slash("daily"), "Hint"), line=proof)
    game_id = (await club.alice.slash("daily")).game_id
    row = ",".join(typed(step[0]) for step in as_chosen("double", proof)[1:120])
    assert "A new card has turned over" in (await club.alice.slash("move", moves=row)).text
    game = await club.game(game_id)
    assert game.deal.start().layout.face_down - game.position.layout.face_down == 1


async def test_the_days_proof_is_assisted_however_slowly_it_is_played(club):
    result = await win(club.alice, line=proven("double")[1])
    assert "0 hints" in result.text
    shared = await club.alice.tap(result, "Share")
    assert "moves · assisted" in shared.text and "🥇" not in shared.text
    await assert_assisted(club.alice, result)


async def test_an_assisted_win_comes_after_an_earned_one_of_more_moves(club):
    await win(club.alice, line=proven("double")[1])
    assert "🥇 Place 1 of 2" in (await win(club.bob)).text
    assert "🏁 Place 2 of 2" in (await club.alice.slash("daily")).text


@pytest.mark.parametrize("earlier", ["won", "left unfinished", "deleted"])
async def test_an_earlier_attempts_line_is_assisted(club, earlier):
    board = await club.bob.slash("daily")
    if earlier == "won":
        assert "assisted" not in (await win(club.bob, board, line=LINE)).text
    else:
        await nearly_win(club.service, board.game_id, LINE)
    if earlier == "deleted":
        await club.bob.erase()
    await club.wait(1)
    await assert_assisted(club.alice, await win(club.alice, line=LINE))


async def test_who_is_copied_while_they_play_is_not_assisted(club):
    first, second = await club.alice.slash("daily"), await club.bob.slash("daily")
    last = await nearly_win(club.service, first.game_id, LINE)
    await club.wait(1)
    assert "An assisted win" in (await win(club.bob, second, line=LINE)).text
    await club.alice.type_in(first, typed(last))
    assert "🥇 Place 1 of 2" in first.text and "assisted" not in first.text


async def test_the_same_line_on_another_day_is_not_known(club):
    await win(club.bob, line=LINE)
    await club.wait(86_400)
    assert "🥇" in (await win(club.alice, line=LINE)).text


@pytest.mark.parametrize("is_too_fast", [True, False])
async def test_under_a_quarter_of_a_second_a_card_move_is_assisted(club, is_too_fast):
    slow_enough = -(-count_card_moves(LINE) // 4)
    result = await win(club.alice, seconds=slow_enough - is_too_fast)
    if is_too_fast:
        await assert_assisted(club.alice, result)
    else:
        assert "🥇" in result.text and "Best Solo Double Solitaire daily" in await stats(club.alice)


async def test_any_solo_win_at_that_speed_sets_no_best(club):
    board = await club.solo(table("klondike", NEARLY_WON))
    await club.alice.type_in(board, "2 3")
    assert "An assisted win" in board.text and "no best yet" in await stats(club.alice)


async def test_a_clock_that_is_set_back_makes_no_win_too_fast(club):
    board = await club.solo(table("klondike", NEARLY_WON))
    await arranging.deal_earlier(club.store, board.game_id, 30)
    await club.set_clock_back(60)
    await club.alice.type_in(board, "2 3")
    assert "Solved!" in board.text and "assisted" not in board.text


@pytest.mark.parametrize("opened", ["before the hint", "after the hint"])
@pytest.mark.parametrize("hinted_ends_first", [True, False])
async def test_a_hint_makes_any_other_game_on_its_deal_practice(club, opened, hinted_ends_first):
    position = table("klondike", NEARLY_WON)
    other = await club.solo(position) if opened == "before the hint" else None
    hinted = await club.alice.tap(await club.solo(position), "Hint")
    other = other or await club.solo(position)
    await club.wait(60)
    for board in (hinted, other) if hinted_ends_first else (other, hinted):
        await club.alice.type_in(board, "2 3")
    assert "Practice" in other.text and "Practice" not in hinted.text
    assert "1 of 1 won · no best yet" in await stats(club.alice)


async def test_of_two_games_with_hints_on_one_deal_the_first_counts(club):
    first, second = [await club.solo(table("klondike", NEARLY_WON)) for _ in range(2)]
    assert "practice" not in (await club.alice.tap(first, "Hint")).text
    assert "practice" in (await club.alice.tap(second, "Hint")).text


async def waste_of(club, board):
    return len((await club.game(board)).position.layouts[0].waste)


@pytest.mark.parametrize("rest", ["d", "u", "1 3"])
async def test_in_todays_daily_a_row_stops_at_a_card_that_was_never_seen(club, rest):
    board = await club.alice.slash("daily", game="klondike")
    await club.arrange(board, table("klondike", BURIED))
    note = await club.alice.type_in(board, f"1 2, {rest}")
    assert "Stopped there" in note.text and "A new card has turned over" in note.text
    layout = (await club.game(board)).position.layout
    assert (layout.face_down, layout.waste) == (1, ())

    await club.alice.type_in(board, "u, 1 2, d, 1 3, d")
    layout = (await club.game(board)).position.layout
    assert (layout.face_down, len(layout.waste)) == (0, 1)


async def test_a_row_that_ends_with_such_a_move_is_not_stopped(club):
    board = await club.alice.slash("daily", game="klondike")
    await club.arrange(board, table("klondike", BURIED))
    assert "Stopped" not in (await club.alice.type_in(board, "d, 1 2")).text
    assert (await club.game(board)).position.layout.face_down == 1


@pytest.mark.parametrize(("command", "options"), [("play", {}), ("daily", {"date": "yesterday"})])
async def test_in_other_solo_games_a_row_goes_on(club, command, options):
    await club.wait(86_400)
    board = await club.alice.slash(command, game="klondike", **options)
    await club.arrange(board, table("klondike", BURIED))
    await club.alice.type_in(board, "1 2, d")
    assert await waste_of(club, board) == 1


@pytest.mark.parametrize("options", [{"game": "klondike"}, {"style": "simultaneous"}])
async def test_in_a_race_a_row_stops_too(club, options):
    board, _ = await started(await called(club.alice, club.bob, **options), club.alice, club.bob)
    position, own = (await club.game(board)).position, table("klondike", BURIED).layout
    await club.arrange(board, position._replace(layouts=(own, *position.layouts[1:])))
    assert "A new card has turned over" in (await club.alice.type_in(board, "1 2, d")).text
    assert await waste_of(club, board) == 0
