"""How a race comes about: calling one, joining, leaving, computer rivals, and Start."""

from collections.abc import Sequence

from solitaire.rules.deals import Deal, secret_seed
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.model import Where
from solitaire.service.games.start import admit
from solitaire.service.players.model import RACERS, Player, Request
from solitaire.service.ports import Tables
from solitaire.service.posts.model import Post, PostId
from solitaire.service.races.clock import Run
from solitaire.service.races.computers import played_out
from solitaire.service.races.course import Held, changing, count_down, holding, stored_race
from solitaire.service.races.model import (
    LEAST_MINUTES,
    LIVE,
    MOST_MINUTES,
    START_CALL,
    Entry,
    Particulars,
    Race,
    Terms,
)
from solitaire.service.races.views import RaceView, race_view, race_view_of
from solitaire.service.servers.pings import RACE_PING, ping_role
from solitaire.solver.players import racer
from solitaire.solver.players.racer import Speed

OPEN_FOR = 15 * 60  # seconds
_RACER_IDS = {speed: player_id for player_id, speed in RACERS.items()}


async def race_in(service: Service, channel_id: int | None) -> RaceView | None:
    """The one that is open or under way there."""
    async with service.store.read() as tables:
        race_id = None if channel_id is None else await tables.races.live_in(channel_id)
    return await race_view(service, race_id) if race_id else None


async def call(
    service: Service,
    request: Request,
    terms: Terms,
    computers: Sequence[Speed] = (),
    after: Race | None = None,
) -> RaceView:
    """A repeat of the request gets the same race.

    With no channel it starts at once against computers, unless it comes `after` one with rivals.
    """
    if not LEAST_MINUTES <= terms.minutes <= MOST_MINUTES:
        raise RefusedError(Refusal.RACE_MINUTES, least=LEAST_MINUTES, most=MOST_MINUTES)
    caller, deal = await admit(service, request.player), None
    if not terms.is_simultaneous:
        async with service.turn_of(caller.id):
            deal = await service.workers.search.run(
                racer.first_winnable_deal, terms.key, secret_seed()
            )
    runs = [await _run_of(service, caller.id, deal, terms, speed) for speed in computers]
    now, awaits_rivals = service.now(), after is not None and len(after.people) > 1
    race = Race(
        request.id,
        "open",
        request.guild_id,
        request.channel_id,
        now,
        [Entry(caller)],
        deal,
        Particulars(terms, now + OPEN_FOR, now),
        visited=request.visited,
    )
    async with service.store.write() as tables:
        if after and race.channel_id is None:
            async with holding(tables, after.id, service.instant()) as old:
                if await _open_sequel(tables, old.race):
                    raise RefusedError(Refusal.RACE_IS_HERE)
                old.race.particulars.sequel_id = race.id
        if await tables.races.add(race):
            async with holding(tables, race.id, service.instant()) as held:
                for speed, run in zip(computers, runs, strict=True):
                    await _seat_computer(held, speed, run)
                is_ready = race.channel_id is None and computers and not awaits_rivals
                if is_ready and held.race.status == "open":
                    await count_down(held)
        elif await tables.races.get(race.id) is None:
            raise RefusedError(Refusal.RACE_IS_HERE)
    await ping_role(service, RACE_PING, request)
    return await race_view(service, race.id)


async def again(
    service: Service, request: Request, race_id: int, where: Where = "chat"
) -> RaceView:
    """Another on the same terms, with the same computers. If such was called here, join that."""
    async with service.store.read() as tables:
        old = await stored_race(tables, race_id)
    if request.channel_id is None and request.guild_id != old.guild_id:
        request = Request(request.id, request.player)  # it moves into no new server
    speeds = sorted(RACERS[one.player.id] for one in old.entries if one.player.id in RACERS)
    if (current := await _called_since(service, request, race_id)) is None:
        try:
            return await call(service, request, old.terms, speeds[: old.terms.most - 1], old)
        except RefusedError:
            # Everybody presses Again at once.
            if (current := await _called_since(service, request, race_id)) is None:
                raise
    if current.placing_of(request.player.id):
        return current
    if current.terms != old.terms:
        raise RefusedError(Refusal.DIFFERENT_RACE_IS_HERE)
    return await join(service, request.player, current.id, where)


async def _called_since(service: Service, request: Request, race_id: int) -> RaceView | None:
    """A channel has one race at a time. With no channel, the old race names the next."""
    if request.channel_id is not None:
        return await race_in(service, request.channel_id)
    async with service.store.read() as tables:
        sequel = await _open_sequel(tables, await stored_race(tables, race_id))
    return race_view_of(sequel, service.instant()) if sequel else None


