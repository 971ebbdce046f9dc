"""What players need to know where the bot is only a visitor, and can't post by itself."""

from render.text.language import _, ngettext
from render.text.markup import small
from solitaire.service.games.views import GameView
from solitaire.service.matches.clock import MISSES_IN_A_LIVE_MATCH, MISSES_IN_A_ROW
from solitaire.service.matches.kind import Match


def clock_rule(view: GameView) -> str:
    """It stands in for the warning before a forfeit, which may never arrive."""
    pace = Match.of(view).terms.pace
    count = MISSES_IN_A_ROW[pace]
    if pace == "live":
        rule = ngettext(
            "You forfeit by missing {count} turn in a row or {total} in all, warned or not.",
            "You forfeit by missing {count} turns in a row or {total} in all, warned or not.",
            count,
        )
    else:
        rule = ngettext(
            "You forfeit by missing {count} turn in a row, warned or not.",
            "You forfeit by missing {count} turns in a row, warned or not.",
            count,
        )
    may_lag = _("After a pause, tap **Refresh**.")
    return small(f"{rule.format(count=count, total=MISSES_IN_A_LIVE_MATCH)} {may_lag}")


def who_is_warned() -> str:
    return small(
        _("I can warn you by direct message only if we share a server or you add me to your apps.")
    )


def card_note() -> str:
    return small(_("If this card stands still, tap **Refresh**."))


def unrated() -> str:
    return small(_("This counts for your head-to-head record in `/stats`, but for no rating."))
