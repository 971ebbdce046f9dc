"""Who may send what. For a guest, all that is not named here is refused, a new message too."""

from contextlib import suppress

from bot.web.protocol import Command, Forget, Open, React, Request, Settings, Sheet, Start
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games.views import view
from solitaire.service.players.model import Player
from solitaire.service.servers import membership


async def check_request(service: Service, player: Player, request: Request) -> None:
    if player.kind == "guest":
        if not await _is_for_guests(service, player, request):
            raise RefusedError(Refusal.NOT_FOR_GUESTS)
        return
    match request:
        case Forget():  # a browser's sign-in is not proof enough
            raise RefusedError(Refusal.ONLY_FOR_GUESTS)
        case Sheet() | Start(kind="practice"):  # these show a game's cards
            if not await _has_seat(service, player, request.game):
                await membership.check_game(service, player.id, int(request.game))


async def _is_for_guests(service: Service, guest: Player, request: Request) -> bool:
    match request:
        case (
            Open()
            | Command()
            | React()
            | Sheet(type="rules" | "story")
            | Start(kind="rematch" | "accept")
        ):
            return await _has_seat(service, guest, request.game)
        case Settings():
            return not request.changes.streak_reminder
    return isinstance(request, Forget)


async def _has_seat(service: Service, player: Player, game_id: str) -> bool:
    with suppress(RefusedError):
        return (await view(service, player.id, int(game_id))).seat is not None
    return False
