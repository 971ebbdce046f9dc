"""What a tournament's organiser reads, and the standings as a file."""

import io

from defusedcsv import csv

from render.text import tournaments
from render.text.language import _, pgettext
from render.text.markup import dotted
from render.text.names import racer_name
from solitaire.service.tournaments.model import Fixture, Tournament
from solitaire.service.tournaments.standings import points_in, standings


def result(tournament: Tournament, fixture: Fixture, number: int) -> str:
    """From one entrant's side, with no markdown."""
    seat = fixture.seat_of(number) or 0
    if fixture.is_bye:
        # Translators: A round that a player sits out, for a full point.
        about = _("bye")
    elif tournament.terms.format == "swiss":
        rival = tournament.players_of(fixture)[1 - seat]
        about = _("against {name}").format(name=racer_name(rival))
    else:
        place = fixture.places[seat]
        about = _("place {place}").format(place=place) if place else ""
    if fixture.seats[seat].absent and not fixture.ruling:
        score = pgettext("entrant", "absent")
    elif fixture.is_void:
        score = _("no result")
    else:
        score = tournaments.points(tournament.terms, points_in(tournament, fixture, seat))
    return dotted(about, score)


def ending_question(tournament: Tournament) -> list[str]:
    if not tournament.rounds:
        lines = [_("Call it off?")]
    elif tournament.status == "playing":
        lines = [
            _(
                "End it now? This round can be counted as it stands, which stops its games. "
                "Or it can be dropped, and they go on for no points."
            )
        ]
    else:
        lines = [_("End it now? The standings become final.")]
    appointment = tournament.particulars.appointment
    if appointment and appointment.weekly:
        lines.append(_("Next week's is still called, unless you stop it repeating first."))
    return lines


def no_longer_weekly() -> str:
    return _("This is the last one: I won't call another next week.")


def removal_question(name: str) -> str:
    text = _(
        "Remove {name}? They lose their place and any game under way, and can't join again. "
        "Their rivals keep their points."
    )
    return text.format(name=name)


def what_a_correction_does() -> str:
    return _("This changes the tournament's points only. `/void-result` takes back a rating.")


def standings_file(tournament: Tournament) -> bytes:
    """CSV that a spreadsheet opens as UTF-8, and in which no name is a formula."""
    indexes, text = range(tournament.rounds_over), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        [
            *(_("Place"), _("Player"), _("Points"), _("Tie-break"), _("Cards home")),
            *(_("Round {number}").format(number=index + 1) for index in indexes),
        ]
    )
    for row in standings(tournament):
        fixtures = (tournament.fixture_of(row.number, index) for index in indexes)
        scored = (
            one and round(float(points_in(tournament, one, one.seat_of(row.number) or 0)), 2)
            for one in fixtures
        )
        figures = (round(float(row.points), 2), float(row.tie_break), row.home)
        writer.writerow([row.place, racer_name(row.player), *figures, *scored])
    return text.getvalue().encode("utf-8-sig")
