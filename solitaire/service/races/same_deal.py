"""One player's game in a same-deal race."""

from dataclasses import dataclass
from typing import ClassVar

from solitaire.service.games import steps
from solitaire.service.games.kind import Kind, Lacking
from solitaire.service.games.model import Change
from solitaire.service.races.kind import InRace
from solitaire.service.solo.kind import Solo


@dataclass(kw_only=True)
class Racer(InRace):
    key = "race"
    lacking: ClassVar[Lacking] = {**Kind.lacking, **InRace.lacking}

    def resign(self, change: Change, seat: int) -> None:
        steps.end_by_resignation(change, seat)

    def as_practice(self) -> Kind:
        return Solo()
