"""Keeping each race to one card: as the answer to a click, or when it falls due."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.chat.answering.responder import Responder
from bot.chat.api import channels, errors
from bot.chat.api.places import is_member
from bot.chat.pages.options import Options
from bot.chat.pages.page import Item, Page
from bot.chat.pages.race import card_page, start_call_page
from bot.chat.posting.boards import Boards
from bot.chat.recent import Recent
from solitaire.service.addresses import Address, Shards, discords_id
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError, StoreUnavailableError
from solitaire.service.players.model import DELETED
from solitaire.service.races import cards
from solitaire.service.races.model import LIVE
from solitaire.service.races.views import RaceView, race_view

log = logging.getLogger(__name__)

_BATCH = 20
_GAP = 0.05  # seconds between two cards: a whole batch at once would hold up every move for 0.2 s
_AFTER_A_FAILURE = 30  # seconds
_AFTER_AN_ERROR = 600


class _Card(NamedTuple):
    """What this process knows of the card of a live race."""

    items: list[Item]  # as shown, so that standings that have not changed cost no request


class RaceCards:
    def __init__(self, client: discord.Client, service: Service, boards: Boards) -> None:
        self._client, self._service, self._boards = client, service, boards
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._known: dict[int, _Card] = {}
        self._resting = Recent(cards.REDRAW - 1, service.monotonic)
        self._under_way: dict[int, asyncio.Task[None]] = {}

    def lock(self, race_id: int) -> asyncio.Lock:
        return self._locks.setdefault(race_id, asyncio.Lock())

    def _is_visit(self, race: RaceView) -> bool:
        return race.address is not None and not is_member(self._client, race.address)

    def _language_of(self, race: RaceView) -> AbstractAsyncContextManager[object]:
        guild_id, languages = race.address.guild_id if race.address else 0, self._boards.languages
        is_hosts = discords_id(guild_id) is None and race.caller is not None
        caller_id = race.caller.id if race.caller else 0
        return languages.for_player(caller_id) if is_hosts else languages.for_server(guild_id)

    async def _page(self, race: RaceView, pictures: bool) -> Page:
        options = Options(pictures, has_table=self._boards.has_table, is_visit=self._is_visit(race))
        async with self._language_of(race):
            if race.status == "over":
                return await self._service.workers.posters.run(card_page, race, options)
            return card_page(race, options)

    async def show(self, reply: Responder, race: RaceView, *, anew: bool = False) -> None:
        """In place of the message that was clicked, or `anew` at the bottom of the channel."""
        page, as_text = await self._page(race, reply.may_attach), partial(self._page, race, False)
        if anew:
            shown = await reply.send(page, private=False, instead=as_text)
        else:
            shown = await reply.update(page, instead=as_text)
        was_there = race.address and race.address.message_id in self._boards.tokens
        if reply.is_visit and shown.is_private and was_there and anew:
            return  # Discord has hidden this one, so the others keep theirs
        self._boards.tokens.keep(shown)
        await self._settle(race, shown.message_id, _Card(page.items))

    async def _settle(self, race: RaceView, message_id: int | None, card: _Card) -> None:
        assert race.address is not None
        self._boards.scroll.watch(race.address.channel_id)
        self._known[race.id] = card
        if race.status == "running":
            self._resting.note(race.id)
        elif race.status not in LIVE:
            del self._known[race.id]
        if message_id and message_id != race.address.message_id:
            await cards.move(self._service, race.id, message_id)
            await self._boards.remove(race.address)
        await cards.note_shown(self._service, race)

    async def check_on(self, race: RaceView) -> None:
        """Somebody has not seen the card. If it was deleted, a redraw finds that out."""
        if card := self._known.get(race.id):
            self._known[race.id] = card._replace(items=[])
        if race.status == "open":
            await cards.put_off(self._service, race, cards.REDRAW)

    async def run(self, shards: Callable[[], Shards]) -> bool:
        """Starts a batch. A slow channel is left to finish by itself. True if there was work."""
        under_way = self._under_way
        for race_id in await cards.due(self._service, shards(), _BATCH + len(self._locks)):
            if race_id not in under_way and race_id not in self._locks:
                await asyncio.sleep(_GAP if under_way else 0)
                under_way[race_id] = asyncio.create_task(self._attend(race_id))
        had_work = bool(under_way)
        if under_way:
            await asyncio.wait(under_way.values(), timeout=1)
        await asyncio.gather(*(under_way.pop(one) for one in [*under_way] if under_way[one].done()))
        return had_work

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)

    async def _attend(self, race_id: int) -> None:
        with suppress(StoreUnavailableError, RefusedError):
            async with self.lock(race_id):
                race = await race_view(self._service, race_id)
                if race.status == "running" and race_id in self._resting:
                    await cards.note_shown(self._service, race)  # a racer has just finished
                    return
                try:
                    if race.uncalled:
                        race = await self._call_to_the_start(race)
                    await self._redraw(race)
                except errors.DISCORD_ERRORS as error:
                    log.warning("Could not reach the channel of race %s: %r", race_id, error)
                    if not (self._is_visit(race) and errors.is_passing(error)):
                        self._known.pop(race_id, None)
                    # Repeating a refused request earns a ban, so that waits for the next change.
                    pause = _AFTER_A_FAILURE if errors.is_passing(error) else None
                    await cards.put_off(self._service, race, pause)
                except StoreUnavailableError:
                    raise
                except Exception:
                    log.exception("Unexpected error on showing race %s", race_id)
                    await cards.put_off(self._service, race, _AFTER_AN_ERROR)

    async def _call_to_the_start(self, race: RaceView) -> RaceView:
        """For a start at the live table, which has no tap in chat to answer."""
        called = [one.id for one in race.uncalled if one.id > DELETED and one.preferences.pings]
        if called and race.status in LIVE:
            async with self._language_of(race):
                page = start_call_page(race, called, Options(has_table=self._boards.has_table))
            try:
                await self._send_below(race, page)
            except discord.HTTPException as error:
                if errors.is_passing(error):
                    raise
                log.info("The racers of %s could not be called: %s", race.id, error)
        await cards.note_called(self._service, race.id)
        return await race_view(self._service, race.id)

    async def _send_below(self, race: RaceView, page: Page) -> None:
        """The token of the last tap on the card needs no permission."""
        assert race.address is not None
        with suppress(discord.HTTPException):
            if await self._boards.tokens.follow_up(race.address.message_id, page):
                return
        if not self._is_visit(race):
            nonce = channels.nonce_of("start", race.id)
            await channels.post(self._client, race.address, page, nonce)

    async def _redraw(self, race: RaceView) -> None:
        address, card = race.address, self._known.get(race.id, _Card([]))
        assert address is not None
        if self._is_visit(race):
            await self._redraw_by_token(race, card)
            return
        is_news = race.status in LIVE or (race.status == "over" and race.id in self._known)
        comes_down = is_news and race.status == "over" and self._boards.scroll.has_buried(address)

        async def attempt(pictures: bool) -> tuple[Page, Address]:
            page = await self._page(race, pictures)
            if page.items == card.items:
                return page, address
            if address.message_id and not comes_down and await self._edit(address, card, page):
                return page, address
            if address.message_id and not is_news:
                return page, address  # an old card that somebody has deleted stays away
            nonce = channels.nonce_of("race", race.id, race.revision, address)
            return page, await channels.post(self._client, address, page, nonce)

        page, moved_to = await self._boards.uploads.if_allowed(address.channel_id, attempt)
        card = card._replace(items=page.items)
        await self._settle(race, moved_to.message_id, card)

    async def _redraw_by_token(self, race: RaceView, card: _Card) -> None:
        """Without one, the card waits for a click."""
        assert race.address is not None
        if (message_id := race.address.message_id) not in self._boards.tokens:
            self._known.pop(race.id, None)
            await cards.put_off(self._service, race, None)
            return

        async def attempt(pictures: bool) -> Page:
            page = await self._page(race, pictures)
            if page.items != card.items:
                await self._boards.tokens.edit(message_id, page)
            return page

        page = await self._boards.uploads.if_allowed(race.address.channel_id, attempt)
        await self._settle(race, message_id, card._replace(items=page.items))

    async def _edit(self, address: Address, card: _Card, page: Page) -> bool:
        """False if a new message has to take its place. A click's token needs no permission."""
        with suppress(discord.HTTPException):
            if await self._boards.tokens.edit(address.message_id, page):
                return True
        try:
            await channels.edit(self._client, address, page)
        except discord.HTTPException as error:
            if error.code not in errors.SEND_ANEW:
                raise
            return False
        return True
