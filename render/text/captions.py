"""The words that pictures share with messages. A picture's own labels are where it draws them."""

from collections.abc import Sequence
from datetime import date

from render.text import formats
from render.text.emblems import seat_name
from render.text.language import NP_, _, pgettext
from solitaire.rules.variants import Variant

# From the easiest to the hardest.
GRADES = {
    "easy": NP_("grade of a deal", "Easy"),
    "medium": NP_("grade of a deal", "Medium"),
    "hard": NP_("grade of a deal", "Hard"),
}


def grade_choices() -> dict[str, str]:
    # Translators: A deal of whatever difficulty. About 8 letters.
    anything = pgettext("grade of a deal", "Any")
    return {"": anything} | {grade: pgettext(*name) for grade, name in GRADES.items()}


def game_name(variant: Variant) -> str:
    return _(variant.name)


def verdict(winner: int | None, name: str | None, counts: Sequence[int], *, void: bool) -> str:
    """The winner's `name` is None if they are the reader. Without one, their emblem stands in."""
    high, low = max(counts), min(counts)
    if winner is None:
        # Translators: A tie.
        return _("No result") if void else _("A draw, {high}–{low}").format(high=high, low=low)
    # A resignation or a forfeit may go against the count.
    if counts[winner] > low:
        text = _("You win {high}–{low}") if name is None else _("{name} wins {high}–{low}")
    else:
        text = _("You win!") if name is None else _("{name} wins")
    return text.format(name=name or seat_name(winner), high=high, low=low)


def daily_of(variant: Variant, day: date) -> str:
    return _("{game} daily · {day}").format(game=game_name(variant), day=formats.full_date(day))
