"""The privacy policy and the terms: the one source of the table's pages and of the docs' copies.

To cover something new, add a line to `_STORED` or a sentence to a section, translate it, and run
`python -m tests.support.policies`, which writes docs/privacy.md and docs/terms.md again.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from render.text.language import N_, _


class Section(NamedTuple):
    heading: str
    paragraphs: Sequence[str]
    rows: Sequence[tuple[str, str]] = ()  # a table above the paragraphs; the first is its head


class Document(NamedTuple):
    title: str
    opening: str
    sections: Sequence[Section]


class Host(NamedTuple):
    run_by: str | None = None
    backup_days: int | str = 7


# What is stored, and why.
_STORED = (
    (
        N_("Your Discord id, and your display name as it was when you played"),
        N_("to know whose game it is, and to name you on boards and standings"),
    ),
    (
        N_("Your games: cards, moves, times, and the ids of the server, channel and messages"),
        N_("so that no game is lost, and for exports, replays and reviews"),
    ),
    (
        N_("Your races: progress, place, and whether you played in chat or at the table"),
        N_("for their standings and results"),
    ),
    (
        N_("The tournaments that you called or entered: your name, and your results"),
        N_("for their standings and results"),
    ),
    (
        N_("Your results: totals, daily attempts, standings, ratings and head-to-head records"),
        N_("for `/stats` and `/leaderboard`"),
    ),
    (
        N_("Your titles, and whether the bot gave you a server's champion role"),
        N_("for `/champions`, and to take the role back"),
    ),
    (
        N_("While a daily is open: a code for each position that you reach in it"),
        N_("to tell whether a win was copied"),
    ),
    (
        N_("The solo deals that you have seen through or exported"),
        N_("to tell practice from play"),
    ),
    (
        N_("Whether you are still in a server"),
        N_("to hide your places once you have left"),
    ),
    (
        N_("Your settings, and the language of your Discord if that is not English"),
        N_("to apply them, and to remind you in your language"),
    ),
    (
        N_("If you asked for the streak reminder: when your streak is next looked at"),
        N_("to send you that one direct message"),
    ),
    (
        N_(
            "At the live table: a hash of each link and sign-in, with your id, name, server and "
            "channel"
        ),
        N_("to let you in; a link goes after 10 minutes, a sign-in after 7 days unused"),
    ),
    (
        N_(
            "While you are at the table, in an Activity or shown by your choice: that you are there"
        ),
        N_("so that others can challenge you; it goes when you leave"),
    ),
    (
        N_("If you invite a friend: a hash of the link, with your id and name"),
        N_("to seat them at your match; it goes after 7 days"),
    ),
    (
        N_("If you ran `/setup`: your id, with the channel, hour and time zone"),
        N_("to post the daily, and to tell you if that fails"),
    ),
)
_NOT_STORED = (
    N_(
        "The bot stores no message's text, and Discord gives it that text in a server only if it "
        "mentions the bot. It notices that a message was posted near a match or a race, to tell "
        "when the board has scrolled away; that is kept in memory only."
    ),
    N_(
        "Its log can hold the ids of games, channels and servers, and while the host is "
        "debugging, all that Discord sends it."
    ),
    N_(
        "If you add the app to your account, it learns only of the commands and buttons that are "
        "used, and in which chat. It can't read that chat. If it can't remind you of your turn "
        "there, it sends you a direct message, unless you turn pings off."
    ),
    N_(
        "The live table sets no cookie and loads nothing from elsewhere. Your browser keeps your "
        "sign-in, and your moves until they are stored. The bot does not store your network "
        "address, but the host's proxy or tunnel sees it."
    ),
)
_WHO_SEES = (
    N_(
        "People in a channel see the public boards there, and can watch a match at the live "
        "table. Your opponent can export a match that you played together."
    ),
    N_(
        "Anyone who shares a server with you and the bot can see your `/stats`, and your name in "
        "that server's standings. Your own `/stats` names your most frequent opponents from all "
        "places, and theirs can name you."
    ),
    N_(
        "If you come first in a server's daily, its cards name you, and people there can watch a "
        "replay of that game once the day has closed."
    ),
    N_(
        "At the table, those who can read a channel see its open challenges, races and matches. "
        "Your server sees that you are there only if you choose to be shown."
    ),
    N_(
        "Inside Discord, others in the same Activity see your name there, and your status on "
        "Discord names the game that you are playing."
    ),
    N_("The host can read the database. Nothing is sold, or sent to anyone but Discord."),
)
_CHOICES = (
    N_("`/privacy` shows what is stored about you, downloads it, and deletes it if you confirm."),
    N_(
        "Deleting removes your games, results, ratings, settings and sign-ins in every server, "
        "and resigns your running matches and races. Your rivals keep their games and results, "
        "against a “Deleted player”. Messages that are already in Discord stay there."
    ),
    N_(
        "If you have played that day's daily, a code derived from your id is kept until the day "
        "ends at 00:00 UTC, so that nobody gets a second ranked attempt."
    ),
)
_GUESTS = (
    N_(
        "If you come by a friend's link, the bot stores the name that you type, your language, "
        "your settings, a hash of your sign-in and your games, under a random id. Your browser "
        "keeps that sign-in and a random key. Only your friend and the host see your name, and the "
        "bot posts nothing about you in Discord."
    ),
    N_(
        "All that is deleted 7 days after your last game, or at once with “Delete my data” on "
        "your start page. Your friend keeps the games, without your name."
    ),
)
_PLAYING = (
    N_("Playing is free. There are no stakes or prizes, and ratings and places have no value."),
    N_(
        "By playing you accept these terms. Discord's own terms and guidelines hold too, and you "
        "must be old enough to use Discord where you live."
    ),
)
_FAIR_PLAY = (
    N_(
        "Play ranked games yourself, with one account and no solver. Don't harass others, choose "
        "a name that offends, or try to overload or break into the bot."
    ),
    N_("The host and a server's admins may remove results, or shut a player out."),
)
_NO_PROMISE = (
    N_(
        "The bot is offered as it is. It may fail, change or stop, and games may be lost. As far "
        "as the law allows, the host is not liable for that. Discord does not run or endorse it."
    ),
    N_("These terms may change. You can stop at any time, and delete your data with `/privacy`."),
)


def privacy(host: Host) -> Document:
    # Translators: The heads of two columns: what is stored, and what for.
    rows = [(_("Data"), _("Why")), *((_(what), _(why)) for what, why in _STORED)]
    # Translators: {days} is 3 or more.
    kept = _("Until you delete it. It is then gone from the backups within {days} days.")
    sections = [
        Section(_("What is stored"), [*map(_, _NOT_STORED)], rows),
        Section(_("Who sees it"), [*map(_, _WHO_SEES)]),
        Section(_("For how long"), [kept.format(days=host.backup_days)]),
        Section(_("Your choices"), [*map(_, _CHOICES)]),
        Section(_("Guests"), [*map(_, _GUESTS)]),
    ]
    return Document(_("Privacy policy"), _who_runs_it(host), sections)


def terms(host: Host) -> Document:
    sections = [
        Section(_("The game"), [*map(_, _PLAYING)]),
        Section(_("Fair play"), [*map(_, _FAIR_PLAY)]),
        Section(_("No guarantee"), [*map(_, _NO_PROMISE)]),
    ]
    return Document(_("Terms of service"), _who_runs_it(host), sections)


DOCUMENTS: dict[str, Callable[[Host], Document]] = {"privacy": privacy, "terms": terms}


def label(name: str) -> str:
    """Of a link to one of `DOCUMENTS`."""
    # Translators: Short links to the privacy policy and to the terms of service.
    return {"privacy": _("Privacy"), "terms": _("Terms")}[name]


def _who_runs_it(host: Host) -> str:
    if host.run_by:
        # Translators: {contact} is a name with an address.
        return _("This bot's host: {contact}").format(contact=host.run_by)
    return _("To reach this bot's host, ask the admins of the server where you play.")
