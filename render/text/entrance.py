"""What is said on the way to the live table."""

from render.text.language import _
from render.text.markup import small


def to_play() -> str:
    return _("At the table you drag the cards. It is the same game as here, so switch at any time.")


def to_watch() -> str:
    return _("At the table you can watch this match as it is played.")


def not_yours() -> str:
    return _("That game is someone else's, so this opens your own table.")


def link_terms() -> str:
    return small(_("The link signs in as you, once, so don't pass it on. `/table` gives another."))


def not_confirmed() -> str:
    return _("Discord did not confirm who you are. Try again, or use the link that /table gives.")


def not_inside() -> str:
    return _("Discord does not see you in this Activity. Try again, or type /table for a link.")


def not_set_up() -> str:
    return _("This bot's host has yet to finish setting up the Activity. Type /table for a link.")


def no_answer() -> str:
    return _("I can't sign you in just now. Try again, or use the link that /table gives.")


def to_race() -> str:
    return _("Race at the live table, where you drag the cards. It opens your game at the start.")


def signed_out_everywhere() -> str:
    return _("You are signed out of the live table on every device, and your links no longer work.")
