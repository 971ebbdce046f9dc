"""A day's card in a server, and the settings for posting it."""

from datetime import date

from render.text import notices
from render.text.captions import game_name
from render.text.language import _
from render.text.markup import Moment, bold, channel, dotted, small
from render.text.names import grade_name
from render.text.standings import table_lines
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.service.dailies.calendar import DAY, closes_at, starts_at
from solitaire.service.dailies.model import Schedule
from solitaire.service.results.standings import Table


def card_heading(variant: Variant, day: date, grade: str) -> list[str]:
    title = _("{game} daily, {day}").format(game=game_name(variant), day=day)
    terms = _("It can be won. For a rank, start before {start:f} and finish by {finish:t}.")
    terms = terms.format(start=Moment(starts_at(day) + DAY), finish=Moment(closes_at(day)))
    return [dotted(bold(title), grade_name(grade)), small(terms)]


def card_alt(variant: Variant, day: date, grade: str) -> str:
    text = _("The {game} daily for {day}, graded {grade}.")
    return text.format(game=game_name(variant), day=day, grade=grade_name(grade))


def card_standings(table: Table) -> list[str]:
    return table_lines(table, wins=False) or [_("Nobody here has solved it yet.")]


def schedule_set(schedule: Schedule, todays: int) -> str:
    games = _(" and ").join(game_name(VARIANTS[key]) for key in schedule.keys)
    text = _(
        "I post the daily {games} in {channel} at {hour:02}:00 UTC, which is {when:t} for you."
    )
    text = text.format(
        games=games, channel=channel(schedule.channel_id), hour=schedule.hour, when=Moment(todays)
    )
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
