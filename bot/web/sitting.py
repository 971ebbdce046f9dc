"""What is done with the messages of a player who is signed in."""

import asyncio
import logging

from bot.web import calls, gate, protocol, sheets, starting, tournaments
from bot.web.guests import links
from bot.web.line import ClosedError, Line
from bot.web.lobby.page import Lobby
from bot.web.protocol import Json, Request
from bot.web.screen import Screen
from bot.web.upkeep import Upkeep
from render.text.language import language_of, load, speaking
from render.text.notices import Notice
from render.text.page import language_tag, page_words
from render.text.parts import parts
from render.text.reasons import say
from solitaire.rules.violations import ReasonError
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import (
    BusyError,
    RefusedError,
    StaleError,
    StoreUnavailableError,
    WorkerFailedError,
)
from solitaire.service.games import views
from solitaire.service.games.execute import execute, was_executed
from solitaire.service.games.queries import live_games
from solitaire.service.games.reactions import react
from solitaire.service.players import privacy, sign_ins
from solitaire.service.players.model import Preferences, SignIn
from solitaire.service.players.preferences import preferences_of, set_preferences
from solitaire.service.races import entering
from solitaire.service.races.views import own_race
from solitaire.service.servers import membership
from solitaire.service.solo.pausing import switch_time

log = logging.getLogger(__name__)

# These would store a player again who has just deleted their data.
_STORING = (protocol.Start, protocol.Invite, protocol.Entry, protocol.Settings, protocol.Sheet)


