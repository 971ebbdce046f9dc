"""Champions and their titles."""

from collections.abc import Sequence
from itertools import groupby

from render.text import formats, names
from render.text.language import N_, _, ngettext
from render.text.markup import bold, dotted, plain, small
from solitaire.service.dailies.calendar import day_of
from solitaire.service.seasons.model import Title

_NAMED = 5  # of a player's titles
_TOURNAMENTS = {
    # Translators: A tournament, by its format and its last day.
    "cup": N_("Cup of {day}"),
    "swiss": N_("Swiss of {day}"),
    "league": N_("League of {day}"),
}


def _prize(title: Title) -> str:
    if title.prize.kind == "month":
        return formats.month_and_year(day_of(title.prize.id))
    return _(_TOURNAMENTS[title.prize.kind]).format(day=formats.short_date(day_of(title.at)))


def _names(titles: Sequence[Title]) -> str:
    return formats.listed([bold(plain(names.stored_name(title.name))) for title in titles])


def _wins(title: Title) -> str:
    text = ngettext("{count} daily won", "{count} dailies won", title.wins)
    return text.format(count=title.wins) if title.wins else ""


def months_champions(titles: Sequence[Title]) -> list[str]:
    if not titles:
        return []
    text = ngettext(
        "👑 {names} is the champion of {month}!",
        "👑 {names} are the champions of {month}!",
        len(titles),
    )
    headline = text.format(names=_names(titles), month=_prize(titles[0]))
    return [f"### {headline}", small(_wins(titles[0]))]


def champions(titles: Sequence[Title]) -> list[str]:
    lines = []
    for prize, group in groupby(titles, lambda title: title.prize):
        sharing, sign = list(group), "👑" if prize.kind == "month" else "🏆"
        lines += [f"{sign} {_names(sharing)}", small(dotted(_prize(sharing[0]), _wins(sharing[0])))]
    nobody = _(
        "Nobody has a title here yet. Whoever heads `/leaderboard period:month` when the month "
        "ends gets one."
    )
    return [bold(_("Champions")), *(lines or [nobody])]


def own_titles(titles: Sequence[Title]) -> str:
    if not titles:
        return ""
    text = ngettext(
        "🏆 **{count} title here**: {list}", "🏆 **{count} titles here**: {list}", len(titles)
    )
    prizes = [*map(_prize, titles[:_NAMED]), "…" * (len(titles) > _NAMED)]
    return text.format(count=len(titles), list=dotted(*prizes))
