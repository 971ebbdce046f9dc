"""A player's record."""

from datetime import date

from bot.chat.pages.page import Page
from render.art.theme import Theme
from render.pictures.calendar import draw_calendar
from render.text import standings
from solitaire.service.ratings.model import Rating
from solitaire.service.results.standings import Stats
from solitaire.service.seasons.model import Title


def stats_page(
    name: str,
    stats: Stats,
    racer: Rating | None,
    titles: list[Title],
    today: date,
    theme: Theme | None,
) -> Page:
    """Without a theme there is no picture."""
    page = Page().text(*standings.stats(name, stats, racer, titles))
    if theme is None:
        return page
    picture = draw_calendar(stats.days, today, theme, name=name)
    return page.picture("calendar.png", picture, standings.calendar_alt(stats.days))
