"""What is said to someone who voids a result."""

from datetime import date

from render.text import formats, names
from render.text.captions import game_name
from render.text.language import N_, _
from render.text.markup import bold, dotted, plain
from solitaire.rules.variants import VARIANTS
from solitaire.service.results.model import DailyWin
from solitaire.service.results.voiding import Contested

_RIVALS_NAMED = 2
# Translators: Menu options, about 25 characters. Of one player, in a match against {name}.
_MATCHES = (N_("Lost to {name}"), N_("Won against {name}"), N_("Tie with {name}"))


def which_one() -> str:
    return _("Which of their results is to be voided? The latest come first.")


def none_stand() -> str:
    return _("They have no match, race or daily win that counts in this server.")


def label(result: Contested | DailyWin) -> str:
    if isinstance(result, DailyWin):
        return _daily(result.key)
    own = result.own
    if result.pool == "race":
        text = _("Race: place {place} of {count}")
        return text.format(place=own.place, count=len(result.rivals) + 1)
    return _(_MATCHES[2 if own.drawn else own.won]).format(name=_rivals(result))


def description(result: Contested | DailyWin) -> str:
    day = formats.short_date(result.day)
    if isinstance(result, DailyWin):
        return dotted(day, names.moves(result.moves))
    is_race, own = result.pool == "race", result.own
    home = _("{home} home").format(home=own.home) if is_race else f"{own.home}–{result.rivals_home}"
    return dotted(day, home, "" if own.before else _("unrated"), _rivals(result) * is_race)


def _daily(key: str) -> str:
    # Translators: A menu option: a daily that was won.
    return _("Daily: {game}").format(game=game_name(VARIANTS[key]))


def _rivals(result: Contested) -> str:
    named = ", ".join(map(names.racer_name, result.rivals[:_RIVALS_NAMED]))
    return named + ", …" * (len(result.rivals) > _RIVALS_NAMED)


def question(result: Contested) -> list[str]:
    return [
        _("**Void this result?** This can't be undone."),
        dotted(bold(plain(label(result))), plain(description(result))),
        _(
            "It stops counting for everyone who was in it. Ratings, head-to-head records and "
            "totals become what they would be without it."
        ),
    ]


def daily_question(key: str, day: date) -> list[str]:
    return [
        _("**Void this result?** This can't be undone."),
        dotted(bold(_daily(key)), formats.short_date(day)),
        _("The win leaves this server's standings. Their streak and other servers keep it."),
    ]


def done(stood: bool) -> str:
    return _("The result is voided.") if stood else _("That result no longer counts here anyway.")
