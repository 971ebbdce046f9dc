"""Reading and changing a server's settings."""

from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of
from solitaire.service.dailies.posts import redraw_cards
from solitaire.service.servers.model import Server


async def settings_of(service: Service, guild_id: int) -> Server:
    async with service.store.read() as tables:
        return await tables.servers.get(guild_id) or Server(guild_id)


async def is_set_up(service: Service, guild_id: int) -> bool:
    """Whether anything was ever chosen, if only to have no daily card."""
    async with service.store.read() as tables:
        return bool(await tables.servers.get(guild_id) or await tables.schedules.get(guild_id))


async def choose(service: Service, guild_id: int, **choices: int | str | None) -> None:
    """None leaves a setting as it is."""
    if given := {name: value for name, value in choices.items() if value is not None}:
        async with service.store.write() as tables:
            await tables.servers.change(guild_id, **given)
            if "champion_role" in given:
                await tables.crowns.look_at(guild_id, service.now())
            if "language" in given:
                await redraw_cards(tables, guild_id, [day_of(service.now())], service.now())


async def forget(service: Service, guild_id: int) -> None:
    async with service.store.write() as tables:
        await tables.schedules.drop(guild_id)
        await tables.servers.drop(guild_id)
