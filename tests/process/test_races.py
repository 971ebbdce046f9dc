"""Races on the bot as a process: six at full speed through a crash, 25 at once, a slow channel."""

import asyncio
import time
import uuid
from collections import Counter
from contextlib import AsyncExitStack, suppress
from random import Random

import aiohttp

from bot.chat.api.patience import PATIENCE
from bot.chat.posting.race_cards import REDRAW
from data.store import open_store
from solitaire.rules.cards import DECK, card_of
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of
from solitaire.service.games.exports import records_of
from solitaire.service.players.model import SignIn
from solitaire.service.players.sign_ins import begin_session
from solitaire.service.races.entering import join, race_in
from solitaire.service.races.views import race_view
from solitaire.service.results.standings import race_rating, stats
from tests.loopback.launch import READY_LINE
from tests.loopback.process import BotProcess
from tests.loopback.table import table_settings
from tests.support.dailies import stock_dailies
from tests.support.racing import FIELD, race_of, skip_countdown
from tests.support.web import Socket, client_for

MOVES = 60  # for each


class Sprinter:
    """Moves as soon as it has an answer. If its process dies, it asks the other the same again."""

    def __init__(self, doors, session, game_id):
        self.doors, self.session, self.game = doors, session, str(game_id)
        self.outcomes, self.chance, self.socket = Counter(), Random(session), None

    async def ask(self, **message):
        message = {"id": uuid.uuid4().hex, **message}
        while True:
            with suppress(aiohttp.ClientError, OSError):
                if self.socket is None:
                    self.socket = await Socket.connect(*self.doors[0], self.session)
                    await self.socket.ask(type="open", game=self.game)
                done = await self.socket.ask(**message)
                if isinstance(done, dict) and done["outcome"] != "retry":
                    return done
                if isinstance(done, dict):
                    continue
            self.doors, self.socket = self.doors[::-1], None

    async def command(self, name, **fields):
        version = self.socket.view["version"]
        return await self.ask(type="command", game=self.game, version=version, name=name, **fields)

    async def run(self):
        await self.ask(type="open", game=self.game)
        while self.outcomes["ok"] < MOVES and (legal := self.socket.view["legal"]):
            moves = [one["move"] for one in legal]
            gains = [move for move in moves if move.endswith("f") or move.startswith("w")]
            done = await self.command("play", move=self.chance.choice(gains or moves))
            self.outcomes[done["outcome"]] += 1


def cards_in(position):
    home = [
        card_of(rank, suit)
        for suit, tops in enumerate(position.foundations)
        for top in tops
        for rank in range(1, top + 1)
    ]
    piles = (
        pile
        for layout in position.layouts
        for pile in (layout.stock, layout.waste, *(down + up for down, up in layout.columns))
    )
    return Counter(home + [card for pile in piles for card in pile])


async def test_six_at_full_speed_through_two_processes_of_which_one_is_killed(
    discord, postgres_url, tmp_path
):
    discord.shards, players = 2, FIELD[:6]
    async with AsyncExitStack() as stack:
        service = Service(await stack.enter_async_context(open_store(postgres_url)), None)
        await stock_dailies(service.store, 4, day_of(service.now()))
        bots, doors = [], []
        for shard in (0, 1):
            env = {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2, "SHARD_IDS": shard}
            env |= table_settings()
            bots.append(await BotProcess(discord, tmp_path, env).start(wait=False))
            stack.push_async_callback(bots[-1].close)
            url = env["TABLE_URL"]
            doors.append((await stack.enter_async_context(client_for(url)), url))
        await asyncio.gather(*(bot.logged(READY_LINE) for bot in bots))

        race = await race_of(service, players)  # in a server of shard 0
        game_id = race.games[players[0].id]
        sprinters = [
            Sprinter(doors[:: (-1) ** seat], await begin_session(service, SignIn(player)), game_id)
            for seat, player in enumerate(players)
        ]
        running = asyncio.gather(*(one.run() for one in sprinters))
        await discord.until(lambda: sum(one.outcomes["ok"] for one in sprinters) > 2 * MOVES, 60)
        await bots[0].kill()
        await running
        await asyncio.gather(*(one.command("count") for one in sprinters))
        await bots[0].start()
        async with asyncio.timeout(30):
            while (await race_view(service, race.id)).status != "over":  # noqa: ASYNC110
                await asyncio.sleep(0.1)

        game = await service.game(game_id)
        (record,) = await records_of(service, game)
        assert cards_in(game.position) == dict.fromkeys(DECK, 6)
        assert record.last_position().as_seat(0) == game.position.as_seat(0)
        for seat, (player, sprinter) in enumerate(zip(players, sprinters, strict=True)):
            assert record.movers.count(seat) == sprinter.outcomes["ok"]
            assert not sprinter.outcomes["stale"]
            assert [one.played for one in (await stats(service, 1, player.id)).tallies] == [1]
            assert (await race_rating(service, 1, player.id)).played == 1
        assert not any("Traceback" in bot.log for bot in bots)


async def test_a_race_of_25_stays_inside_discords_rate_limits(discord, store, bot):
    channel, service = discord.channel(), Service(store, None)
    caller, *others = users = [discord.user(f"Racer {number}") for number in range(25)]
    card = (await discord.slash(caller, channel, "race").finished()).reply
    button = card.button("Join")
    await asyncio.gather(*(discord.click(user, card, button).finished() for user in others))
    await discord.until(lambda: "25 of 25" in card.text)
    own = card.button("My board")
    opened = await asyncio.gather(*(discord.click(user, card, own).finished() for user in users))
    await discord.until(lambda: all("Get ready" in one.reply.text for one in opened))
    await skip_countdown(service, (await race_in(service, channel.id)).id)
    boards, began = [one.reply for one in opened], time.monotonic()
    await discord.until(lambda: all(board.attachments for board in boards))

    async def play(user, board):
        while time.monotonic() < began + REDRAW + 1:
            ids = [one["custom_id"] for one in board.buttons if not one.get("disabled")]
            tap = min(ids, key=lambda one: (":move:" not in one, not one.endswith(":next")))
            await discord.click(user, board, tap).finished()
            await asyncio.sleep(1)

    await asyncio.gather(*map(play, users, boards))
    # Answers to clicks are exempt. Of the rest, Discord allows five in 5 s in a channel.
    limited = [one for one in discord.requests if f"/channels/{channel.id}" in one.path]
    assert len(limited) <= 5
    redraws = [one for one in discord.requests if one.method == "PATCH" and own in str(one.body)]
    assert 1 <= len(redraws) <= 2 + (time.monotonic() - began) / REDRAW


async def test_a_card_that_discord_sits_on_holds_up_no_other_race(discord, store, bot):
    service, channels = Service(store, None), [discord.channel() for _ in range(3)]
    cards = [
        (await discord.slash(discord.user("Ann"), channel, "race").finished()).reply
        for channel in channels
    ]
    slow = discord.delay("webhook_edit", 60)
    for player, channel in zip(FIELD, channels, strict=False):
        await join(service, player, (await race_in(service, channel.id)).id)
    # Sooner than the bot gives up waiting for the slow one.
    await discord.until(lambda: sum("2 of 25" in card.text for card in cards) == 2, PATIENCE - 1)
    assert slow.hits == 1
