"""A server's card of the day."""

from collections.abc import Sequence
from datetime import date

from bot.chat.pages.custom_ids import custom_id, play_daily
from bot.chat.pages.options import Options
from bot.chat.pages.page import Button, Option, Page
from render.pictures.posters import draw_daily_card
from render.text import dailies
from render.text.captions import game_name
from render.text.dailies import Section
from render.text.language import _
from render.text.seasons import months_champions
from solitaire.service.dailies.yesterday import Yesterday
from solitaire.service.seasons.model import Title


def daily_card(
    day: date, sections: Sequence[Section], champions: Sequence[Title], options: Options
) -> Page:
    page = Page().text(*months_champions(champions))
    if len(sections) == 1:
        return _for_one_game(page, day, sections[0], options)
    page.text(*dailies.heading_of_several(day, sections[0].yesterday))
    for section in sections:
        page.text(*dailies.section_lines(section))
        # Translators: A button. Keep it short: {game} may be "Solo Double Solitaire".
        label = _("Play {game}").format(game=game_name(section.variant))
        page.buttons([Button(label, play_daily(section.variant.key, day), "green")])
    choices = [
        Option(game_name(one.variant), f"{name} {one.variant.key}", label)
        for one in sections
        for name, label in _looks_back(one.yesterday).items()
    ]
    if choices:
        menu_id = custom_id("yesterday", sections[0].yesterday.day)
        page.menu(menu_id, _("Look back at yesterday"), choices)
    return page.text(dailies.late_games(sections[0].yesterday))


def _for_one_game(page: Page, day: date, section: Section, options: Options) -> Page:
    variant, grade, before = section.variant, section.grade, section.yesterday
    page.text(*dailies.card_opening(section))
    page.buttons(
        Button(label, custom_id(name, variant.key, before.day))
        for name, label in _looks_back(before).items()
    )
    page.text(*dailies.card_heading(variant, day, grade))
    if options.pictures:
        alt = dailies.card_alt(variant, day, grade)
        page.picture("daily.png", draw_daily_card(variant, day, grade), alt)
    page.text(*dailies.card_standings(section.table))
    return page.buttons([Button(_("Play"), play_daily(variant.key, day), "green")])


def _looks_back(before: Yesterday) -> dict[str, str]:
    """Labels, by their handler's name."""
    if not (before.was_dealt and before.is_closed):
        return {}
    own = {"review-daily": _("Review mine")} if before.turnout.tried else {}
    return {"best": _("Replay the best line"), **own}
