"""What starting any game has in common."""

from collections.abc import Sequence

from solitaire.rules.deals import Deal
from solitaire.service import limits
from solitaire.service.addresses import EVERYONE, Display
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError, RepeatError
from solitaire.service.games.change import falls_due_at, save
from solitaire.service.games.kind import Kind, kind_of
from solitaire.service.games.model import Change, Details, Game, Seat
from solitaire.service.instants import DAY
from solitaire.service.players.model import COMPUTER, Player, Request
from solitaire.service.ports import Tables


async def admit(service: Service, player: Player) -> Player:
    """The player with their preferences, if they may have one more game."""
    service.spend(limits.NEW_GAMES, player.id)
    async with service.store.read() as tables:
        running = await tables.games.of_player(player.id, "running", limits.OPEN_GAMES)
        preferences = await tables.players.preferences(player.id)
    if len(running) >= limits.OPEN_GAMES and running[-1].updated_at > service.now() - DAY:
        raise RefusedError(Refusal.TOO_MANY_GAMES, most=limits.OPEN_GAMES)
    return player._replace(preferences=preferences)


def new_game(
    service: Service,
    request: Request,
    kind: Kind,
    players: Sequence[Player],
    deal: Deal,
    details: Details,
) -> Change:
    now, seats = service.now(), [Seat(player) for player in players]
    asker = [player.id for player in players].index(request.player.id)
    seats[asker] = seats[asker]._replace(touched_at=service.clock())
    game = Game.undealt(request.id, kind, request.guild_id, seats, deal, now)
    game.details = details
    game.shard_key = request.address.discords_id if request.address else None
    # The id of the game guards against a repeat. The request may also have ended another.
    return Change(game, now)


async def store_new(
    service: Service, request: Request, change: Change, beside: Change | None = None
) -> Game:
    """A repeat of the request gets the game that it started the first time.

    `beside` is a change to another game that stands or falls with it.
    """
    try:
        async with service.store.write() as tables:
            await add_game(tables, request, change)
            if beside:
                await save(tables, beside)
    except RepeatError:
        return await service.game(change.game.id)
    return change.game


async def add_game(tables: Tables, request: Request, change: Change) -> None:
    game = change.game
    game.wake_at = falls_due_at(game)
    first = next(player for player in game.players if player.id != COMPUTER)
    game.details.newcomer |= await tables.results.meet(first.id, game.tally_key)
    if name := kind_of(game).deal_name:
        key = game.deal.variant.key
        game.details.practice |= await tables.results.knows_deal(request.player.id, key, name)
    await tables.games.add(change)
    if address := request.address:
        audience = 0 if game.details.private else EVERYONE
        await tables.displays.add(Display(game.id, audience, address, due_at=change.now))
