"""Standings, ratings and a player's record."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from render.text import formats, names
from render.text.captions import game_name
from render.text.language import N_, _, ngettext
from render.text.markup import bold, dotted, plain, small
from render.text.ratings import figure, provisional_note
from render.text.seasons import own_titles
from solitaire.rules.variants import MATCH, VARIANTS
from solitaire.service.ratings.model import Rating
from solitaire.service.results.model import (
    AGAINST_COMPUTER,
    RACES,
    Period,
    Rivalry,
    Standing,
    Tally,
)
from solitaire.service.results.standings import Ranking, Ratings, Stats
from solitaire.service.seasons.model import Title

_TITLES = {
    "today": (N_("Dailies, today"), N_("{game} dailies, today")),
    "week": (N_("Dailies, this week"), N_("{game} dailies, this week")),
    "month": (N_("Dailies, {month}"), N_("{game} dailies, {month}")),
    "all": (N_("Dailies, all time"), N_("{game} dailies, all time")),
}
MEDALS = ("🥇", "🥈", "🥉")
_KINDS = {
    MATCH.key: N_("Matches"),
    AGAINST_COMPUTER: N_("Against the computer"),
    RACES: N_("Races"),
}


def _ranked(lines: Sequence[str], scores: Sequence[object], deserving: int) -> list[str]:
    """Equal scores share a place. Only the first `deserving` lines can have a medal."""
    places = [scores.index(score) for score in scores]
    return [
        f"{MEDALS[place] if place < min(deserving, len(MEDALS)) else bold(str(place + 1))} {line}"
        for place, line in zip(places, lines, strict=True)
    ]


def _drawn(count: int) -> list[str]:
    # Translators: Games that ended in a tie.
    text = ngettext("{count} drawn", "{count} drawn", count)
    return [text.format(count=count)] if count else []


def _won_of(won: int, played: int) -> str:
    # Translators: Games, dailies or races. The form follows {won}.
    text = ngettext("{won} of {played} won", "{won} of {played} won", won)
    return text.format(won=won, played=played)


def assisted(is_so: bool) -> str:
    # Translators: A neutral note on a win that takes no medal, such as one with hints.
    return _("assisted") if is_so else ""


def _standing(row: Standing, *, wins: bool, brief: bool = False) -> str:
    won = names.won(row.won) if wins else ""
    if wins and 0 < row.unaided < row.won:
        won += ", " + _("{count} assisted").format(count=row.won - row.unaided)
    effort = names.effort(row.moves, row.undos, row.hints, brief=brief)
    return dotted(plain(names.stored_name(row.name)), won, effort, assisted(not row.unaided))


def table_lines(table: Ranking, *, wins: bool, brief: bool = False) -> list[str]:
    rows, unaided = table.rows, sum(row.unaided > 0 for row in table.rows)
    lines = [_standing(row, wins=wins, brief=brief) for row in rows]
    lines = _ranked(lines, [row[2:] for row in rows], unaided)
    return [*lines, *([f"… {_standing(table.own, wins=wins)}"] if table.own else [])]


def leaderboard(
    table: Ranking, key: str, period: Period, day: date, *, is_over: bool = False
) -> list[str]:
    of_all, of_one = _TITLES[period]
    game, month = game_name(VARIANTS[key]) if key else "", formats.month_and_year(day)
    title = _(of_one if key else of_all).format(game=game, month=month)
    nobody = _("Nobody here has won one yet. `/daily` starts today's.")
    nobody = _("Nobody here won one.") if is_over else nobody
    rule = _(
        "Assisted wins, such as those with hints, come after the others and take no medal. "
        "Then: most wins, and fewest hints, undos and moves."
    )
    return [bold(title), *(table_lines(table, wins=True) or [nobody]), small(rule)]


def _record(one: Rating | Rivalry) -> str:
    lost = ngettext("{count} lost", "{count} lost", one.lost).format(count=one.lost)
    return ", ".join((names.won(one.won), lost, *_drawn(one.drawn)))


def _figure(rating: Rating) -> str:
    return figure(rating.skill.rating, rating.provisional)


def _rating_lines(found: Ratings, record: Callable[[Rating], str]) -> list[str]:
    def line(rating: Rating) -> str:
        return dotted(plain(rating.name), bold(_figure(rating)), record(rating))

    rows, own = found.rows, [found.own] if found.own else []
    settled = sum(not row.provisional for row in rows)
    lines = _ranked([*map(line, rows)], [*map(_figure, rows)], settled)
    lines += [f"… {line(one)}" for one in own]
    return lines + [provisional_note()] * any(one.provisional for one in rows + own)


def _rivalries(rivalries: Sequence[Rivalry]) -> list[str]:
    text = _("Against {name}: {record}")
    return [
        text.format(name=plain(names.stored_name(one.name)), record=_record(one))
        for one in rivalries
    ]


def ratings(found: Ratings, reader: str, period: Period | None) -> list[str]:
    lines = _rating_lines(found, _record)
    if found.rivalries:
        lines.append(bold(_("{name}, head to head").format(name=plain(reader))))
        lines += _rivalries(found.rivalries)
    empty = _("No match has been rated here yet. `/challenge` starts one.")
    return [bold(_("Match ratings")), *(lines or [empty]), _no_period(period)]


def _no_period(period: Period | None) -> str:
    text = _(
        "A rating is for all time: only the dailies have a table for a day, a week or a month."
    )
    return "" if period in (None, "all") else small(text)


def _race_record(rating: Rating) -> str:
    return _won_of(rating.won, rating.played)


def race_ratings(found: Ratings, period: Period | None) -> list[str]:
    lines = _rating_lines(found, _race_record)
    empty = _("No race has been rated here yet. `/race` calls one.")
    return [bold(_("Race ratings")), *(lines or [empty]), _no_period(period)]


def stats(name: str, found: Stats, racer: Rating | None, titles: Sequence[Title]) -> list[str]:
    won = [attempt for attempt in found.attempts if attempt.won]
    lines = [*[own_titles(titles)] * bool(titles), *map(_tally, found.tallies)]
    finished = [attempt for attempt in found.attempts if attempt.finished]
    if finished:
        text = _("**Dailies**: {record} · streak {streak} · longest {longest}")
        streaks = {"streak": found.streak, "longest": found.longest_streak}
        lines.append(text.format(record=_won_of(len(won), len(finished)), **streaks))
    if len(finished) < len(found.attempts):
        lines.append(_("A daily is still in play."))
    unaided = [attempt for attempt in won if not attempt.assisted]
    for key in sorted({attempt.key for attempt in unaided}):
        best = min((a for a in unaided if a.key == key), key=lambda a: (a.undos, a.moves))
        effort = names.effort(best.moves, best.undos, best.hints)
        text = _("Best {game} daily: {effort} ({day})")
        day = formats.short_date(best.day)
        lines.append(text.format(game=game_name(VARIANTS[key]), effort=effort, day=day))
    if found.rating:
        rating = _("**Rating here**: {rating}").format(rating=_figure(found.rating))
        lines.append(dotted(rating, _record(found.rating)))
    lines += _rivalries(found.rivalries)
    if racer:
        rating = _("**Race rating here**: {rating}").format(rating=_figure(racer))
        lines.append(dotted(rating, _race_record(racer)))
    if any(one and one.provisional for one in (found.rating, racer)):
        lines.append(provisional_note())
    nothing = _("No finished games yet. Try `/daily`, `/play` or `/challenge`.")
    return [bold(plain(name)), *(lines or [nothing])]


def _tally(tally: Tally) -> str:
    name = _(_KINDS[tally.key]) if tally.key in _KINDS else game_name(VARIANTS[tally.key])
    record = ", ".join((_won_of(tally.won, tally.played), *_drawn(tally.drawn)))
    if tally.best_moves is None and tally.won and tally.key not in _KINDS and not tally.best_home:
        best = _("no best yet: an assisted win sets none")
    elif tally.best_moves is None:
        # Translators: Their best result: the most cards on the foundations.
        best = _("best {home} home").format(home=tally.best_home)
    else:
        # Translators: Their best result: the fewest moves in a win.
        text = ngettext("best {count} move", "best {count} moves", tally.best_moves)
        best = text.format(count=formats.number(tally.best_moves))
        if tally.best_seconds is not None:
            best = dotted(best, f"⏱️ {formats.duration(tally.best_seconds)}")
    return dotted(_("{game}: {record}").format(game=name, record=record), best)


def calendar_alt(days: Mapping[date, bool]) -> str:
    latest = ", ".join(
        (_("{day} won") if days[day] else _("{day} played")).format(day=formats.short_date(day))
        for day in sorted(days)[-14:]
    )
    if not latest:
        return _("Calendar of dailies. Latest: none.")
    return _("Calendar of dailies. Latest: {list}.").format(list=latest)


def removal_question(name: str) -> str:
    text = _(
        "Remove the results of **{name}** in this server? Their rating, head-to-head records, "
        "titles and places in the daily standings here go. This can't be undone."
    )
    return text.format(name=plain(name))


def removed() -> str:
    return _("Their results in this server are removed.")
