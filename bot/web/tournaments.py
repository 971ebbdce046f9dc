"""What a player at the table asks of a tournament. `calls.py` takes them to each round's game."""

from bot.web.protocol import Entry, Json
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.players.model import SignIn
from solitaire.service.servers import membership
from solitaire.service.tournaments import entering, listing, organising


def asking(tournament_id: int, act: str) -> Json:
    return {"type": "tournament", "game": str(tournament_id), "act": act}


async def answer(service: Service, sign_in: SignIn, wish: Entry) -> None:
    """Only of one that the player's start page shows."""
    found = (one for one in await listing.concerning(service, sign_in) if one.id == int(wish.game))
    if (tournament := next(found, None)) is None:
        raise RefusedError(Refusal.NO_SUCH_TOURNAMENT)
    player = sign_in.player
    if wish.act == "leave":
        await entering.leave(service, player.id, tournament.id)
        return
    await membership.check_member(service, tournament.address.guild_id, player.id)
    if wish.act == "join":
        await entering.join(service, player, tournament.id)
    else:
        await organising.start(service, organising.Organiser(player.id), tournament.id)