async def _open_sequel(tables: Tables, old: Race) -> Race | None:
    sequel_id = old.particulars.sequel_id
    sequel = await tables.races.get(sequel_id) if sequel_id else None
    return sequel if sequel and sequel.status == "open" else None


async def join(service: Service, player: Player, race_id: int, where: Where = "chat") -> RaceView:
    player = await admit(service, player)
    async with changing(service, race_id) as held:
        if held.race.entry_of(player.id) and held.race.status in LIVE:
            raise RefusedError(Refusal.ALREADY_RACING)
        _check_open(held.race, Refusal.TOO_LATE_TO_JOIN)
        await _seat(held, Entry(player))
        await _leave_a_call(held, player.id, where)
    return race_view_of(held.race, held.instant)


async def leave(service: Service, player_id: int, race_id: int) -> RaceView:
    async with changing(service, race_id) as held:
        if held.race.entry_of(player_id) is None:
            raise RefusedError(Refusal.NOT_IN_THE_RACE)
        _check_open(held.race, Refusal.TOO_LATE_TO_LEAVE)
        withdraw(held.race, player_id)
    return race_view_of(held.race, held.instant)


def withdraw(race: Race, player_id: int) -> None:
    """From an open race. Whoever joined next is then its caller."""
    race.entries = [entry for entry in race.entries if entry.player.id != player_id]
    if not race.people:
        race.status, race.entries, race.deal = "called off", [], None


async def start(service: Service, player_id: int, race_id: int, where: Where = "chat") -> RaceView:
    async with changing(service, race_id) as held:
        _check_caller(held.race, player_id)
        if len(held.race.entries) < 2:
            raise RefusedError(Refusal.NOBODY_TO_RACE)
        await count_down(held)
        await _leave_a_call(held, player_id, where)
    return race_view_of(held.race, held.instant)


async def _leave_a_call(held: Held, starter: int, where: Where) -> None:
    """In chat, the answer to the tap calls the others. From the table, a post has to."""
    race = held.race
    if where == "table" and race.status == "countdown" and race.address:
        number = [entry.player.id for entry in race.entries].index(starter)
        call = Post(
            PostId(START_CALL, race.id), race.address._replace(message_id=None), str(number)
        )
        await held.tables.posts.add(call, held.now)


async def add_computer(service: Service, player_id: int, race_id: int, speed: Speed) -> RaceView:
    async with service.store.read() as tables:
        race = await stored_race(tables, race_id)
    _check_caller(race, player_id)
    run = await _run_of(service, player_id, race.deal, race.terms, speed)
    async with changing(service, race_id) as held:
        _check_caller(held.race, player_id)
        await _seat_computer(held, speed, run)
    return race_view_of(held.race, held.instant)


async def drop_computers(service: Service, player_id: int, race_id: int) -> RaceView:
    async with changing(service, race_id) as held:
        _check_caller(held.race, player_id)
        held.race.entries = held.race.people
    return race_view_of(held.race, held.instant)


async def _run_of(
    service: Service, asker: int, deal: Deal | None, terms: Terms, speed: Speed
) -> Run:
    if deal is None:
        return Run()
    service.spend(limits.COMPUTERS, asker)
    async with service.turn_of(asker):
        return await played_out(service, deal, terms.minutes * 60, speed)


async def _seat_computer(held: Held, speed: Speed, run: Run) -> None:
    """In place of a name, the second of its speed and those after it have a number."""
    twins = sum(entry.player.id == _RACER_IDS[speed] for entry in held.race.entries)
    await _seat(held, Entry(Player(_RACER_IDS[speed], str(twins + 1) if twins else ""), run=run))


async def _seat(held: Held, entry: Entry) -> None:
    race = held.race
    race.entries.append(entry)
    if len(race.entries) == race.terms.most:
        await count_down(held)


def _check_open(race: Race, if_begun: Refusal) -> None:
    if race.status in ("countdown", "running"):
        raise RefusedError(if_begun)
    if race.status != "open":
        raise RefusedError(Refusal.RACE_CLOSED)


def _check_caller(race: Race, player_id: int) -> None:
    _check_open(race, Refusal.RACE_HAS_BEGUN)
    caller = race.people[0].player
    if caller.id != player_id:
        raise RefusedError(Refusal.ONLY_THE_CALLER, rival=caller.name)
