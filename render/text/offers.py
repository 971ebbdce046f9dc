"""What each offer is called, and what it asks first."""

from render.text.language import N_, _
from render.text.words import words_of
from solitaire.service.games.views import GameView

_LABELS = {
    "accept": N_("Accept"),
    "decline": N_("Decline"),
    # Translators: A button: take back your challenge.
    "withdraw": N_("Withdraw"),
    "draw": N_("Draw"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "hint": N_("Hint"),
    "follow": N_("Play hint"),
    "home": N_("All home"),
    "next": N_("Next playable"),
    # Translators: A button: go back to where the game could be won. About 20 letters.
    "rewind": N_("Back to winnable"),
    # Translators: A button: the same cards from the start.
    "restart": N_("Restart"),
    # Translators: A button: a new game with other cards. About 12 letters.
    "redeal": N_("New deal"),
    "again": N_("New deal"),
    # Translators: A button: stop, and let the cards home decide. About 12 letters.
    "count": N_("Count now"),
    # Translators: A button: refuse to stop and count.
    "play-on": N_("Play on"),
    # Translators: A button: give up. About 10 letters.
    "resign": N_("Resign"),
    # Translators: A button: leave the guided match. About 10 letters.
    "skip": N_("Skip"),
    "lesson": N_("Guided match"),
    "computer": N_("Play the computer"),
    "moves": N_("Last moves"),
    "rematch": N_("Rematch"),
    "share": N_("Share"),
    "review": N_("Review"),
    "replay": N_("Replay"),
    "export": N_("Export"),
}


def label(view: GameView, name: str) -> str:
    return _("Agree to count") if name == "count" and view.counting else _(_LABELS[name])


def question(view: GameView, name: str) -> str:
    """Of an offer that asks first."""
    if name == "count":
        return words_of(view).count_question()
    if name == "resign":
        return words_of(view).resign_question()
    if view.practice:
        return _("Give this game up, and deal a new one?")
    return _("Give this game up, and deal a new one? This one counts as lost.")
