"""Turns that are ended for the players, on the way to a stall."""

from render.text.words import words_of
from solitaire.service.games.commands import Accept
from solitaire.service.games.execute import execute
from solitaire.service.games.views import view
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from tests.support.arranging import arrange
from tests.support.service import ANN, BEN, draw, request
from tests.support.tables import table

DEAD = "5S 5C 9S 9C JS JC 3S 3C 4S"


async def test_only_who_could_still_get_further_is_stopped_and_told_before_a_stall(service):
    call = await challenges.challenge(service, request(ANN), BEN, Terms())
    await execute(service, BEN, call.id, Accept())
    # Ann passes her Ace over, and it does not come round again in time.
    ann, ben = (
        f"1: 8H | stock: {DEAD} | waste: 2D 6D AS | idle: 7",
        f"1: 8H | stock: {DEAD} | idle: 7",
    )
    await arrange(service, call.id, table("match", ann, ben))
    seen, told = await view(service, ANN.id, call.id), []
    while seen.status == "running":
        assert seen.on_turn.id == ANN.id
        told.append(" ".join(words_of(seen).notes()))
        seen = await draw(service, seen)
    assert seen.position.is_stalled
    warnings = [
        "11 more draws without progress",
        "5 draws to a stall",
        "3 draws to",
        "next draw is",
    ]
    for warning, notes in zip(warnings, told, strict=True):
        assert warning in notes
