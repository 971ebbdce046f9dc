"""The guided match, and what else chat tells someone who is new to the game for two."""

import re

from solitaire.rules.cards import DECK
from solitaire.rules.moves import parse_line
from solitaire.rules.play import play_all
from solitaire.service.lessons.script import DEAL, TASKS
from tests.support.tables import table

TAPS = ["8♥ → 2", "A♠ → home", "Draw", "2♥ → home", "Draw", "3♥ → home", "4♥ → home", "Draw"]


def test_the_deal_is_a_true_one_in_which_not_holding_back_costs_the_lead():
    for columns, stock in DEAL.hands:
        assert sorted(sum(columns, stock)) == sorted(DECK)
        assert [*map(len, columns)] == [1, 2, 3, 4, 5, 6, 7]
    before = [move for task in TASKS[:4] for move in (task.move, *task.reply)]
    hasty = play_all(DEAL.start(), [*before, *parse_line("6-f d 5-f 5-f d")])
    assert [layout.home for layout in hasty.layouts] == [3, 5]


async def test_help_leads_through_the_guided_match_to_a_real_one(club):
    alice, help_ = club.alice, await club.alice.slash("help")
    assert help_.labels[0] == "Challenge" and help_.text.startswith("`/challenge`")
    board = await alice.tap(help_, "Guided match")
    assert board.private and not {"Play hint", "Undo", "All home", "Resign", "Count now"} & {
        *board.labels
    }
    assert "play the move that is marked" in (await alice.tap(board, "Draw")).text
    for step, label in enumerate(TAPS, 1):
        assert f"step {step} of 8" in board.text
        if step == 5:
            assert "hold it back" in board.text
            assert "take the only place" in (await alice.tap(board, "3♥ → home")).text
            assert "take the only place" in (await alice.type_in(board, "3h home")).text
            board = await alice.tap(help_, "Guided match")  # goes on with the same
        await alice.tap(board, label)
    assert board.text.startswith("**🔵 Alice wins 4–3**")
    assert "No finished games" in (await alice.slash("stats")).text

    match = await alice.tap(board, "Play the computer")
    assert "Easy computer" in match.text and "Guided match" not in match.labels
    assert "step 1 of 8" in (await alice.tap(board, "Guided match")).text


async def test_a_first_match_offers_it_once_and_it_can_be_skipped(club):
    first, second = [await club.alice.slash("challenge", level="easy") for _ in range(2)]
    assert "Guided match" not in second.labels
    board = await club.alice.tap(first, "Guided match")
    await club.alice.tap(board, "Skip")
    assert "skipped" in board.text and "Get more cards home" in board.text and not board.files


async def test_a_challenge_offers_it_if_either_player_is_new(club):
    call = await club.alice.slash("challenge", opponent=club.bob)
    board = await club.bob.tap(call, "Guided match")
    assert board.private and "step 1 of 8" in board.text
    await club.bob.tap(board, "Skip")
    await club.alice.tap(call, "Withdraw")
    assert "Guided match" not in (await club.alice.slash("challenge", opponent=club.bob)).labels
    assert "Guided match" in (await club.alice.slash("challenge", opponent=club.carol)).labels


async def test_last_moves_has_the_whole_match_a_page_at_a_time(club):
    for player in (club.alice, club.bob):
        await player.prefer("I end my turn myself")
    spades = [f"{rank}S" for rank in "A23456789TJQK"]
    hand = f"1: 8C | stock: {' '.join(spades)}"
    board = await club.arrange(await club.match(), table("match", hand, hand))
    for _ in range(13):
        for player in (club.alice, club.bob):
            await player.type_in(board, "wf d" if "→ home" in str(board.labels) else "d")
    moves = await club.carol.tap(board, "Last moves")
    later = moves.text
    assert moves.private and "2/2" in later and later.endswith("Bob: Q♠ → home, drew K♠")
    await club.carol.tap(moves, "Earlier")
    assert moves.text.splitlines()[1] == "2 turns of draws only: 🔵 A♠ · 🔶 A♠"
    assert len(re.findall("→ home", moves.text + later)) == 24
