"""Players at the loopback Discord, who remember what they were told."""

import re
from contextlib import suppress

from solitaire.service.addresses import BoardId
from solitaire.service.context import Service
from tests.loopback.interactions import NoAnswer
from tests.support import arranging
from tests.support.waiting import eventually


def version_of(board):
    return int(board.button("Draw").split(":")[2])


def game_id_of(board):
    return int(re.search(r"g:(\d+):", str(board.components))[1])


class Drawer:
    """Draws again and again in a game of their own."""

    def __init__(self, discord, channel):
        self.discord, self.channel, self.user = discord, channel, discord.user()
        self.sent = 0

    async def start(self, **options):
        played = self.discord.slash(self.user, self.channel, "play", deal="1", **options)
        self.board = (await played.finished()).reply
        self.game_id = game_id_of(self.board)
        return self

    @property
    def shown(self):
        """The number of draws that the board has answered."""
        return version_of(self.board) - 1

    def draw(self):
        self.sent += 1
        return self.discord.click(self.user, self.board, self.board.button("Draw"))

    async def keep_drawing(self):
        while True:
            with suppress(NoAnswer):
                await self.draw().finished(5)

    async def stored(self, store):
        """The number of draws in the database."""
        async with store.read() as tables:
            log = await tables.games.log(self.game_id)
        assert [event.version for event in log] == list(range(1, len(log) + 1))
        return len(log) - 1


async def start_match(discord, channel, **options):
    """The board, the player on turn, and the other."""
    ann, ben = discord.user("Ann"), discord.user("Ben")
    for player in (ann, ben):  # the deal is random, so no turn may end by itself
        page = (await discord.slash(player, channel, "settings").finished()).reply
        await discord.select(player, page, "set:end_turn", "never").finished()
        discord.delete_message(page)
    board = (
        await discord.slash(ann, channel, "challenge", opponent=ben, **options).finished()
    ).reply
    await discord.click(ben, board, board.button("Accept")).finished()
    return (board, ann, ben) if "Ann to play" in board.text else (board, ben, ann)


async def noted(store, board):
    """Until the store knows what the board shows, and where. That comes after it is shown."""

    async def is_noted():
        display = await store.display(BoardId(game_id_of(board)))
        return display.address.message_id and display.shown >= display.wanted

    await eventually(is_noted)


async def hurry(store, board, *, ping_only=False):
    """Lets the time of a match's turn pass."""
    await noted(store, board)
    await arranging.run_down_clock(Service(store, None), game_id_of(board), ping_only=ping_only)