class Sitting:
    """One signed-in socket. It acts only ever as its own player."""

    def __init__(
        self, service: Service, line: Line, lobby: Lobby, session: str, sign_in: SignIn
    ) -> None:
        self._service, self._line, self._session = service, line, session
        self._sign_in, self._player = sign_in, sign_in.player
        self._screen = Screen(service, line, sign_in.player)
        self._lobby, self._upkeep = lobby, Upkeep(line)

    async def run(self, page_language: str) -> None:
        """The language is settled here, so that no move has to look it up."""
        try:
            self._spend()
        except RefusedError:
            await self._refuse(protocol.TOO_MANY, "too many messages")
        preferences = await preferences_of(self._service, self._player.id)
        language = language_of(preferences.language or preferences.locale)
        await load(language)
        with speaking(language):
            await self._welcome(preferences, page_language)
            await self._listen()

    async def _listen(self) -> None:
        try:
            while True:
                message = await self._line.receive(self._spend)
                if isinstance(message, protocol.Sheet | protocol.Record):
                    self._upkeep.keep(self._answer(message))  # slow; its player may walk away
                elif isinstance(message, Request):
                    await self._answer(message)
                elif message.type == "lobby":
                    await self._to_the_lobby()
                elif message.type == "ping":
                    await self._line.send({"type": "pong"})
                else:
                    await self._refuse(protocol.MALFORMED, "a second hello")
        finally:
            await asyncio.gather(self._screen.close(), self._upkeep.stop())

    async def _to_the_lobby(self) -> None:
        await self._screen.give_way_to(self._lobby.keep_up(self._line, self._sign_in))

    async def _answer(self, request: Request) -> None:
        await self._line.send({"type": "done", "id": request.id, **await self._done(request)})

    async def _refuse(self, code: int, reason: str) -> None:
        await self._line.close(code, reason)
        raise ClosedError

    def _spend(self) -> None:
        self._service.spend(limits.TABLE_MESSAGES, self._player.id)

    async def _check_session(self) -> None:
        if await sign_ins.session_of(self._service, self._session) is None:
            await self._refuse(protocol.SIGNED_OUT, "signed out")

    async def _welcome(self, preferences: Preferences, page_language: str) -> None:
        service, sign_in = self._service, self._sign_in
        games = await live_games(service, self._player.id)
        under_way = (view for view in games if view.status != "invited")
        last = max(under_way, key=lambda view: view.touched_at, default=None)
        first = sign_in.game_id
        # Those who launch an Activity together meet on the start page.
        if first is None and last and not sign_in.activity:
            first = last.id
        await self._line.send(
            {
                "type": "welcome",
                "name": self._player.name,
                "now": service.now(),
                "settings": _settings(preferences),
                "game": str(first) if first else None,
                "running": last and str(last.id),
                "calls": (standing := calls.calls_in(games)),
                "words": None if page_language == language_tag() else page_words(),
            }
        )
        self._upkeep.keep(calls.keep_calling(service, self._line, self._player.id, standing))

    async def _done(self, request: Request) -> Json:
        outcome, text = "ok", ""
        try:
            await self._do(request)
        except ReasonError as refusal:
            outcome, text = "refused", say(refusal.reason)
        except StaleError:
            outcome, text = "stale", Notice.MOVED_ON.text()
        except BusyError:
            outcome, text = "retry", Notice.BUSY.text()
        except StoreUnavailableError as error:
            log.warning("The database is unavailable at the table: %s", error)
            outcome, text = "retry", Notice.NO_STORE.text()
        except WorkerFailedError as error:
            log.warning("A worker failed at the table: %s", error)
            outcome, text = "refused", Notice.WORKER_FAILED.text()
        except ClosedError:
            raise
        except Exception:
            log.exception("Unexpected error at the table")
            outcome, text = "refused", Notice.APOLOGY.text()
        return {"outcome": outcome, "text": parts(text)}

    async def _do(self, request: Request) -> None:
        service, line, sign_in, player = self._service, self._line, self._sign_in, self._player
        if isinstance(request, _STORING) or getattr(request, "name", "") == "accept":
            await self._check_session()
        await gate.check_request(service, player, request)
        match request:
            case protocol.Command():
                await self._command(request)
            case protocol.Open():
                await self._screen.open(int(request.game))
            case protocol.Start():
                if game_id := await starting.start(service, sign_in, request):
                    await self._screen.open(game_id)
            case protocol.Room(act="leave"):
                await entering.leave(service, player.id, int(request.game))
                await self._to_the_lobby()
            case protocol.Room():
                await self._as_the_caller(request)
            case protocol.Entry(act="standings"):
                await self._to_the_lobby()
            case protocol.Entry():
                await tournaments.answer(service, sign_in, request)
            case protocol.Sheet():
                await line.send(await sheets.sheet_for(service, line, sign_in, request))
            case protocol.Record():
                await line.send(await sheets.record_sheet(service, sign_in))
            case protocol.React():
                await react(service, player.id, int(request.game), request.reaction)
            case protocol.Time():
                view = await switch_time(service, player.id, int(request.game), runs=request.runs)
                await self._screen.show(view)
            case protocol.Invite():
                await links.act(service, line, player, self._session, request)
            case protocol.Forget():
                await privacy.erase(service, player.id)
                await self._refuse(protocol.SIGNED_OUT, "forgotten")
            case protocol.Settings():
                if changes := request.changes.model_dump(exclude_unset=True):
                    await set_preferences(service, player.id, **changes)
                preferences = await preferences_of(service, player.id)
                await line.send({"type": "settings", "settings": _settings(preferences)})

    async def _as_the_caller(self, request: protocol.Room) -> None:
        service, player_id = self._service, self._player.id
        race = await own_race(service, player_id, int(request.game))
        if race.address:
            await membership.check_member(service, race.address.guild_id, player_id)
        if request.act == "computer":
            await entering.add_computer(service, player_id, race.id, "steady")
        else:
            await entering.start(service, player_id, race.id, "table")
        await self._screen.open(race.id)

    async def _command(self, request: protocol.Command) -> None:
        service, player, game_id = self._service, self._player, int(request.game)
        if request.name == "accept":
            await membership.check_game(service, player.id, game_id)
        command_id = protocol.digest_of(player.id, request.id).hex()[:32]
        try:
            view = await execute(
                service, player, game_id, request.meaning(), command_id, request.version, "table"
            )
        except StaleError:
            await self._screen.show(await views.view(service, player.id, game_id))
            if not await was_executed(service, command_id):
                raise
        else:
            await self._screen.show(view)


def _settings(preferences: Preferences) -> Json:
    return {name: getattr(preferences, name) for name in protocol.Choices.model_fields}
