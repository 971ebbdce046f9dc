"""The fixed things that players can say to each other at the table."""

from render.text.language import _, pgettext
from solitaire.service.games.model import Reaction


def react() -> str:
    # Translators: A small button, about 7 letters: send "Good luck!" or the like.
    return pgettext("button", "React")


def choices() -> dict[Reaction, str]:
    return {
        "luck": "🍀 " + _("Good luck!"),
        "nice": "👏 " + _("Nice move!"),
        "wow": "😮 " + _("Wow!"),
        "oops": "😅 " + _("Oops!"),
        "thinking": "🤔 " + _("Let me think…"),
        "thanks": "🤝 " + _("Good game!"),
    }
