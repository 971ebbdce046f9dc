"""How a rating is written, and why a result has none."""

from render.text.language import N_, _
from render.text.markup import small
from solitaire.service.ratings.model import SETTLED_AFTER, SETTLED_AGAINST, Unrated

_UNRATED: dict[Unrated, str] = {
    "idle": N_("Unrated: fewer than two players made a move."),
    "level": N_("Unrated: nobody who played finished ahead of another."),
    "short": N_("Unrated: between the same people, only one short game a week is rated."),
    "guest": N_("Unrated: games with a guest count for nothing."),
    "voided": N_("**Voided**: this result no longer counts."),
}


def figure(rating: int, provisional: bool) -> str:
    return f"{rating}{'?' * provisional}"


def provisional_note() -> str:
    text = _("? is provisional: until {results} rated results against {people} or more people.")
    return small(text.format(results=SETTLED_AFTER, people=SETTLED_AGAINST))


def why_unrated(reason: Unrated) -> str:
    return _(_UNRATED[reason]) if reason == "voided" else small(_(_UNRATED[reason]))
