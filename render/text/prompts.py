"""Private questions about a game."""

from render.text import story
from render.text.language import NP_, _, pgettext
from render.text.markup import Moment, channel, dotted
from render.text.reasons import say
from render.text.words import words_of
from solitaire.rules.view import Played
from solitaire.service.games.model import Row
from solitaire.service.games.views import GameView

_WORDS = {
    "undo": NP_("what was done", "undo"),
    "redo": NP_("what was done", "redo"),
    "hint": NP_("what was done", "hint"),
}


def which_game(typed: str) -> str:
    return _("Which game is {typed} for?").format(typed=f"`{typed}`") if typed else _("Which game?")


def game_label(view: GameView, *, elsewhere: bool) -> str:
    words = words_of(view)
    return dotted(
        words.label(),
        words.how_it_ended(view.outcome) if view.outcome else "",
        _("practice") if view.practice else "",
        # Translators: In a game's label: it is in another channel.
        _("elsewhere") if elsewhere else "",
    )


def game_details(view: GameView, channel_id: int) -> str:
    """What tells a game from another with the same label."""
    begun = _("begun {when:f} in {channel}")
    return dotted(
        begun.format(when=Moment(view.created_at), channel=channel(channel_id)),
        words_of(view).whose_turn(),
    )


def match_is_elsewhere(view: GameView, channel_id: int) -> str:
    text = (
        _("That match is over. The result is in {channel}.")
        if view.status == "over"
        else _(
            "Your match is in {channel}, and stays there. "
            "If it can't be played there any more, `/board` brings it here."
        )
    )
    return text.format(channel=channel(channel_id))


def row_stopped(view: GameView, row: Row) -> str:
    """What a typed row played, and why it stopped."""
    told = (
        story.tell([one], view.variant) if isinstance(one, Played) else pgettext(*_WORDS[one])
        for one in row.done
    )
    done = _("Played: {list}. Stopped there.").format(list=story.last_of(", ".join(told), 1000))
    why = say(row.reason) if row.reason else _("That can mean more than one move. Which?")
    return f"{done}\n{why}" if row.done else why


def typing_help() -> str:
    return _("Each is a pile and where it goes.")
