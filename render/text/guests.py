"""What is said of a link for a friend, and to the friend."""

from render.text.guide import goal_of_a_match
from render.text.language import _
from render.text.markup import Moment, plain
from solitaire.service.guests.model import KEPT_DAYS


def about_link(expires_at: int) -> list[str]:
    return [
        _(
            "Send this to your friend. Whoever opens it first types a name, and your match "
            "begins: unrated, with 24 hours a turn."
        ),
        link_holds(expires_at),
    ]


def link_holds(expires_at: int) -> str:
    return _("The link works once, until {when:f}.").format(when=Moment(expires_at))


def greeting(host: str) -> list[str]:
    text = _("{name} invites you to Double Solitaire, a card game for two. You need no account.")
    return [f"{text.format(name=plain(host))} {goal_of_a_match()}", how_long_kept()]


def how_long_kept() -> str:
    # Translators: {days} is 7.
    text = _("Your name and your games are forgotten {days} days after your last game.")
    return text.format(days=KEPT_DAYS)


def name_is_missing() -> str:
    return _("Type a name first, so that your friend knows who it is.")


def about_deleting() -> str:
    return _("A match under way is resigned. Your friend keeps the games, without your name.")
