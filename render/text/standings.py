"""Standings, ratings and a player's record."""

from collections.abc import Mapping, Sequence
from datetime import date

from render.text import names
from render.text.captions import game_name
from render.text.language import N_, _
from render.text.markup import bold, dotted, plain, small
from solitaire.rules.variants import MATCH, VARIANTS
from solitaire.service.results.model import (
    AGAINST_COMPUTER,
    Member,
    Period,
    Rivalry,
    Standing,
    Tally,
)
from solitaire.service.results.standings import Ratings, Stats, Table

_PERIODS = {"today": N_("today"), "week": N_("this week"), "all": N_("all time")}
_MEDALS = ("🥇", "🥈", "🥉")
_KINDS = {MATCH.key: N_("Matches"), AGAINST_COMPUTER: N_("Against the computer")}


def _ranked(lines: Sequence[str], scores: Sequence[object], deserving: int) -> list[str]:
    """Equal scores share a place. Only the first `deserving` lines can have a medal."""
    places = [scores.index(score) for score in scores]
    return [
        f"{_MEDALS[place] if place < min(deserving, len(_MEDALS)) else bold(str(place + 1))} {line}"
        for place, line in zip(places, lines, strict=True)
    ]


def _standing(row: Standing, *, wins: bool) -> str:
    won = _("{won} won, {aided} with hints") if 0 < row.unaided < row.won else _("{won} won")
    won = won.format(won=row.won, aided=row.won - row.unaided) if wins else ""
    effort = names.effort(row.moves, row.undos, row.hints)
    return dotted(plain(names.stored_name(row.name)), won, effort)


def table_lines(table: Table, *, wins: bool) -> list[str]:
    rows, unaided = table.rows, sum(row.unaided > 0 for row in table.rows)
    lines = _ranked([_standing(row, wins=wins) for row in rows], [row[2:] for row in rows], unaided)
    return [*lines, *([f"… {_standing(table.own, wins=wins)}"] if table.own else [])]


def leaderboard(table: Table, key: str, period: Period) -> list[str]:
    title = _("{game} dailies, {period}") if key else _("Dailies, {period}")
    title = title.format(game=key and game_name(VARIANTS[key]), period=_(_PERIODS[period]))
    nobody = _("Nobody here has won one yet. `/daily` starts today's.")
    rule = _(
        "Wins without hints come first, and only they take medals. "
        "Then: most wins, and fewest hints, undos and moves."
    )
    return [bold(title), *(table_lines(table, wins=True) or [nobody]), small(rule)]


def _record(one: Member | Rivalry) -> str:
    text = _("{won} won, {lost} lost, {drawn} drawn") if one.drawn else _("{won} won, {lost} lost")
    return text.format(won=one.won, lost=one.lost, drawn=one.drawn)


def _rated(member: Member) -> str:
    return dotted(plain(member.name), bold(str(member.rating)), _record(member))


def _rivalries(rivalries: Sequence[Rivalry]) -> list[str]:
    text = _("Against {name}: {record}")
    return [
        text.format(name=plain(names.stored_name(one.name)), record=_record(one))
        for one in rivalries
    ]


def ratings(found: Ratings, reader: str, period: Period | None) -> list[str]:
    lines = _ranked(
        [_rated(row) for row in found.rows], [row.rating for row in found.rows], len(found.rows)
    )
    if found.own:
        lines.append(f"… {_rated(found.own)}")
    if found.rivalries:
        lines.append(bold(_("{name}, head to head").format(name=plain(reader))))
        lines += _rivalries(found.rivalries)
    empty = _("No match has been finished here yet. `/challenge` starts one.")
    no_period = _("A rating is for all time: only the dailies have a table for a day or a week.")
    note = "" if period in (None, "all") else small(no_period)
    return [bold(_("Match ratings")), *(lines or [empty]), note]


def stats(name: str, found: Stats) -> list[str]:
    won = [attempt for attempt in found.attempts if attempt.won]
    lines = list(map(_tally, found.tallies))
    finished = [attempt for attempt in found.attempts if attempt.finished]
    if finished:
        text = _("**Dailies**: {won} of {played} won · streak {streak} · longest {longest}")
        streaks = {"streak": found.streak, "longest": found.longest_streak}
        lines.append(text.format(won=len(won), played=len(finished), **streaks))
    if len(finished) < len(found.attempts):
        lines.append(_("A daily is still in play."))
    unaided = [attempt for attempt in won if not attempt.hints]
    for key in sorted({attempt.key for attempt in unaided}):
        best = min((a for a in unaided if a.key == key), key=lambda a: (a.undos, a.moves))
        effort = names.effort(best.moves, best.undos, best.hints)
        text = _("Best {game} daily: {effort} ({day})")
        lines.append(text.format(game=game_name(VARIANTS[key]), effort=effort, day=best.day))
    if found.member and found.member.rating is not None:
        rating = _("**Rating here**: {rating}").format(rating=found.member.rating)
        lines.append(dotted(rating, _record(found.member)))
    lines += _rivalries(found.rivalries)
    nothing = _("No finished games yet. Try `/daily`, `/play` or `/challenge`.")
    return [bold(plain(name)), *(lines or [nothing])]


def _tally(tally: Tally) -> str:
    name = _(_KINDS[tally.key]) if tally.key in _KINDS else game_name(VARIANTS[tally.key])
    text = (
        _("{game}: {won} of {played} won, {drawn} drawn")
        if tally.drawn
        else _("{game}: {won} of {played} won")
    )
    if tally.best_moves is None and tally.won and tally.key not in _KINDS and not tally.best_home:
        best = _("no best yet: that takes a game without hints")
    elif tally.best_moves is None:
        best = _("best {home} home").format(home=tally.best_home)
    else:
        best = _("best {moves}").format(moves=names.moves(tally.best_moves))
    return dotted(text.format(game=name, **tally._asdict()), best)


def calendar_alt(days: Mapping[date, bool]) -> str:
    latest = ", ".join(
        (_("{day} won") if days[day] else _("{day} played")).format(day=day)
        for day in sorted(days)[-14:]
    )
    return _("Calendar of dailies. Latest: {list}.").format(list=latest or _("none"))


def removal_question(name: str) -> str:
    text = _(
        "Remove the results of **{name}** in this server? Their rating, head-to-head records and "
        "places in the daily standings here go. This can't be undone."
    )
    return text.format(name=plain(name))


def removed() -> str:
    return _("Their results in this server are removed.")
