"""A player's own page: their streak, bests and ratings, and their server's standings."""

from functools import partial
from typing import get_args

from bot.web.lobby.shelves import Look, shelf, tile
from bot.web.protocol import Json
from render.art.theme import Theme
from render.pictures.calendar import draw_calendar
from render.pictures.review_sheet import Figure
from render.text import lobby as words
from render.text import standings as text
from render.text.language import _
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.dailies.calendar import day_of
from solitaire.service.meeting import around
from solitaire.service.players.model import SignIn
from solitaire.service.ratings.model import Pool
from solitaire.service.results import standings
from solitaire.service.results.model import ALL_DAILIES
from solitaire.service.seasons.titles import titles_of
from solitaire.service.servers import membership

Block = Figure | list[str]  # a list has its heading first


async def way_there(_look: Look) -> list[Json]:
    own = tile(_("Your record"), words.about_the_record(), {"type": "record"}, ("AD",))
    return [shelf("record", _("Results"), [own])]


async def blocks(service: Service, sign_in: SignIn, theme: Theme) -> list[Block]:
    player, today = sign_in.player, day_of(service.now())
    service.spend(limits.REVIEWS, player.id)
    is_in_one = await membership.server_of(service, sign_in)
    guild_id = await around.server_of(service, sign_in) if is_in_one else 0
    stats = await standings.stats(service, guild_id, player.id)
    racer = await standings.race_rating(service, guild_id, player.id)
    titles = await titles_of(service, guild_id, player.id)
    draw = partial(draw_calendar, stats.days, today, theme, name=player.name)
    calendar = Figure(
        "calendar.png", await service.workers.posters.run(draw), text.calendar_alt(stats.days)
    )
    found: list[Block] = [calendar, text.stats(player.name, stats, racer, titles)]
    if not guild_id:
        return found
    for period in ("today", "week"):
        fetch = partial(
            standings.daily_table, service, guild_id, ALL_DAILIES, period, today, player.id
        )
        table = await standings.without_leavers(service, guild_id, fetch)
        found.append(text.leaderboard(table, ALL_DAILIES, period, today)[:-1])
    matches, races = [
        await standings.without_leavers(
            service, guild_id, partial(standings.ratings, service, guild_id, player.id, pool)
        )
        for pool in get_args(Pool)
    ]
    # Their head-to-head records are above already.
    found.append(text.ratings(matches._replace(rivalries=[]), player.name, None))
    return [*found, text.race_ratings(races, None)]
