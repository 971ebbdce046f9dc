"""Several players at once, at random, with deletions and restarts."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

import pytest

from data.store import open_store
from solitaire.rules.moves import DRAW
from solitaire.rules.play import play_all
from solitaire.rules.variants import VARIANTS
from solitaire.service.context import Service
from solitaire.service.dailies.attempts import open_daily
from solitaire.service.errors import StoreUnavailableError
from solitaire.service.games import commands, timeouts
from solitaire.service.games.execute import execute
from solitaire.service.games.queries import list_games
from solitaire.service.games.steps import line_to
from solitaire.service.matches import challenges
from solitaire.service.matches.kind import Match
from solitaire.service.matches.model import Terms
from solitaire.service.players import privacy
from solitaire.service.players.model import ANYONE, DELETED, Player
from solitaire.service.solo.start import start_solo
from tests.support.dailies import MONDAY, MONDAY_NOON, stock_dailies
from tests.support.history import all_rows
from tests.support.service import ANN, BEN, at_once, draw, match, request

ANSWERS = (commands.Accept(), commands.Accept(), commands.Decline(), commands.Withdraw())
OTHERS = (commands.Resign(), commands.Count(), commands.Undo())


class Crowd:
    def __init__(self, seed):
        self.chance, self.now, self.gone, self.game_ids = random.Random(seed), MONDAY_NOON, [], []
        self.players = [self.newcomer(number) for number in range(5)]

    def newcomer(self, number):
        return Player(7_770_000_000 + number, f"Guest-{number}-")

    async def act(self, service, player):
        chance, asked = self.chance, request(player)
        await asyncio.sleep(chance.random() / 100)
        kind = chance.choices(("start", "answer", "play", "rematch", "wake"), (2, 3, 9, 1, 1))[0]
        status = {"answer": "invited", "rematch": "over"}.get(kind, "running")
        views = [view for view, _ in await list_games(service, player.id, status)]
        if kind == "answer" and self.game_ids:
            game_id = chance.choice([view.id for view in views] or self.game_ids[-3:])
            await execute(service, player, game_id, chance.choice(ANSWERS))
        elif kind == "start" or not views:
            await self.start(service, asked)
        elif kind == "wake":
            await timeouts.wake(service, chance.choice(views).id)
        elif kind == "rematch":
            if matches := [view for view in views if view.variant.is_match]:
                await challenges.rematch(service, asked, chance.choice(matches).id)
        else:
            view = chance.choice(views)
            moves = [commands.Play((move,)) for move in (*view.useful, DRAW, DRAW, DRAW)]
            command = chance.choice([*moves, *OTHERS])
            await execute(service, player, view.id, command, str(asked.id), view.version)

    async def start(self, service, asked):
        kind = self.chance.choice(("solo", "daily", "open", "friend", "friend"))
        if kind == "solo":
            number = self.chance.randrange(3)
            await start_solo(service, asked, VARIANTS["klondike"], number, private=False)
        elif kind == "daily":
            await open_daily(service, asked, "double", MONDAY)
        else:
            guest = Player(ANYONE) if kind == "open" else self.chance.choice(self.players)
            self.game_ids.append((await challenges.challenge(service, asked, guest, Terms())).id)

    async def leave(self, service, player):
        await asyncio.sleep(self.chance.random() / 50)
        await privacy.erase(service, player.id)

    async def round(self, service, *, someone_leaves):
        self.now += 20
        leaving = []
        if someone_leaves:
            # They start nothing new, which would store them again, but others play on with them.
            leaving = [self.players.pop(self.chance.randrange(len(self.players)))]
            self.gone += leaving
            self.players.append(self.newcomer(len(self.players) + len(self.gone)))
        acts = [self.act(service, player) for player in self.players * 2]
        await at_once(*acts, *(self.leave(service, player) for player in leaving))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_totals_equal_the_logs_and_nothing_names_a_deleted_player(
    database_url, workers, seed
):
    crowd = Crowd(seed)
    for life in range(4):
        async with open_store(database_url, exclusive=True) as store:
            if not life:
                await stock_dailies(store, 1)
            service = Service(store, workers, lambda: crowd.now)
            for number in range(12):
                # Not near the end, or there might be no results left to compare.
                await crowd.round(service, someone_leaves=life < 3 and number % 6 == 5)
            # The process ends in the middle of these.
            acts = [asyncio.create_task(crowd.act(service, one)) for one in crowd.players * 2]
            await asyncio.sleep(0.015)
            for act in acts:
                act.cancel()
            await asyncio.gather(*acts, return_exceptions=True)

    async with open_store(database_url) as store:
        rows, counted = await all_rows(store), Counter()
        rated = {"ratings": Counter(), "rivalries": Counter()}
        async with store.read() as tables:
            for row in rows["games"]:
                game, log = await tables.games.get(row.id), await tables.games.log(row.id)
                check_log(game, log)
                count(game, counted, rated)
    tallies = {(one.player_id, one.key, "played"): one.played for one in rows["tallies"]}
    tallies |= {(one.player_id, one.key, "won"): one.won for one in rows["tallies"]}
    assert +Counter(tallies) == +counted != Counter()
    for table in ("ratings", "rivalries"):
        stored = Counter()
        for one in rows[table]:
            stored[one.player_id] += one.won + one.lost + one.drawn
        assert +stored == +rated[table], table
    assert crowd.gone
    for player in crowd.gone:
        assert player.name not in str(rows) and str(player.id) not in str(rows)


def check_log(game, log):
    assert [event.version for event in log] == list(range(1, game.version + 1))
    if game.status in ("invited", "running"):
        assert DELETED not in [player.id for player in game.players]
    if game.status in ("running", "over"):
        moves = [move for step in line_to(log, game.details.line.head) for move in step.moves]
        assert play_all(game.deal.start(), moves) == game.position
        assert [event.kind for event in log].count("end") == (game.status == "over")


def count(game, counted, rated):
    outcome = game.details.outcome
    if outcome and not (game.kind.is_void(outcome) or game.details.practice):
        for seat, player in enumerate(game.players):
            if player.id > DELETED:
                counted[player.id, game.tally_key, "played"] += 1
                counted[player.id, game.tally_key, "won"] += outcome.winner == seat
                rated["ratings"][player.id] += bool(outcome.ratings)
                rated["rivalries"][player.id] += bool(outcome.ratings or outcome.unrated)


@pytest.mark.parametrize("named", [True, False], ids=["to a friend", "to anyone"])
@pytest.mark.slow
async def test_deleting_while_a_challenge_is_accepted_leaves_no_match_running(service, named):
    for step in range(16):
        host, guest = Player(100 + step, "Host"), Player(200 + step, "Guest")
        call = await challenges.challenge(
            service, request(host), guest if named else Player(ANYONE), Terms()
        )
        leaver = (host, guest)[step % 2]

        async def leave(leaver=leaver, step=step):
            await asyncio.sleep(step / 2000)
            await privacy.erase(service, leaver.id)

        await at_once(execute(service, guest, call.id, commands.Accept()), leave())
    rows = await all_rows(service.store)
    assert not [
        seat for seat in rows["seats"] if (seat.player_id, seat.status) == (DELETED, "playing")
    ]
    assert all(one.player_id > DELETED for name in ("members", "tallies") for one in rows[name])


@pytest.mark.slow
async def test_deleting_as_a_game_ends_counts_its_result_once(service):
    for step in range(20):
        leaver = Player(100 + step, "Leaver")
        game = await match(service, ANN, leaver)
        while not all(seat.acted for seat in (await service.game(game.id)).seats):
            game = await draw(service, game)

        async def leave(leaver=leaver, step=step):
            await asyncio.sleep(step / 3000)
            await privacy.erase(service, leaver.id)

        await at_once(execute(service, ANN, game.id, commands.Resign()), leave())
    (tally,) = (await all_rows(service.store))["tallies"]
    assert tally.played == 20


async def test_two_who_ask_for_a_rematch_at_once_get_one_match(service):
    game = await match(service)
    await execute(service, ANN, game.id, commands.Resign())
    first, second = await at_once(
        *(challenges.rematch(service, request(one), game.id) for one in (ANN, BEN))
    )
    assert first.id == second.id and (await service.game(first.id)).status == "running"
    assert len((await all_rows(service.store))["games"]) == 2


async def test_a_rematch_that_breaks_off_leaves_no_invitation(service):
    game = await match(service)
    await execute(service, ANN, game.id, commands.Resign())
    for step in range(40):
        asking = asyncio.create_task(challenges.rematch(service, request(ANN), game.id))
        await asyncio.sleep(1.25**step / 1000)
        asking.cancel()
        with suppress(asyncio.CancelledError, StoreUnavailableError):
            await asking
        async with service.store.write(alone=True):  # so that the last one has ended
            pass
        offers = [view.id for view, _ in await list_games(service, ANN.id, "invited")]
        assert offers == [*filter(None, [Match.of(await service.game(game.id)).rematch_id])]
        if offers:
            break
    assert offers
