"""A player's settings, and their own data."""

from collections.abc import Mapping

from render.text import formats
from render.text.language import N_, _
from render.text.markup import bold, small

# For each preference: its heading, and a label for each choice. A phone shows 25 characters.
SETTINGS = {
    "moving": (
        N_("Move with one tap, or by tapping a pile and then where it goes"),
        # Translators: Menu options, as are the other choices of a setting: about 25 characters.
        {"moves": N_("Move buttons"), "piles": N_("Pile buttons")},
    ),
    "autoplay": (
        N_("Safe cards in solo games"),
        # Translators: A menu option, about cards: about 25 characters.
        {"on": N_("Go home by themselves"), "off": N_("I send them home myself")},
    ),
    "end_turn": (
        N_("End my turn for me when I have no useful move"),
        {
            # Translators: A menu option: about 25 characters.
            "always": N_("In every match"),
            "relaxed": N_("In relaxed matches"),
            "never": N_("I end my turn myself"),
        },
    ),
    "pings": (
        N_("Challenges, and my turn in a match"),
        # Translators: A menu option: mention me, so that Discord notifies me.
        {"on": N_("Ping me"), "off": N_("Never ping me")},
    ),
    "streak_reminder": (
        N_("A direct message when my daily streak is about to end"),
        {"on": N_("Remind me of my streak"), "off": N_("No streak reminder")},
    ),
}
LOOKS = {
    "four_colour": N_("Four-colour deck"),
    "high_contrast": N_("High contrast"),
    # Translators: A menu option: a pale table, not a dark one.
    "light": N_("Light table"),
    "text_only": N_("Text only (screen readers)"),
}
_STORED = {
    "games": N_("Games, with their cards, moves, times, channel and your name"),
    "attempts": N_("Ranked daily attempts"),
    "entries": N_("Races that you entered, with your progress and place"),
    "entrants": N_("Tournaments that you entered, with your results"),
    "tallies": N_("Totals for each game"),
    "known_deals": N_("Deals that you have finished or exported"),
    "standings": N_("Places in daily standings"),
    "titles": N_("Titles"),
    "members": N_("Servers where your name is listed"),
    "ratings": N_("Ratings"),
    "finishes": N_("Results of matches and races"),
    "rivalries": N_("Head-to-head records"),
    "players": N_("Saved settings"),
    "streak_reminders": N_("Streak reminders that you asked for"),
    "sign_ins": N_("Links to the live table, and sign-ins there"),
    "presence": N_("Tables where others see you just now"),
    "invitations": N_("Links that you made for friends"),
    "schedules": N_("Daily posts that you set up"),
}


def settings_heading() -> list[str]:
    return [
        bold(_("Your settings")),
        small(_("They hold in every server, from your next move on.")),
    ]


def looks_heading() -> str:
    return _("Colours, contrast, or a board in words")


def stored(counts: Mapping[str, int]) -> list[str]:
    return [
        bold(_("What is stored under your Discord id")),
        *(f"- {_(label)}: {formats.number(counts[kind])}" for kind, label in _STORED.items()),
        small(_("I can't read what you write in channels, and store none of it.")),
    ]


def copy_note() -> str:
    return _("Your data. Cards that are still being played for are left out.")


def erase_question() -> list[str]:
    return [
        _("**Delete everything about you?** This can't be undone."),
        _(
            "Your games, results, streaks, ratings and settings go, in every server. Running "
            "matches and races are resigned. Rivals keep their results, against a “Deleted player”."
        ),
    ]


def erased() -> str:
    return _("Your data is deleted.")
