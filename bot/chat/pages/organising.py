"""The private pages of a tournament's organiser."""

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import MAX_OPTIONS, Button, Option, Page
from bot.chat.pages.tournament import button
from render.text import organising as text
from render.text import tournaments
from render.text.language import _
from render.text.markup import bold, dotted, plain, small
from render.text.names import racer_name
from render.text.races import name_of
from solitaire.service.tournaments.model import Fixture, Tournament

_MOST_MENUS = 8


def tools_page(tournament: Tournament, news: str = "") -> Page:
    particulars, is_open = tournament.particulars, tournament.status == "open"
    title = f"🏆 {bold(tournaments.title(tournament.terms))}"
    page = Page().text(title, "" if is_open else tournaments.state(tournament), news)
    if tournament.status == "called off":
        return page
    steering = []
    if tournament.has_rounds_to_come and not is_open:
        label = _("Go on") if particulars.paused else _("Pause")
        steering.append(button(label, "pause", tournament, int(not particulars.paused)))
    if tournament.status == "break":
        steering.append(button(_("Next round now"), "next", tournament))
    page.buttons(steering)
    others = [button(_("Download CSV"), "csv", tournament)] * bool(tournament.rounds)
    if tournament.is_live and particulars.appointment and particulars.appointment.weekly:
        others.append(button(_("Stop repeating"), "once", tournament))
    if tournament.is_live:
        label = _("End early") if tournament.rounds else _("Call it off")
        others.append(button(label, "ending", tournament))
    page.buttons(others)
    _add_players(page, tournament)
    return page


def _add_players(page: Page, tournament: Tournament) -> None:
    options = [
        Option(racer_name(one.player), str(number), tournaments.presence_name(one.presence) or None)
        for number, one in enumerate(tournament.entrants)
        if tournament.rounds or one.presence != "left"
    ]
    options.sort(key=lambda option: option.label.casefold())
    if options:
        page.text(small(_("Pick a player to remove them, or to correct or void a result.")))
    for first in range(0, len(options), MAX_OPTIONS)[:_MOST_MENUS]:
        some = options[first : first + MAX_OPTIONS]
        span = f"{some[0].label} … {some[-1].label}" if len(options) > MAX_OPTIONS else ""
        menu = custom_id("tournament-player", tournament.id, first)
        page.menu(menu, span or _("Pick a player"), some)


def _back(tournament: Tournament) -> Button:
    return button(_("Back"), "back", tournament)


def _back_to(tournament: Tournament, number: int) -> Button:
    return button(_("Back"), "player", tournament, 0, number)


def ending_page(tournament: Tournament) -> Page:
    """The way back comes first, where a second tap is most likely to land."""
    if tournament.status == "playing":
        ways = {_("Count this round"): 1, _("Drop this round"): 0}
    else:
        ways = {_("End it") if tournament.rounds else _("Call it off"): 0}
    buttons = (button(label, "end", tournament, count) for label, count in ways.items())
    page = Page().text(*text.ending_question(tournament))
    return page.buttons([_back(tournament), *(one._replace(colour="red") for one in buttons)])


def player_page(tournament: Tournament, number: int) -> Page:
    entrant, options = tournament.entrants[number], []
    for index in range(len(tournament.rounds)):
        if (fixture := tournament.fixture_of(number, index)) and fixture.is_over:
            label = tournaments.round_name(tournament, index + 1)
            options.append(Option(label, str(index), text.result(tournament, fixture, number)))
    page = Page().text(
        dotted(bold(name_of(entrant.player)), tournaments.presence_name(entrant.presence)),
        *(f"{option.label}: {plain(option.description or '')}" for option in options),
    )
    if options:
        menu = custom_id("tournament-result", tournament.id, number)
        page.menu(menu, _("Correct a result"), options)
    if entrant.presence == "removed":
        change = button(_("Let them back in"), "readmit", tournament, number)
    else:
        change = button(_("Remove"), "removing", tournament, number)
    return page.buttons([_back(tournament), change])


def removal_page(tournament: Tournament, number: int) -> Page:
    page = Page().text(text.removal_question(name_of(tournament.entrants[number].player)))
    remove = button(_("Remove them"), "remove", tournament, number)._replace(colour="red")
    return page.buttons([_back_to(tournament, number), remove])


def result_page(tournament: Tournament, number: int, index: int, fixture: Fixture) -> Page:
    name = bold(name_of(tournament.entrants[number].player))
    page = Page().text(
        dotted(name, tournaments.round_name(tournament, index + 1)),
        plain(text.result(tournament, fixture, number)),
        small(text.what_a_correction_does()),
    )
    if fixture.is_bye:
        options = []
    elif tournament.terms.format == "swiss":
        # Translators: Menu options, about one player's match.
        options = [Option(_("They won"), "1"), Option(_("It was a tie"), "tie")]
        options.append(Option(_("They lost"), "2"))
    else:
        places = range(1, len(fixture.seats) + 1)
        options = [Option(_("place {place}").format(place=one), str(one)) for one in places]
    if options:
        menu = custom_id("tournament-rule", tournament.id, number, index)
        page.menu(menu, _("The right result"), options)
    buttons = [_back_to(tournament, number)]
    if fixture.ruling:
        buttons.append(
            button(_("As it was played"), "rule", tournament, number, index, "as played")
        )
    if not fixture.is_void:
        void = button(_("Void it for all"), "rule", tournament, number, index, "void")
        buttons.append(void._replace(colour="red"))
    return page.buttons(buttons)
