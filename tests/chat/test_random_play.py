"""Whatever is tapped, the answer is within Discord's limits and the log leads to the snapshot."""

import random

import pytest

from solitaire.rules.play import play_all
from solitaire.rules.variants import VARIANTS
from solitaire.service.games.steps import line_to
from tests.support.tapping import controls

LEFT_OUT = ("resign", "box", "redeal", "count", "hint")


@pytest.mark.parametrize("key", VARIANTS)
@pytest.mark.slow
async def test_the_log_replays_to_the_snapshot_after_any_taps(club, key):
    chance = random.Random(key)
    board = await (club.match() if key == "match" else club.alice.slash("play", game=key, deal="2"))
    game = await club.game(board)
    for tap in range(80):
        if tap == 50:
            await club.alice.prefer("Pile buttons", "I send them home myself")
        usable = [one[:2] for one in controls(board) if one[2] and one[2][0] not in LEFT_OUT]
        await (await club.on_turn(board))[0].use(board, *chance.choice(usable))

        game = await club.game(game.id)
        async with club.store.read() as tables:
            log = await tables.games.log(game.id)
        moves = [move for step in line_to(log, game.details.line.head) for move in step.moves]
        assert play_all(game.deal.start(), moves) == game.position
    assert game.version > 40
