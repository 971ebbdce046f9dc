"""A player's record, and the day's card."""

from datetime import date

from bot.chat.pages.custom_ids import custom_id, play_daily
from bot.chat.pages.page import Button, Page
from render.art.theme import Theme
from render.pictures.calendar import draw_calendar
from render.pictures.posters import draw_daily_card
from render.text import dailies, standings
from render.text.dailies import Opening
from render.text.language import _
from solitaire.rules.variants import Variant
from solitaire.service.dailies.yesterday import Yesterday
from solitaire.service.ratings.model import Rating
from solitaire.service.results.standings import Stats, Table


def stats_page(
    name: str, stats: Stats, racer: Rating | None, today: date, theme: Theme | None
) -> Page:
    """Without a theme there is no picture."""
    page = Page().text(*standings.stats(name, stats, racer))
    if theme is None:
        return page
    days = {one.day: False for one in stats.attempts if one.finished}
    days |= {one.day: True for one in stats.attempts if one.won}
    picture = draw_calendar(days, today, theme, name=name)
    return page.picture("calendar.png", picture, standings.calendar_alt(days))


def daily_card(
    variant: Variant, day: date, grade: str, table: Table, opening: Opening, picture: bool
) -> Page:
    page = Page().text(*dailies.card_opening(variant, opening))
    page.buttons(_looks_back(variant.key, opening.yesterday))
    page.text(*dailies.card_heading(variant, day, grade))
    if picture:
        alt = dailies.card_alt(variant, day, grade)
        page.picture("daily.png", draw_daily_card(variant, day, grade), alt)
    page.text(*dailies.card_standings(table))
    return page.buttons([Button(_("Play"), play_daily(variant.key, day), "green")])


def _looks_back(key: str, before: Yesterday) -> list[Button]:
    if not (before.was_dealt and before.is_closed):
        return []
    best = Button(_("Replay the best line"), custom_id("best", key, before.day))
    own = Button(_("Review mine"), custom_id("review-daily", key, before.day))
    return [best, own] if before.turnout.tried else [best]
