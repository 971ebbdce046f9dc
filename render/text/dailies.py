"""A day's card in a server, and the settings for posting it."""

from datetime import date
from typing import NamedTuple

from render.text import formats, names, notices
from render.text.captions import game_name
from render.text.language import N_, _, ngettext
from render.text.markup import Moment, bold, channel, dotted, plain, small
from render.text.names import grade_name
from render.text.standings import table_lines
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.service.dailies.calendar import closes_at, day_of, starts_at
from solitaire.service.dailies.model import Schedule
from solitaire.service.dailies.yesterday import BestLine, Yesterday
from solitaire.service.instants import DAY, HOUR
from solitaire.service.results.standings import Ranking

_LITTLE_TIME = 3 * HOUR
_SHORT_TABLE = 3  # rows
_GRADED = {
    "easy": N_("The {game} daily for {day}, graded easy."),
    "medium": N_("The {game} daily for {day}, graded medium."),
    "hard": N_("The {game} daily for {day}, graded hard."),
}


class Section(NamedTuple):
    """What a card tells of one game."""

    variant: Variant
    grade: str
    table: Ranking
    yesterday: Yesterday
    winners: Ranking  # yesterday's
    week: Ranking | None  # on a Monday, the week that has ended


def _first_place(table: Ranking) -> list[str]:
    best = [row for row in table.rows if row[2:] == table.rows[0][2:]]
    return [bold(plain(names.stored_name(row.name))) for row in best]


def card_opening(section: Section) -> list[str]:
    before = section.yesterday
    lines = _yesterdays_result(game_name(section.variant), section) if before.was_dealt else []
    return [*lines, _last_week(section.week), _streak(before), late_games(before)]


def heading_of_several(day: date, before: Yesterday) -> list[str]:
    title = _("Dailies, {day}").format(day=formats.short_date(day))
    terms = _("Each can be won. For a rank, start before {start:f} and finish by {finish:t}.")
    return [bold(title), _terms(terms, day), _streak(before)]


def section_lines(section: Section) -> list[str]:
    """Short, so that three games fit a phone's screen."""
    table, winners = section.table, section.winners
    lines = [dotted(bold(game_name(section.variant)), grade_name(section.grade))]
    lines += table_lines(table._replace(rows=table.rows[:_SHORT_TABLE]), wins=False, brief=True)
    if len(table.rows) > _SHORT_TABLE:
        lines.append(small(_("`/leaderboard` has the others.")))
    if winners.rows and winners.rows[0].unaided:
        text = _("👑 Yesterday: {names}")
        lines.append(small(text.format(names=formats.listed(_first_place(winners)))))
    return [*lines, *(small(week) for week in [_last_week(section.week)] if week)]


def _last_week(week: Ranking | None) -> str:
    if not (week and week.rows and week.rows[0].unaided):
        return ""
    first, won = _first_place(week), week.rows[0].won
    if len(first) == 1:
        text = ngettext(
            "🏆 {names} won last week, with {count} win.",
            "🏆 {names} won last week, with {count} wins.",
            won,
        )
    else:
        text = ngettext(
            "🏆 {names} shared last week, with {count} win each.",
            "🏆 {names} shared last week, with {count} wins each.",
            won,
        )
    return text.format(names=formats.listed(first), count=won)


def _streak(before: Yesterday) -> str:
    text = ngettext(
        "🔥 This server is on a {count}-day streak.",
        "🔥 This server is on a {count}-day streak.",
        before.streak,
    )
    return text.format(count=before.streak) if before.streak else ""


def late_games(before: Yesterday) -> str:
    if before.is_closed or not before.was_dealt:
        return ""
    text = _("Late games count until {when:t}. Then the best line's replay appears here.")
    return small(text.format(when=Moment(closes_at(before.day))))


