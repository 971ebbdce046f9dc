"""A server's card of the day, and the word to its admin if it can't be posted."""

import asyncio
import logging
from datetime import date
from functools import partial

from bot.chat.api import channels, errors
from bot.chat.pages.daily import daily_card
from bot.chat.pages.options import Options
from bot.chat.pages.page import Page
from bot.chat.posting.posts import Drawn
from bot.chat.posting.sender import Sender
from bot.chat.roster import Roster
from render.text import dailies
from render.text.dailies import Section
from solitaire.rules.variants import VARIANTS
from solitaire.service.context import Service
from solitaire.service.dailies import schedules, yesterday
from solitaire.service.dailies.calendar import ONE_DAY, closes_at, monday_of
from solitaire.service.dailies.deals import grade_of
from solitaire.service.players.model import DELETED
from solitaire.service.posts.model import Post
from solitaire.service.results.model import Period
from solitaire.service.results.standings import Ranking, daily_table
from solitaire.service.seasons.model import Title, month_prize
from solitaire.service.seasons.titles import winners_of
from solitaire.service.servers import settings

log = logging.getLogger(__name__)


class DailyCards:
    def __init__(self, service: Service, sender: Sender, roster: Roster) -> None:
        self._service, self._sender, self._roster = service, sender, roster
        self._drawing = asyncio.Lock()  # so that players' pictures need not wait for a whole batch

    async def draw(self, post: Post, options: Options) -> Drawn:
        service, guild_id = self._service, post.address.guild_id
        day, now = date.fromordinal(post.id.owner), service.now()
        sections = [await self._section(guild_id, key, day) for key in post.about.split()]
        champions = await self._champions(guild_id, day) if day.day == 1 else []
        async with self._drawing:
            page = await service.workers.posters.run(daily_card, day, sections, champions, options)
        is_planned = post.owed and await schedules.is_planned(service, post)
        # It gets the best lines of the day before once that day has closed.
        closes = closes_at(day - ONE_DAY)
        return Drawn(page, "plain" if is_planned else "moot", closes + 1 if now <= closes else None)

    async def _champions(self, guild_id: int, first: date) -> list[Title]:
        prize = month_prize((first - ONE_DAY).replace(day=1))
        fetch = partial(winners_of, self._service, guild_id, prize)
        return (await self._roster.without_leavers(guild_id, fetch)).rows

    async def _section(self, guild_id: int, key: str, day: date) -> Section:
        async def table(period: Period, day: date) -> Ranking:
            fetch = partial(daily_table, self._service, guild_id, key, period, day)
            return await self._roster.without_leavers(guild_id, fetch)

        # These first: they find out who has left, and the counts leave those out.
        today, winners = await table("today", day), await table("today", day - ONE_DAY)
        week = await table("week", day - ONE_DAY) if day == monday_of(day) else None
        before = await yesterday.before(self._service, guild_id, key, day)
        grade = await grade_of(self._service, key, day)
        return Section(VARIANTS[key], grade, today, before, winners, week)

    async def tell(self, post: Post, refusal: int | None) -> None:
        """If the admin takes no direct messages, `/setup` still shows the trouble."""
        service, client = self._service, self._sender.client
        trouble = "" if refusal is None else str(refusal)
        schedule, has_given_up = await schedules.note_trouble(service, post, trouble)
        if schedule is None or refusal is None or (schedule.trouble and not has_given_up):
            return
        if has_given_up:
            log.warning("Gave up posting the daily in server %s", schedule.guild_id)
            if client.get_guild(schedule.guild_id) is None:  # left while the bot was down
                await settings.forget(service, schedule.guild_id)
        if schedule.admin_id == DELETED:
            return
        letter = dailies.last_letter_to_admin if has_given_up else dailies.letter_to_admin
        async with self._sender.languages.for_player(schedule.admin_id):
            page = Page(content=letter(schedule, refusal))
        try:
            await channels.write_to(client, schedule.admin_id, page)
        except errors.DISCORD_ERRORS as error:
            log.info("Could not tell the admin of server %s: %s", schedule.guild_id, error)
