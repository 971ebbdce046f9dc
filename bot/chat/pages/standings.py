"""Standings, a player's record, and the day's card."""

from collections.abc import Sequence
from datetime import date

from bot.chat.pages import words
from bot.chat.pages.custom_ids import play_daily
from bot.chat.pages.page import Page, button
from render.art.theme import Theme
from render.pictures.calendar import draw_calendar
from render.pictures.posters import draw_daily_card
from solitaire.rules.variants import VARIANTS
from solitaire.service.dailies.calendar import DAY, closes_at, starts_at
from solitaire.service.results.recording import Period
from solitaire.service.results.standings import Ratings, Stats, Table
from solitaire.service.rows import DailyDeal, Member, Rivalry, Standing, Tally

_PERIODS = {"today": "today", "week": "this week", "all": "all time"}
_MEDALS = ("🥇", "🥈", "🥉")
_KINDS = {"match": "Matches", "computer": "Against the computer"}


def _ranked(lines: Sequence[str], scores: Sequence[object]) -> list[str]:
    """Equal scores share a place."""
    places = [scores.index(score) for score in scores]
    return [
        f"{_MEDALS[place] if place < len(_MEDALS) else f'**{place + 1}**'} {line}"
        for place, line in zip(places, lines, strict=True)
    ]


def _standing(row: Standing, *, wins: bool) -> str:
    won = f"{row.won} won · " * wins
    return f"{words.plain(row.name)} · {won}{words.effort(row.moves, row.undos, row.hints)}"


def _standings(table: Table, *, wins: bool) -> list[str]:
    lines = _ranked(
        [_standing(row, wins=wins) for row in table.rows], [row[2:] for row in table.rows]
    )
    return [*lines, *([f"… {_standing(table.own, wins=wins)}"] if table.own else [])]


def leaderboard_page(table: Table, key: str, period: Period) -> Page:
    what = f"{VARIANTS[key].name} dailies" if key else "Dailies"
    lines = _standings(table, wins=True) or [
        "Nobody here has won one yet. `/daily` starts today's."
    ]
    rule = "-# Most wins first, then fewest hints, undos and moves."
    return Page().text(f"**{what}, {_PERIODS[period]}**", *lines, rule)


def _record(one: Member | Rivalry) -> str:
    return f"{one.won} won, {one.lost} lost" + f", {one.drawn} drawn" * bool(one.drawn)


def _rated(member: Member) -> str:
    return f"{words.plain(member.name)} · **{member.rating}** · {_record(member)}"


def _rivalries(rivalries: Sequence[Rivalry]) -> list[str]:
    return [f"Against {words.plain(one.name)}: {_record(one)}" for one in rivalries]


def ratings_page(ratings: Ratings, reader: str) -> Page:
    lines = _ranked([_rated(row) for row in ratings.rows], [row.rating for row in ratings.rows])
    if ratings.own:
        lines.append(f"… {_rated(ratings.own)}")
    if ratings.rivalries:
        lines += [f"**{words.plain(reader)}, head to head**", *_rivalries(ratings.rivalries)]
    empty = "No match has been finished here yet. `/challenge` starts one."
    return Page().text("**Match ratings**", *(lines or [empty]))


def stats_page(name: str, stats: Stats, today: date, theme: Theme | None) -> Page:
    """Without a theme there is no picture."""
    won = [attempt for attempt in stats.attempts if attempt.won]
    lines = [f"**{words.plain(name)}**", *map(_tally, stats.tallies)]
    if stats.attempts:
        lines.append(
            f"**Dailies**: {len(won)} of {len(stats.attempts)} won · streak {stats.streak} · "
            f"longest {stats.longest_streak}"
        )
    for key in sorted({attempt.key for attempt in won}):
        best = min((a for a in won if a.key == key), key=lambda a: (a.hints, a.undos, a.moves))
        effort = words.effort(best.moves, best.undos, best.hints)
        lines.append(f"Best {VARIANTS[key].name} daily: {effort} ({best.day})")
    if stats.member and stats.member.rating is not None:
        lines.append(f"**Rating here**: {stats.member.rating} · {_record(stats.member)}")
    lines += _rivalries(stats.rivalries)
    if len(lines) == 1:
        lines.append("No finished games yet. Try `/daily`, `/play` or `/challenge`.")
    page = Page().text(*lines)
    if theme is None:
        return page
    days = {attempt.day: False for attempt in stats.attempts} | {one.day: True for one in won}
    latest = ", ".join(f"{day} {'won' if days[day] else 'played'}" for day in sorted(days)[-14:])
    alt = f"Calendar of dailies. Latest: {latest or 'none'}."
    return page.picture("calendar.png", draw_calendar(days, today, theme), alt)


def _tally(tally: Tally) -> str:
    name = _KINDS.get(tally.key) or VARIANTS[tally.key].name
    text = f"{name}: {tally.won} of {tally.played} won" + f", {tally.drawn} drawn" * bool(
        tally.drawn
    )
    if tally.best_moves is not None:
        return f"{text} · best {words.count(tally.best_moves, 'move')}"
    return f"{text} · best {tally.best_home} home"


def daily_card(daily: DailyDeal, table: Table, *, picture: bool) -> Page:
    variant, day = daily.deal.variant, daily.day
    page = Page().text(
        f"**{variant.name} daily, {day}** · {daily.grade}",
        f"-# It can be won. For a rank, start before <t:{starts_at(day) + DAY}:f> "
        f"and finish by <t:{closes_at(day)}:t>.",
    )
    if picture:
        alt = f"The {variant.name} daily for {day}, graded {daily.grade}."
        page.picture("daily.png", draw_daily_card(variant, day, daily.grade), alt)
    page.text(*(_standings(table, wins=False) or ["Nobody here has solved it yet."]))
    return page.buttons([button("Play", play_daily(variant.key, day), "green")])
