"""Players who use the service directly, with no Discord."""

import asyncio
from itertools import count

import pytest

from data.store import open_store
from solitaire.rules.moves import DRAW
from solitaire.rules.violations import ReasonError
from solitaire.service.context import Service
from solitaire.service.errors import StaleError
from solitaire.service.games.commands import Accept, Play
from solitaire.service.games.execute import execute
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import Player, Request
from solitaire.service.players.preferences import set_preferences
from tests.support.dailies import MONDAY_NOON

ANN, BEN, CAT = Player(1, "Ann"), Player(2**62, "Бен 🂡"), Player(3, "O'Cat")
_ids = count(2**60)


def request(player, guild_id=1):
    return Request(next(_ids), player, guild_id, 10)


async def match(service, first=ANN, second=BEN, guild_id=1, at=None, **terms):
    for player in (first, second):  # the deal is random, so no turn may end by itself
        await set_preferences(service, player.id, end_turn="never")
    asked = request(first).at(at) if at else request(first, guild_id)
    call = await challenges.challenge(service, asked, second, Terms(**terms))
    return await execute(service, second, call.id, Accept())


def draw(service, view, command_id=None, *, version=True):
    """By the seat on turn, from this view."""
    command_id, seen = str(command_id or next(_ids)), view.version if version else None
    return execute(service, view.on_turn, view.id, Play((DRAW,)), command_id, seen)


async def at_once(*attempts):
    """Those that went through. The others must have been turned away in good order."""
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception) and not isinstance(outcome, ReasonError | StaleError):
            raise outcome
    return [outcome for outcome in outcomes if not isinstance(outcome, Exception)]


@pytest.fixture
async def service(database_url, workers):
    """On each kind of database, with a clock that stands still."""
    async with open_store(database_url, exclusive=True) as store:
        yield Service(store, workers, lambda: MONDAY_NOON)
