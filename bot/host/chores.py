"""The jobs that look after the installation, rather than its games."""

from datetime import UTC, datetime

from bot.host.scheduler import Job
from bot.host.settings import Settings
from bot.host.table_check import TableWatch
from data.automatic_backups import back_up_daily
from data.url import address_of, file_of


def chores_for(settings: Settings) -> list[Job]:
    jobs = []
    if store := file_of(address_of(settings.database_url)):

        async def back_up() -> None:
            await back_up_daily(store, datetime.now(UTC).date(), settings.backup_days)

        jobs.append(Job("backups", 3600, back_up, is_chore=True))
    if settings.table_url:
        jobs.append(Job("table address", 30, TableWatch(settings).run, is_chore=True))
    return jobs
