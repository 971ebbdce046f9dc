"""Posting each server's daily card once, and keeping its standings current."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

import discord

from bot.chat.api import channels, errors
from bot.chat.api.uploads import Uploads
from bot.chat.languages import Languages
from bot.chat.pages.custom_ids import play_daily
from bot.chat.pages.page import Page
from bot.chat.pages.standings import daily_card
from bot.chat.roster import Roster
from render.text import dailies
from render.text.dailies import Opening
from solitaire.rules.variants import VARIANTS
from solitaire.service.addresses import Shards
from solitaire.service.context import Service
from solitaire.service.dailies import schedules, yesterday
from solitaire.service.dailies.calendar import ONE_DAY, day_of, monday_of
from solitaire.service.dailies.deals import grade_of
from solitaire.service.dailies.model import Post, Schedule
from solitaire.service.players.model import DELETED
from solitaire.service.results.model import Period
from solitaire.service.results.standings import Table, daily_table
from solitaire.service.servers import settings

log = logging.getLogger(__name__)

_LOOK_BACK = 50  # messages
_PATIENCE = 30  # seconds, which end before the claim on a schedule does


class DailyPosts:
    def __init__(
        self,
        client: discord.Client,
        service: Service,
        uploads: Uploads,
        roster: Roster,
        languages: Languages,
        shards: Callable[[], Shards],
    ) -> None:
        self._client, self._service, self._shards = client, service, shards
        self._uploads, self._roster, self._languages = uploads, roster, languages
        self._drawing = asyncio.Lock()  # so that players' pictures need not wait for a whole batch

    async def post_due(self) -> bool:
        due = await schedules.due(self._service, self._shards())
        day, posts = day_of(self._service.now()), []
        for schedule in due:
            if taken := await schedules.take(self._service, schedule, day):
                posts.append(taken)
        if posts:
            # Once, not by each server that finds them missing.
            for key in {key for schedule in posts for key in schedule.keys}:
                await grade_of(self._service, key, day)
            await asyncio.gather(*(self._post_all(schedule, day) for schedule in posts))
        return bool(due)

    async def refresh(self) -> bool:
        return await schedules.refresh_stale(self._service, self._shards(), self._redraw) > 0

    async def _post_all(self, schedule: Schedule, day: date) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                for key in schedule.keys:
                    await self._post(Post(schedule.guild_id, key, day, schedule.channel_id))
        except errors.DISCORD_ERRORS as error:
            log.warning("Could not post the daily in server %s: %s", schedule.guild_id, error)
            if not errors.is_passing(error):
                await self._note_refusal(schedule, errors.code_of(error))
        else:
            await schedules.done(self._service, schedule, day)

    async def _note_refusal(self, schedule: Schedule, code: int) -> None:
        if await schedules.refused(self._service, schedule, str(code)):
            log.warning("Gave up posting the daily in server %s", schedule.guild_id)
            if self._client.get_guild(schedule.guild_id) is None:  # left while the bot was down
                await settings.forget(self._service, schedule.guild_id)
            await self._tell_admin(schedule, partial(dailies.last_letter_to_admin, schedule, code))
        elif not schedule.trouble:
            await self._tell_admin(schedule, partial(dailies.letter_to_admin, schedule, code))

    async def _post(self, post: Post) -> None:
        earlier = await schedules.begin(self._service, post)
        if earlier and earlier.message_id and await self._is_there(earlier):
            return
        # With the id of a card that was deleted, or Discord would take this one for its repeat.
        nonce = channels.nonce_of(earlier or post)

        async def attempt(picture: bool) -> int | None:
            page = await self._card(post, picture)
            return (await channels.post(self._client, post.address, page, nonce)).message_id

        drawn_at = self._service.now()
        message_id = await self._find(post) if earlier else None
        if message_id is None:
            message_id = await self._uploads.if_allowed(post.channel_id, attempt)
        await schedules.sent(self._service, post._replace(message_id=message_id), drawn_at)

    async def _is_there(self, post: Post) -> bool:
        """An edit tells, and unlike reading it needs no further permission."""
        try:
            await self._edit(post)
        except discord.HTTPException as error:
            if error.code not in errors.SEND_ANEW:
                raise
            return error.code != errors.UNKNOWN_MESSAGE
        return True

    async def _find(self, post: Post) -> int | None:
        """A card that went out just before a crash, too long ago for its nonce to help."""
        wanted = play_daily(post.key, post.day)
        with suppress(discord.Forbidden):
            for message in await channels.latest(self._client, post.address, _LOOK_BACK):
                if message.author == self._client.user and not message.interaction_metadata:
                    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                    if any(part.custom_id == wanted for row in rows for part in row.children):
                        return message.id
        return None

    async def _card(self, post: Post, picture: bool) -> Page:
        grade = await grade_of(self._service, post.key, post.day)
        table, before = await self._table(post, "today", post.day), await self._opening(post)
        async with self._drawing, self._languages.for_server(post.guild_id):
            return await self._service.workers.posters.run(
                daily_card, VARIANTS[post.key], post.day, grade, table, before, picture
            )

    async def _opening(self, post: Post) -> Opening:
        day, is_monday = post.day - ONE_DAY, post.day == monday_of(post.day)
        # These first: they find out who has left, and the counts leave those out.
        winners = await self._table(post, "today", day)
        week = await self._table(post, "week", day) if is_monday else None
        found = await yesterday.before(self._service, post.guild_id, post.key, post.day)
        return Opening(found, winners, week)

    async def _table(self, post: Post, period: Period, day: date) -> Table:
        fetch = partial(daily_table, self._service, post.guild_id, post.key, period, day)
        return await self._roster.without_leavers(post.guild_id, fetch)

    async def _edit(self, post: Post) -> None:
        async def attempt(picture: bool) -> None:
            page = await self._card(post, picture)
            await channels.edit(self._client, post.address, page)

        await self._uploads.if_allowed(post.channel_id, attempt)

    async def _redraw(self, post: Post) -> bool:
        """False if it is worth another try. A card that was deleted waits for `/setup`."""
        try:
            await self._edit(post)
        except errors.DISCORD_ERRORS as error:
            log.info("Could not update the daily card in server %s: %s", post.guild_id, error)
            return not errors.is_passing(error)
        return True

    async def _tell_admin(self, schedule: Schedule, letter: Callable[[], str]) -> None:
        """If they take no direct messages, `/setup` still shows the trouble."""
        if schedule.admin_id == DELETED:
            return
        async with self._languages.for_player(schedule.admin_id):
            page = Page(content=letter())
        try:
            await channels.write_to(self._client, schedule.admin_id, page)
        except errors.DISCORD_ERRORS as error:
            log.info("Could not tell the admin of server %s: %s", schedule.guild_id, error)
