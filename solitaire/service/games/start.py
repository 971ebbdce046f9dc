"""Starting a solo game, and what starting any game has in common."""

from solitaire.rules.deals import Deal, numbered_deal
from solitaire.rules.variants import Variant
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import DAY
from solitaire.service.errors import RefusedError, RepeatError
from solitaire.service.games import clocks, steps
from solitaire.service.games.change import Change
from solitaire.service.games.dealing import fresh_deal
from solitaire.service.games.model import Details, Game, Kind, Place
from solitaire.service.players.model import Player, Request
from solitaire.service.ports import Tables
from solitaire.service.results.recording import tally_key


async def start_solo(
    service: Service, request: Request, variant: Variant, number: int | None, *, private: bool
) -> Game:
    player = await admit(service, request.player)
    plan = ""
    if number is None:
        number, plan = await fresh_deal(service, variant.key, player.id)
    details = Details(private=private, number=str(number), proven=bool(plan))
    change = new_game(service, request, "solo", [player], numbered_deal(variant, number), details)
    steps.deal_out(change, change.game.deal, plan)
    return await store_new(service, change)


async def admit(service: Service, player: Player) -> Player:
    """The player with their preferences, if they may have one more game."""
    service.spend(limits.NEW_GAMES, player.id)
    async with service.store.read() as tables:
        running = await tables.games.of_player(player.id, "running", limits.OPEN_GAMES)
        preferences = await tables.players.preferences(player.id)
    if len(running) >= limits.OPEN_GAMES and running[-1].updated_at > service.now() - DAY:
        raise RefusedError(
            f"You have {limits.OPEN_GAMES} games going. Finish one, or end one with `/resign`"
        )
    return player._replace(preferences=preferences)


def new_game(
    service: Service,
    request: Request,
    kind: Kind,
    players: list[Player],
    deal: Deal,
    details: Details,
) -> Change:
    now, place = service.now(), Place(request.guild_id, request.channel_id)
    game = Game(request.id, kind, "invited", players, place, deal, deal.start(), now, now, details)
    # The id of the game guards against a repeat. The interaction may also have ended another.
    return Change(game, now)


async def store_new(service: Service, change: Change) -> Game:
    """A repeat of the interaction gets the game that it started the first time."""
    try:
        async with service.store.write() as tables:
            await add_game(tables, change)
    except RepeatError:
        return await service.game(change.game.id)
    return change.game


async def add_game(tables: Tables, change: Change) -> None:
    game = change.game
    game.wake_at = clocks.wake_at(game)
    game.details.newcomer |= await tables.results.meet(game.players[0].id, tally_key(game))
    await tables.games.add(game, change.events)
