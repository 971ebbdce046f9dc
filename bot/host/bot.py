"""The bot, put together: the Discord client and the jobs that run beside it."""

import asyncio
from functools import partial

from bot.chat.champion_roles import move_champion_roles
from bot.chat.client import Client
from bot.chat.pages.table import Entrance
from bot.chat.posting.delivery import Delivery
from bot.chat.posting.due_boards import DueBoards
from bot.chat.posting.streak_reminders import StreakReminders
from bot.chat.rights import Rights
from bot.host.deadlines import wake_due_games, wake_due_tournaments
from bot.host.metrics import Metrics
from bot.host.scheduler import Job, Scheduler
from bot.host.uptime import BEAT, Uptime
from solitaire.service.context import Service
from solitaire.service.dailies.assistance import forget_visits
from solitaire.service.dailies.attempts import forget_spent_attempts
from solitaire.service.dailies.deals import make_ahead
from solitaire.service.dailies.schedules import post_due_cards
from solitaire.service.guests.forgetting import forget_due
from solitaire.service.players.sign_ins import forget_expired
from solitaire.service.seasons.months import count_due_months
from solitaire.service.solo.dealing import make_spare_deal


class Bot:
    """Whoever runs it logs the client in, and starts `scheduler` or drives its jobs."""

    def __init__(
        self,
        service: Service,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        entrance: Entrance | None = None,
    ) -> None:
        self.service, self.metrics = service, Metrics()
        self.client = client = Client(
            service, self.metrics.answered, shard_count, shard_ids, entrance
        )
        service.is_member = client.roster.has
        service.right_in = Rights(client, service).of
        self.uptime = uptime = Uptime(service, client)
        self._boards = DueBoards(service, client.boards)
        self.delivery = Delivery(
            service, client.sender, [self._boards, client.posts], lambda: uptime.steady
        )
        streaks = StreakReminders(client, service, client.boards.languages)
        jobs = [
            Job("heartbeat", BEAT, uptime.pulse),
            Job("deadlines", 1, lambda: wake_due_games(service, uptime.steady)),
            Job("tournaments", 1, lambda: wake_due_tournaments(service, uptime.steady)),
            Job("delivery", 1, self.delivery.run),
            Job("months", 5, lambda: count_due_months(service, uptime.steady)),
            Job("champion roles", 5, lambda: move_champion_roles(client, service, uptime.steady)),
            Job("daily cards", 5, lambda: post_due_cards(service, uptime.steady)),
            Job("streak reminders", 1, streaks.send_next),
            Job("daily deals", 600, partial(make_ahead, service), is_chore=True),
            Job("spare deals", 1, partial(make_spare_deal, service), is_chore=True),
            Job("old visits", 600, partial(forget_visits, service), is_chore=True),
            Job("spent attempts", 600, partial(forget_spent_attempts, service), is_chore=True),
            Job("expired sign-ins", 600, partial(forget_expired, service), is_chore=True),
            Job("guests", 600, partial(forget_due, service), is_chore=True),
            Job("commands", 600, client.register_commands, is_chore=True),
        ]
        self.scheduler = Scheduler(jobs, self.metrics)

    async def finish(self) -> None:
        """Take nothing new, and complete what is under way."""
        await asyncio.gather(self.client.boundary.drain(), self.scheduler.stop())
        await self.delivery.finish()
        await self._boards.finish()
