"""A tournament's card, from the call to the podium, the call to a round, and the standings."""

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.options import Options
from bot.chat.pages.page import Button, Page
from bot.chat.pages.race import add_computer_menu
from render.pictures.podium import Medallist, draw_podium
from render.text import tournaments as text
from render.text.language import _
from render.text.markup import bold
from render.text.names import racer_name
from solitaire.service.tournaments.model import FIXTURES_IN_A_CALL, Tournament
from solitaire.service.tournaments.standings import Standing, standings

_ON_THE_CARD, _ON_A_PAGE = 12, 32  # rows


def button(label: str, action: str, tournament: Tournament, *arguments: object) -> Button:
    return Button(label, custom_id(f"tournament-{action}", tournament.id, *arguments))


def card_page(tournament: Tournament, options: Options) -> Page:
    page = Page().text(f"## 🏆 {text.title(tournament.terms)}")
    # Translators: A button that opens the tools of a tournament's organiser. One short word.
    organise = button(_("Organise"), "tools", tournament)
    leave = button(_("Leave"), "leave", tournament)
    if tournament.status == "open":
        page.text(text.how_it_goes(tournament.terms), *text.before_the_start(tournament))
        start = button(_("Start"), "start", tournament)._replace(colour="blue")
        page.buttons([_join(tournament)._replace(colour="green"), leave, start])
        page.buttons([organise, *_table(tournament, options)])
        if tournament.terms.format == "cup":
            has_computers = any(one.kind == "computer" for one in tournament.players)
            add_computer_menu(page, custom_id("tournament-computer", tournament.id), has_computers)
        return page
    table = [] if tournament.status == "called off" else standings(tournament)
    page.text(text.state(tournament))
    if tournament.status == "over" and options.pictures:
        _add_podium(page, tournament, table)
    page.text(*text.rows(tournament, table[:_ON_THE_CARD]) if tournament.rounds else ())
    page.text(*text.notes(tournament, table, _ON_THE_CARD))
    in_full = [_standings(tournament)] * (len(table) > _ON_THE_CARD)
    if tournament.status == "over":
        again = button(_("Again"), "again", tournament)._replace(colour="green")
        page.buttons([again, *in_full, organise])
    elif tournament.is_live:
        page.buttons([_my_board(tournament), *_table(tournament, options), *in_full])
        page.buttons([_join(tournament), leave] * tournament.has_rounds_to_come + [organise])
    return page


def _join(tournament: Tournament) -> Button:
    return button(_("Join"), "join", tournament)


def _my_board(tournament: Tournament) -> Button:
    return button(_("My board"), "board", tournament)._replace(colour="green")


def _standings(tournament: Tournament) -> Button:
    return Button(_("Standings"), custom_id("tournament", tournament.id))


def _table(tournament: Tournament, options: Options) -> list[Button]:
    return [Button(_("Table"), custom_id("table", tournament.id))] * options.has_table


def _add_podium(page: Page, tournament: Tournament, table: list[Standing]) -> None:
    terms = tournament.terms
    medallists = [
        Medallist(row.place, racer_name(row.player), text.points(terms, row.points))
        for row in table[:3]
        if row.points
    ]
    if medallists:
        page.picture(
            "podium.png", draw_podium(text.title(terms), medallists), text.picture_alt(terms)
        )


def round_call_page(tournament: Tournament, number: int, first: int, options: Options) -> Page:
    """A message of its own, as an edit notifies nobody. A large round has two."""
    fixtures = tournament.rounds[number - 1][first : first + FIXTURES_IN_A_CALL]
    players = (one for fixture in fixtures for one in tournament.players_of(fixture))
    pings = [one.id for one in players if text.is_pinged(one)]
    page = Page(content=text.round_call(tournament, number, fixtures), pings=pings)
    return page.buttons(
        [_my_board(tournament), *_table(tournament, options), _standings(tournament)]
    )


def standings_page(tournament: Tournament, player_id: int, skip: int = 0) -> Page:
    """For one reader: how it stands, and what is next for them."""
    table = standings(tournament) if tournament.rounds else []
    skip = skip if skip < len(table) else 0
    number, is_open = tournament.number_of(player_id), tournament.status == "open"
    page = Page().text(
        f"🏆 {bold(text.title(tournament.terms))}", "" if is_open else text.state(tournament)
    )
    page.text(*text.rows(tournament, table[skip : skip + _ON_A_PAGE], number))
    page.text(text.own_state(tournament, player_id))
    buttons = [_my_board(tournament)] * bool(tournament.game_of(player_id))
    buttons += [_join(tournament)] * tournament.may_join(player_id)
    buttons += [button(_("Refresh"), "page", tournament, skip)] * tournament.is_live
    if len(table) > _ON_A_PAGE:
        following = skip + _ON_A_PAGE if skip + _ON_A_PAGE < len(table) else 0
        places = f"{following + 1}–{min(following + _ON_A_PAGE, len(table))}"
        buttons.append(button(places, "page", tournament, following))
    return page.buttons(buttons)