def _yesterdays_result(game: str, section: Section) -> list[str]:
    (tried, won), rows = section.yesterday.turnout, section.winners.rows
    if not tried:
        return [_("Nobody here played yesterday's {game}.").format(game=game)]
    if not rows:
        text = ngettext(
            "Nobody here solved yesterday's {game}: {count} player tried.",
            "Nobody here solved yesterday's {game}: {count} players tried.",
            tried,
        )
        return [text.format(game=game, count=tried)]
    first, best = _first_place(section.winners), rows[0]
    winner = ngettext(
        "👑 {names} won yesterday's {game}.", "👑 {names} shared yesterday's {game}.", len(first)
    )
    # Translators: The form follows {count}. Word {won} so that it suits both 1 and more.
    turnout = ngettext(
        "{count} player tried, and {won} solved it.",
        "{count} players tried, and {won} solved it.",
        tried,
    )
    if not best.unaided:
        text = _("Yesterday's {game} had only assisted wins.")
        return [text.format(game=game), turnout.format(count=tried, won=won)]
    return [
        winner.format(names=formats.listed(first), game=game),
        small(names.effort(best.moves, best.undos, best.hints)),
        turnout.format(count=tried, won=won),
    ]


def best_line_title(variant: Variant, day: date, line: BestLine) -> str:
    if line.winner:
        text = _("The best line here in the {game} daily of {day}, by {name}")
    else:
        text = _("Nobody here solved the {game} daily of {day}. This is my solver's line.")
    name = plain(names.stored_name(line.winner.name)) if line.winner else ""
    return text.format(game=game_name(variant), day=formats.short_date(day), name=name)


def card_heading(variant: Variant, day: date, grade: str) -> list[str]:
    title = _("{game} daily, {day}").format(game=game_name(variant), day=formats.short_date(day))
    terms = _("It can be won. For a rank, start before {start:f} and finish by {finish:t}.")
    return [dotted(bold(title), grade_name(grade)), _terms(terms, day)]


def _terms(text: str, day: date) -> str:
    return small(text.format(start=Moment(starts_at(day) + DAY), finish=Moment(closes_at(day))))


def card_alt(variant: Variant, day: date, grade: str) -> str:
    return _(_GRADED[grade]).format(game=game_name(variant), day=formats.short_date(day))


def card_standings(table: Ranking) -> list[str]:
    return table_lines(table, wins=False) or [_("Nobody here has solved it yet.")]


def schedule_set(schedule: Schedule, next_at: int) -> str:
    games = formats.listed([game_name(VARIANTS[key]) for key in schedule.keys])
    text = _(
        "I post the daily {games} in {channel} at {hour:02}:00 {zone}, which is {when:t} for you."
    )
    text = text.format(
        games=games,
        channel=channel(schedule.channel_id),
        hour=schedule.hour,
        zone=plain(schedule.zone),
        when=Moment(next_at),
    )
    if (changes_at := starts_at(day_of(next_at)) + DAY) - next_at <= _LITTLE_TIME:
        late = _(
            "The deal changes at 00:00 UTC, which is {when:t} for you, so that leaves little time "
            "to play it. A card just after the change leaves the whole day."
        )
        text += "\n" + late.format(when=Moment(changes_at))
    if schedule.trouble:
        failed = _("**The last post failed**: {trouble}. I try again every hour, for a week.")
        text += "\n" + failed.format(trouble=notices.trouble(int(schedule.trouble)))
    return text


def schedule_stopped() -> str:
    return _("I have stopped posting the daily here. `/daily` still works.")


def no_schedule(gave_up: str) -> str:
    if not gave_up:
        return _("I don't post the daily here. `/setup` with `channel` or `games` starts that.")
    text = _(
        "**I have stopped posting the daily**, because it failed for a week: {trouble}. "
        "`/setup` with `channel` starts it again."
    )
    return text.format(trouble=notices.trouble(int(gave_up)))


def cannot_post(channel_id: int) -> str:
    text = _(
        "I can't post in {channel}. Give me View Channel and Send Messages there, "
        "or pick another channel."
    )
    return text.format(channel=channel(channel_id))


def letter_to_admin(schedule: Schedule, code: int) -> str:
    text = _(
        "I couldn't post the daily deal in {channel}: {trouble}. "
        "I'll try again every hour, for a week. `/setup` in that server picks another channel."
    )
    return text.format(channel=channel(schedule.channel_id), trouble=notices.trouble(code))


def last_letter_to_admin(schedule: Schedule, code: int) -> str:
    text = _(
        "I have stopped posting the daily deal in {channel}, because it failed for a week: "
        "{trouble}. `/setup` with `channel` in that server starts it again."
    )
    return text.format(channel=channel(schedule.channel_id), trouble=notices.trouble(code))
