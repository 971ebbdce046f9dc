"""Keeping track of the chat messages that show games. Each commit marks its game's as due."""

from collections.abc import Collection

from solitaire.service.addresses import EVERYONE, Address, BoardId, CaughtUp, Display, Shards
from solitaire.service.context import Service
from solitaire.service.games.views import GameView, view_for
from solitaire.service.instants import DAY

_FIRST_PAUSE = 30  # seconds


async def display_of(service: Service, game_id: int, seat: int = 0) -> Display | None:
    return await service.store.display(BoardId(game_id, seat))


async def display_for(service: Service, view: GameView, address: Address) -> Display:
    """A game that was started outside chat gets its display where it is first asked for."""
    if display := await display_of(service, *view.board):
        return display
    display = Display(view.id, view.board.seat if view.private else EVERYONE, address)
    async with service.store.write() as tables:
        await tables.displays.add(display)
        return await tables.displays.get(display.board) or display


async def view_on(service: Service, display: Display) -> GameView:
    """What the display's audience may see."""
    game = await service.game(display.game_id)
    viewer = game.players[display.audience].id if display.is_private else None
    return view_for(game, viewer, service.now())


async def due(service: Service, shards: Shards, limit: int) -> list[BoardId]:
    """The boards that need a redraw or a reminder."""
    async with service.store.read() as tables:
        return await tables.displays.due(shards, service.now(), limit)


async def move(service: Service, display: Display, address: Address) -> None:
    async with service.store.write() as tables:
        await tables.displays.move(display, address)


async def set_reminder(service: Service, display: Display, message_id: int | None) -> None:
    async with service.store.write() as tables:
        await tables.displays.set_reminder(display, message_id)


def caught_up(view: GameView) -> CaughtUp:
    """A display that shows this view has nothing to do until the next reminder."""
    return CaughtUp(view.board, view.revision, min(view.reminders.values(), default=None))


async def note_caught_up(service: Service, notes: Collection[CaughtUp]) -> None:
    """One that a later commit has made due again stays so."""
    async with service.store.write() as tables:
        await tables.displays.catch_up(notes)


def pause_after(failures: int) -> int:
    return min(_FIRST_PAUSE << min(failures, 15), 7 * DAY)


async def put_off(service: Service, display: Display) -> None:
    """Try again later, and ever later, unless the game has changed meanwhile."""
    async with service.store.write() as tables:
        await tables.displays.put_off(display, service.now() + pause_after(display.failures))


async def outdate(service: Service, game_id: int) -> None:
    """Have the game drawn again, though it has not changed."""
    async with service.store.write() as tables:
        await tables.displays.outdate(game_id, service.now())
