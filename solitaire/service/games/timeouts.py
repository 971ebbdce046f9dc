"""What happens to games while nobody plays."""

from solitaire.service.context import Service
from solitaire.service.games.change import change_game, falls_due_at
from solitaire.service.games.kind import kind_of
from solitaire.service.games.model import Change


async def wake(service: Service, game_id: int) -> None:
    """Apply what has fallen due, if anything has."""

    async def decide(change: Change) -> None:
        due_at = falls_due_at(change.game)
        if due_at is not None and due_at <= change.now:
            kind_of(change.game).expire(change)
        else:
            change.effect = "quiet"

    game = (await change_game(service, game_id, decide)).game
    await kind_of(game).wake(service, game)


async def lose_channel(service: Service, game_id: int) -> None:
    async def decide(change: Change) -> None:
        kind_of(change.game).lose_channel(change)
        change.effect = "quiet"

    await change_game(service, game_id, decide)
