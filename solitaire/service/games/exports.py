"""Game records, and who may have one when: a record shows every hidden card."""

from solitaire.rules.records import ENDINGS, Ending, Record
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError
from solitaire.service.games.change import change_game
from solitaire.service.games.kind import Recorded, kind_of
from solitaire.service.games.model import Change, Event, Game
from solitaire.service.games.steps import line_to
from solitaire.service.games.views import GameView, allowed_view, view_for
from solitaire.service.players.model import ANYONE, COMPUTER, DELETED, RACERS

# A record is the same in every language.
_NAMES = {DELETED: "Deleted player", ANYONE: "Anyone"}


def recorded_names(game: Game) -> list[str]:
    names = _NAMES | {COMPUTER: f"{kind_of(game).computer_level.capitalize()} computer"}
    return [
        f"{RACERS[player.id].capitalize()} computer {player.name}".strip()
        if player.id in RACERS
        else names.get(player.id, player.name)
        for player in game.players
    ]


async def export(service: Service, player_id: int, game_id: int) -> tuple[GameView, list[Record]]:
    """For a player of the game."""
    (await service.game(game_id)).own_seat(player_id)
    return await replay(service, player_id, game_id)


async def replay(service: Service, viewer: int, game_id: int) -> tuple[GameView, list[Record]]:
    """For anyone who may see the game."""
    game = await service.game(game_id)
    seen = allowed_view(game, viewer, service.now())
    records = await records_of(service, game)
    await give_away(service, viewer, game)
    return seen, records


async def give_away(service: Service, player_id: int, game: Game) -> None:
    """For whoever has been shown its hidden cards, a solo deal is practice from now on."""

    async def decide(change: Change) -> None:
        change.game.details.practice |= change.game.status == "running"
        change.effect = "quiet"

    if deal_name := kind_of(game).deal_name:
        async with service.store.write() as tables:
            await tables.results.learn_deal(player_id, game.deal.variant.key, deal_name)
        if game.status == "running" and game.seat_of(player_id) is not None:
            await change_game(service, game.id, decide)


async def records_of(service: Service, game: Game) -> list[Record]:
    """One record for each leg."""
    if reason := view_for(game, None, service.now()).why_secret:
        raise RefusedError(reason)
    async with service.store.read() as tables:
        log = await tables.games.log(game.id)
    return [_record(game, leg, line_to(log, leg.head)) for leg in kind_of(game).recorded(game)]


def _record(game: Game, leg: Recorded, line: list[Event]) -> Record:
    extra = {
        "players": recorded_names(game),
        "started": line[0].at,
        "undos": game.details.line.undos,
        "hints": game.details.line.hints,
        **{key: value for key, value in leg.notes.items() if value is not None},
    }
    ending = Ending(leg.end, leg.winner) if leg.end and leg.end in ENDINGS else None
    moves = [(step.seat or 0, move) for step in line for move in step.moves]
    return Record.of(leg.deal, moves, ending, extra)
