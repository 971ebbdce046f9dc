"""Reactions, as the page gets them."""

from bot.web.protocol import Json
from render.text import reactions as words
from render.text.names import player_name
from solitaire.service.games.reactions import may_react
from solitaire.service.games.views import GameView


def react_controls(view: GameView) -> list[Json]:
    if not may_react(view):
        return []
    choices = [
        {"label": label, "send": {"type": "react", "game": str(view.id), "reaction": name}}
        for name, label in words.choices().items()
    ]
    send = {"type": "reactions", "choices": choices}
    return [
        {"name": "react", "label": words.react(), "enabled": True, "confirm": None, "send": send}
    ]


def reaction_messages(view: GameView, before: GameView | None) -> list[Json]:
    """Only what was said while this page was there."""
    return [
        {
            "type": "reaction",
            "seat": said.seat,
            "own": said.seat == view.seat,
            "name": player_name(view, said.seat),
            "text": words.choices()[said.reaction],
        }
        for said in view.said
        if before and said.revision > before.revision
    ]
