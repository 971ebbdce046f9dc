"""A race's card, from the call to the result, and a racer's board before and after their game."""

from functools import lru_cache
from typing import get_args

from bot.chat.pages.custom_ids import custom_id, on_board
from bot.chat.pages.options import Options, style_for
from bot.chat.pages.page import Button, Option, Page
from bot.chat.pages.result import record_buttons, source_buttons
from bot.chat.pages.table import table_button
from render.art.theme import Theme
from render.pictures.race import Racer, draw_race_result
from render.text import races, visits
from render.text.language import _, current
from render.text.names import racer_name
from render.text.words import words_of
from solitaire.service.games.offers import offers
from solitaire.service.games.views import GameView
from solitaire.service.races.kind import InRace
from solitaire.service.races.views import RaceView
from solitaire.solver.players.racer import Speed

NO_COMPUTERS = "none"


def card_page(race: RaceView, options: Options) -> Page:
    page = Page().text(f"## 🏁 {races.title(race.terms.variant)}")
    if race.status == "over":
        _add_result(page, race, Theme() if options.pictures else None)
        return page.buttons([_again(race)])
    is_running = race.status == "running"
    page.text(*(races.standings(race) if is_running else races.before_the_start(race)))
    if race.status == "open":
        _add_entering(page, race, options)
    elif is_running or race.status == "countdown":
        refresh = Button(_("Refresh"), custom_id("race-refresh", race.id))
        page.text(visits.card_note() if options.is_visit else "")
        page.buttons(_ways_in(race, options) + [refresh] * options.is_visit)
    return page


def _add_entering(page: Page, race: RaceView, options: Options) -> None:
    buttons = [
        Button(_("Join"), custom_id("race-join", race.id), "green"),
        Button(_("Leave"), custom_id("race-leave", race.id)),
        Button(_("Start"), custom_id("race-start", race.id), "blue"),
    ]
    page.buttons(buttons + [table_button(race)] * options.has_table)
    add_computer_menu(page, custom_id("race-computer", race.id), race.has_computers)


def add_computer_menu(page: Page, menu_id: str, has_computers: bool) -> None:
    choices = [
        Option(label, speed, meaning)
        for speed in get_args(Speed)
        for label, meaning in [races.add_computer(speed)]
    ]
    choices += [Option(_("Remove the computers"), NO_COMPUTERS)] * has_computers
    page.menu(menu_id, _("Add a computer rival"), choices)


def _ways_in(race: RaceView, options: Options) -> list[Button]:
    own = Button(_("My board"), custom_id("race-board", race.id), "green")
    return [own, *[table_button(race)] * options.has_table]


def _again(race: RaceView) -> Button:
    return Button(_("Again"), custom_id("race-again", race.id), "green")


def start_call_page(race: RaceView, player_ids: list[int], options: Options) -> Page:
    """A message of its own, as an edit notifies nobody."""
    page = Page(content=races.call_to_the_start(player_ids), pings=player_ids)
    return page.buttons(_ways_in(race, options))


def _add_result(page: Page, race: RaceView, theme: Theme | None) -> None:
    page.text(races.verdict(race))
    racers = [
        Racer(
            racer_name(one.player),
            one.place,
            one.home,
            races.picture_note(one),
            frozenset(one.where),
            one.trail,
            one.seat,
        )
        for one in race.placings
        if one.place
    ]
    if racers and theme:
        seconds = max(20, *(racer.trail[-1][0] for racer in racers))
        title, cards = races.title(race.terms.variant), race.terms.variant.cards
        picture = _picture(current(), title, tuple(racers), cards, seconds, theme)
        page.picture("race.png", picture, races.picture_alt(race))
    page.text(*races.result(race))


@lru_cache(maxsize=4)  # up to 25 boards show the same one
def _picture(
    _language: str, title: str, racers: tuple[Racer, ...], cards: int, seconds: float, theme: Theme
) -> bytes:
    return draw_race_result(title, racers, cards, seconds, theme)


def countdown_page(view: GameView, options: Options) -> Page:
    """The button is for a board that can't be renewed, as after a restart."""
    starts_at, _ends_at = InRace.of(view).period
    page = Page().text(words_of(view).heading(), *races.countdown(view.variant, starts_at))
    return page.buttons([refresh_button(view), *[table_button(view)] * options.has_table])


def refresh_button(view: GameView) -> Button:
    return Button(_("Refresh"), on_board(view, "refresh"))


def finished_page(view: GameView, race: RaceView, options: Options) -> Page:
    """For a racer who has no more moves. It has no card, as the others may still be playing."""
    page = Page().text(words_of(view).heading(), races.own_result(view, race))
    if race.status != "over":
        return page.text(*races.standings(race)).buttons([refresh_button(view)])
    style = style_for([view.on_turn], options)
    _add_result(page, race, style.theme if style.picture else None)
    onwards = source_buttons(race.source) or [_again(race)]
    return page.buttons([*onwards, *record_buttons(view, offers(view), options)])
