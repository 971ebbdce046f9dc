"""Two challenges that answer each other make one match, even from two processes at once."""

from solitaire.service.addresses import BoardId
from solitaire.service.context import Service
from solitaire.service.games.model import Change, Game
from solitaire.service.games.start import add_game
from solitaire.service.matches.kind import Match
from solitaire.service.players.model import ANYONE, Request

_LOOKED_AT = 25


async def offer_unless_crossed(
    service: Service, request: Request, offer: Change, join: bool
) -> int | None:
    """Stores the offer, or else returns the id of the one that it answers."""
    own, rival = request.player.id, offer.game.players[1].id
    answered = [own] * (rival != ANYONE) + [ANYONE] * join  # challenges to these
    async with service.store.write() as tables:
        await tables.meeting.lock(request.guild_id)
        if await tables.games.get(request.id):  # a repeat
            return None
        if rival == ANYONE:
            ids = await tables.meeting.matches(request.guild_id, "invited", _LOOKED_AT)
            waiting = await tables.games.several(ids)
        else:
            waiting = await tables.games.of_player(rival, "invited", _LOOKED_AT)
        addresses = await tables.displays.addresses([game.id for game in waiting])
        for game in waiting:
            host, guest = (game.players[game.kind.inviter - seat].id for seat in (0, 1))
            address = addresses.get(BoardId(game.id))
            is_here = (address and address.channel_id) == request.channel_id
            is_near = is_here or (join and guest == own)
            is_answer = host != own and rival in (host, ANYONE) and guest in answered
            if is_answer and is_near and _wish(game) == _wish(offer.game):
                return game.id
        await add_game(tables, request, offer)
    return None


def _wish(game: Game) -> object:
    terms = Match.of(game).terms
    return game.guild_id, terms.pace, terms.two_legs, terms.rematch
