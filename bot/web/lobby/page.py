"""Putting the start page together, and sending it again whenever a section has changed."""

import asyncio
from collections.abc import Iterable
from contextlib import ExitStack, nullcontext

from bot.web.line import Line
from bot.web.lobby import alone, for_two, friends, others, own_games, record, tournaments
from bot.web.lobby.shelves import Look, Section
from bot.web.protocol import Json
from bot.web.upkeep import uncut
from solitaire.service.context import Service
from solitaire.service.players.model import SignIn
from solitaire.service.servers import membership
from solitaire.service.watching import watching

# In the page's order.
SECTIONS: tuple[Section, ...] = (
    own_games.challenges,
    others.open_challenges,
    tournaments.tournaments,
    for_two.heading,
    others.people,
    friends.inviting,
    for_two.computer,
    for_two.guided_match,
    own_games.under_way,
    others.their_races,
    others.to_watch,
    alone.dailies,
    alone.solo,
    alone.races,
    record.way_there,
    own_games.finished,
)
_OF_A_GUEST = (own_games.challenges, own_games.under_way, own_games.finished, friends.being_a_guest)

_PAUSE = 0.5  # seconds between two looks at a section


class Lobby:
    """All the start pages of a process."""

    def __init__(self, service: Service) -> None:
        self._service = service
        # At midnight every page is due at once, and moves must still get to the store.
        self._turn = asyncio.Semaphore(2)

    async def keep_up(self, line: Line, sign_in: SignIn) -> None:
        """Until it is cancelled."""
        await membership.server_of(self._service, sign_in)  # for a fresher answer than later looks
        with ExitStack() as stack:
            service, shelves, sent = self._service, dict[Section, list[Json]](), None
            looks = {
                one: Look(service, sign_in, stack.enter_context(watching(service, pause=_PAUSE)))
                for one in (_OF_A_GUEST if sign_in.player.kind == "guest" else SECTIONS)
            }
            stale = {asyncio.create_task(anext(look.changes)): one for one, look in looks.items()}
            stack.callback(lambda: [task.cancel() for task in stale])
            while True:
                done, _ = await asyncio.wait(stale, return_when=asyncio.FIRST_COMPLETED)
                async with self._turn if sent else nullcontext():
                    for section in map(stale.pop, done):
                        shelves[section] = await uncut(section(looks[section]))
                        stale[asyncio.create_task(anext(looks[section].changes))] = section
                if (page := _merged(looks, shelves)) != sent:
                    await line.send({"type": "lobby", "now": service.now(), "sections": page})
                    sent = page


def _merged(order: Iterable[Section], shelves: dict[Section, list[Json]]) -> list[Json]:
    by_name: dict[str, Json] = {}
    for one in (one for section in order for one in shelves[section]):
        by_name.setdefault(one["name"], one | {"entries": []})["entries"] += one["entries"]
    return [one for one in by_name.values() if one["entries"] or one["note"]]
