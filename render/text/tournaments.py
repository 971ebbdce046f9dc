"""What players are told of a tournament: its card, its rounds and its standings."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from render.text import formats
from render.text.captions import game_name
from render.text.language import N_, _, ngettext, pgettext
from render.text.markup import Moment, bold, dotted, mention, small
from render.text.races import MEDALS, name_of
from solitaire.service.players.model import Player
from solitaire.service.tournaments.cup import USUAL_RACES, race_terms
from solitaire.service.tournaments.model import (
    LEAST_PLAYERS,
    LIVE_ROUND,
    MOST_PLAYERS,
    Appointment,
    Ending,
    Fixture,
    Presence,
    Terms,
    Tournament,
)
from solitaire.service.tournaments.pairing import swiss_rounds
from solitaire.service.tournaments.standings import Standing, winners

_NAMES_TOLD = 12
_ENDINGS: dict[Ending, str] = {
    "early": N_("An organiser ended it early."),
    "too few": N_("Too few players were there to go on."),
    "all met": N_("Another round would have made two players meet again."),
    "channel lost": N_("Its channel was deleted."),
    "expired": N_("Nobody started the next round in time."),
}


def title(terms: Terms) -> str:
    if terms.format == "cup":
        # Translators: A series of races, with points.
        return _("{game} cup").format(game=game_name(race_terms(terms).variant))
    return _("League") if terms.days else _("Swiss tournament")


def points(terms: Terms, count: Fraction) -> str:
    if terms.format == "swiss" and count.denominator == 2:
        figure = f"{int(count) or ''}½"
    else:
        figure = formats.decimal(round(float(count), 2))
    text = ngettext("{count} point", "{count} points", 1 if 0 < count <= 1 else 2)
    return text.format(count=figure)


def _some(players: Sequence[Player], most: int = _NAMES_TOLD) -> str:
    return ", ".join(map(name_of, players[:most])) + ", …" * (len(players) > most)


def how_it_goes(terms: Terms) -> str:
    if terms.format == "cup":
        return _("A series of races. Each gives up to 10 points: the more you beat, the more.")
    return _(
        "Rounds of two-player matches. You meet someone with a score like yours, "
        "and nobody is knocked out."
    )


def _length(tournament: Tournament) -> str:
    terms, players = tournament.terms, len(tournament.active)
    if terms.format == "cup":
        rounds, minutes = terms.rounds or USUAL_RACES, race_terms(terms).minutes
    else:
        rounds, minutes = swiss_rounds(max(players, 3), terms.rounds), LIVE_ROUND // 60
    count = ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)
    if terms.format == "swiss" and rounds != terms.rounds:
        count = _("{rounds}, or more if enough join").format(rounds=count)
    if terms.days:
        each = ngettext("{count} day for each", "{count} days for each", terms.days)
        return dotted(count, each.format(count=terms.days))
    return dotted(count, _("at most {count} minutes each").format(count=minutes))


def before_the_start(tournament: Tournament) -> list[str]:
    terms, when = tournament.terms, Moment(tournament.particulars.deadline)
    players, least = tournament.players, LEAST_PLAYERS[terms.format]
    entered = _("**Players ({count} of {most}):** {list}").format(
        count=len(players), most=MOST_PLAYERS[terms.format], list=_some(players, 64)
    )
    needs = _("It takes at least {least} players.").format(least=least) * (len(players) < least)
    lines = [small(_length(tournament)), entered, small(needs)]
    if appointment := tournament.particulars.appointment:
        starts = _("**It starts {when:f}**, {when:R}. Players are pinged then.").format(when=when)
        return [*lines, starts, small(_by_the_servers_clock(appointment))]
    waits = _("{name} starts it. Otherwise it expires {when:R}.")
    return [*lines, small(waits.format(name=name_of(tournament.caller), when=when))]


def _by_the_servers_clock(appointment: Appointment) -> str:
    local = datetime.fromtimestamp(appointment.at, ZoneInfo(appointment.zone))
    said = f"{formats.full_date(local.date())}, {local:%H:%M} ({appointment.zone})"
    return dotted(said.replace("_", " "), _("every week") * appointment.weekly)


def zone_is_unknown() -> str:
    return _(
        "I read that time as UTC. If that is wrong, call it off under **Organise**, and name "
        "a zone next time: `8pm EST`. I also go by the daily card's zone, which "
        "`/setup timezone` sets."
    )


def round_name(tournament: Tournament, number: int) -> str:
    if not tournament.particulars.planned:
        return _("Round {number}").format(number=number)
    return _("Round {number} of {count}").format(
        number=number, count=tournament.particulars.planned
    )


def state(tournament: Tournament) -> str:
    """Of one that has started."""
    particulars, when = tournament.particulars, Moment(tournament.particulars.deadline)
    if tournament.status == "called off":
        return _("It was called off. `/tournament` calls another.")
    if tournament.status == "over":
        return verdict(tournament)
    if tournament.status == "playing":
        name = bold(round_name(tournament, len(tournament.rounds)))
        if particulars.ending == "early":
            return dotted(name, _(_ENDINGS["early"]))
        pause = _("then a pause") * (particulars.paused and tournament.has_rounds_to_come)
        return dotted(name, _("ends {when:R} at the latest").format(when=when), pause)
    name = bold(round_name(tournament, len(tournament.rounds) + 1))
    if particulars.paused:
        return dotted(name, _("paused until an organiser goes on"))
    if particulars.deadline <= particulars.counted_from:
        return dotted(name, _("begins in a moment"))
    return dotted(name, _("begins {when:R}").format(when=when))


def verdict(tournament: Tournament) -> str:
    first = winners(tournament)
    if not first:
        return _("**Nobody won.**")
    text = _("**{name} share first place.**") if first[1:] else _("**{name} is the champion!**")
    return text.format(name=_some(first, 6))


def remark(tournament: Tournament, row: Standing) -> str:
    """Beside a name."""
    fixture = tournament.fixture_of(row.number)
    if fixture and not fixture.is_over:
        # Translators: Said of a player, beside their name, as are "absent" and "left".
        return pgettext("entrant", "playing")
    return presence_name(row.presence)


def presence_name(presence: Presence) -> str:
    return {
        "in": "",
        "absent": pgettext("entrant", "absent"),
        "left": pgettext("entrant", "left"),
        "removed": pgettext("entrant", "removed"),
    }[presence]


def rows(tournament: Tournament, table: Iterable[Standing], own: int | None = None) -> list[str]:
    lines, has_points = [], any(not one.is_void and one.is_over for one in tournament.fixtures())
    for row in table:
        medal = MEDALS.get(row.place) if tournament.status == "over" and row.points else None
        name = bold(name_of(row.player)) if row.number == own else name_of(row.player)
        score = points(tournament.terms, row.points)
        place = medal or bold(str(row.place)) if has_points else "•"
        lines.append(dotted(f"{place} {name}", score * has_points, remark(tournament, row)))
    return lines


def tie_rule(terms: Terms) -> str:
    if terms.format == "cup":
        return _("Equal points go by races won, and then by cards home.")
    return _("Equal points go by the scores of beaten rivals, and then by cards home.")


def notes(tournament: Tournament, table: Sequence[Standing], shown: int) -> list[str]:
    """Under the standings."""
    lines, ending = [], tournament.particulars.ending
    if len(table) > shown:
        lines.append(_("**Standings** has all {count} players.").format(count=len(table)))
    if len({row.points for row in table[:shown]}) < len({row.place for row in table[:shown]}):
        lines.append(tie_rule(tournament.terms))
    absent = [row.player for row in table if row.presence == "absent"]
    if absent and tournament.has_rounds_to_come:
        lines.append(_("Left out until they tap **Join** again: {list}").format(list=_some(absent)))
    if changed := sum(one.ruling is not None for one in tournament.fixtures()):
        text = ngettext(
            "An organiser has changed {count} result.",
            "An organiser has changed {count} results.",
            changed,
        )
        lines.append(text.format(count=changed))
    if ending in _ENDINGS and not tournament.is_live:
        lines.append(_(_ENDINGS[ending]))
    return [small(line) for line in lines]


def round_call(tournament: Tournament, number: int, fixtures: Sequence[Fixture]) -> str:
    """It pings those whom it mentions."""
    terms, lines = tournament.terms, []
    for fixture in fixtures:
        players = tournament.players_of(fixture)
        called = [mention(one.id) if is_pinged(one) else name_of(one) for one in players]
        if fixture.is_bye:
            lines.append(
                _("{name} sits this round out, and gets its point.").format(name=called[0])
            )
        elif terms.format == "swiss":
            lines.append(_("{name} against {other}").format(name=called[0], other=called[1]))
        else:
            lines.append(dotted(*called))
    if number > tournament.rounds_over:
        lines.append(small(_round_rule(tournament)))
    return "\n".join([f"🏆 {dotted(bold(round_name(tournament, number)), title(terms))}", *lines])


def _round_rule(tournament: Tournament) -> str:
    if tournament.terms.format == "cup":
        return _("Open your board now: the race starts in a few seconds.")
    if not tournament.terms.days:
        return _("You have 2 minutes to move. Three missed turns in a row lose the match.")
    return _(
        "You have a day for each turn. I tell you of it by direct message. "
        "The round ends {when:R}: matches are then counted as they stand."
    ).format(when=Moment(tournament.particulars.deadline))


def is_pinged(player: Player) -> bool:
    return player.kind == "member" and player.preferences.pings


def own_state(tournament: Tournament, player_id: int) -> str:
    """What is next for one reader."""
    number = tournament.number_of(player_id)
    if not tournament.is_live:
        return ""
    if number is None:
        return _("You are not in this tournament.")
    presence, fixture = tournament.entrants[number].presence, tournament.fixture_of(number)
    if presence == "removed":
        return _("An organiser has removed you from this tournament.")
    if fixture and not fixture.is_over and presence == "left":
        return _("You are out after this round. Finish your game, or resign it.")
    if fixture and not fixture.is_over and tournament.terms.format == "swiss":
        rival = next(one for one in tournament.players_of(fixture) if one.id != player_id)
        return _("You are playing {name}.").format(name=name_of(rival))
    if fixture and not fixture.is_over:
        return _("Your race is on.")
    if not tournament.has_rounds_to_come:
        return _("You have no more games. The others are finishing theirs.")
    if presence == "in":
        return _("You are in the next round.")
    if presence == "absent":
        return _("You did not play, so you are left out until you join again.")
    return _("You have left this tournament.")


def joined_the_next(link: str) -> str:
    return _("You are in the next tournament: {link}").format(link=link)


def picture_alt(terms: Terms) -> str:
    return _("The podium of {title}.").format(title=title(terms))


def event_description(terms: Terms, link: str) -> str:
    return how_it_goes(terms) + "\n" + _("To play, tap Join here: {link}").format(link=link)


def cannot_call() -> str:
    return _(
        "I may not post here, so I could not call players to their rounds. "
        "I need View Channel and Send Messages."
    )


def game_needs_a_cup() -> str:
    return _("`game` is for a cup. A Swiss or a league is always two-player Double Solitaire.")


def days_need_a_swiss() -> str:
    return _("`days` makes a league, which is a Swiss. A cup is played in one sitting.")


def weekly_needs_a_time() -> str:
    return _("To repeat it weekly, give `starts` too, such as `friday 20:00`.")
