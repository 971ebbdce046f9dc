"""Deals that are proven winnable: the daily ones, and one for a quick game."""

import datetime
import hmac
import time
from collections.abc import Sequence
from itertools import count
from typing import Literal, NamedTuple

from solitaire.rules.autoplay import autoplay
from solitaire.rules.deals import Deal, numbered_deal, seeded_deal
from solitaire.rules.moves import DRAW, Move
from solitaire.rules.play import play_all
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.solver.players.casual import CasualPlayer
from solitaire.solver.search.lines import wins, wins_with_autoplay
from solitaire.solver.search.plans import write_plan
from solitaire.solver.search.solving import solve

DAILY_VARIANTS = ("double", "milligan-harp", "klondike")

WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # from Monday
Grade = Literal["easy", "medium", "hard"]
# The lowest scores of an easy and of a medium deal.
_USUAL_GRADES = (0.7, 0.25)
_GRADES = {
    "milligan-harp": (0.6, 0.45),
    "milligan-yukon": (0.95, 0.87),
    "miss-milligan": (0.25, 0.21),
}
_GAMES = 40
_TRIAL_GAMES = 6
_LONGER_TRIALS = {"milligan-yukon": 8}  # of six games, no share is medium there
_DAILY_NODES = 15_000
_SHORTER_FROM = 12  # places along a proof
_SHORTER_NODES = 2_000

_QUICK_NODES = 20_000
_QUICK_NODES_EACH = 7_000


class Daily(NamedTuple):
    deal: Deal
    proof: tuple[Move, ...]  # wins with safe cards going home and without. Its length is par
    grade: str
    score: float  # from 0 to 1, and higher is easier


def make_daily(key: str, day: datetime.date, secret: bytes) -> Daily:
    """The first deal of the day's own sequence that has the weekday's grade and is won."""
    if key not in DAILY_VARIANTS:
        raise ValueError(f"There is no daily deal for {key!r}")
    grade = WEEK[day.weekday()]
    attempts = count()
    while True:
        seed = hmac.digest(secret, f"{key} {day.isoformat()} {next(attempts)}".encode(), "sha512")
        deal = seeded_deal(SOLO_VARIANTS[key], seed)
        if (score := _score_within(deal, grade)) is not None:
            proof = solve(deal.start(), nodes=_DAILY_NODES).moves
            if check_daily(deal, proof):
                return Daily(deal, shortest(deal, proof), grade, score)


def _score_within(deal: Deal, grade: str) -> float | None:
    """None if the deal has another grade. A few games rule most of those out cheaply."""
    for games in (_LONGER_TRIALS.get(deal.variant.key, _TRIAL_GAMES), _GAMES):
        if grade_of(deal.variant.key, score := score_of(deal, games)) != grade:
            return None
    return score


def shortest(deal: Deal, proof: tuple[Move, ...]) -> tuple[Move, ...]:
    """A search from further along a line often finds a shorter way to its end."""
    for part in range(1, _SHORTER_FROM + 1):
        opening = proof[: len(proof) * part // (_SHORTER_FROM + 4)]
        line = opening + solve(play_all(deal.start(), opening), nodes=_SHORTER_NODES).moves
        if count_card_moves(line) < count_card_moves(proof) and check_daily(deal, line):
            proof = line
    return proof


def count_card_moves(moves: Sequence[Move]) -> int:
    """As results count them: without the draws."""
    return sum(move != DRAW for move in moves)


def check_daily(deal: Deal, proof: Sequence[Move]) -> bool:
    """Whether a line wins a deal both as it is written and with safe cards going home."""
    start = deal.start()
    settled, automatic = autoplay(start)
    return (
        wins(start, proof)
        and tuple(proof[: len(automatic)]) == automatic
        and wins_with_autoplay(settled, proof[len(automatic) :])
    )


def score_of(deal: Deal, games: int = _GAMES) -> float:
    """The share of its games that a casual player wins.

    With row deals it hardly ever does, unless groups may move. There it is the share of
    face-down cards that it turns, or where there are none, of cards that it gets home.
    """
    start = deal.start()
    player = CasualPlayer(start)
    ends = [player.play(seed) for seed in range(games)]
    if not deal.variant.deals_rows or deal.variant.moves_groups:
        return sum(not left for left, _ in ends) / games
    if start.layout.face_down:
        return 1 - sum(face_down for _, face_down in ends) / (games * start.layout.face_down)
    return 1 - sum(left for left, _ in ends) / (games * deal.variant.cards)


def grade_of(key: str, score: float) -> str:
    easy, medium = _GRADES.get(key, _USUAL_GRADES)
    return "easy" if score >= easy else "medium" if score >= medium else "hard"


def winnable_deal(key: str, numbers: Sequence[int]) -> tuple[int, str] | None:
    """The first of these deal numbers that is won at once, with a plan for its hints."""
    left = _QUICK_NODES
    for number in numbers:
        if left <= 0:
            break
        start = numbered_deal(SOLO_VARIANTS[key], number).start()
        solution = solve(start, nodes=min(left, _QUICK_NODES_EACH))
        if solution.verdict == "won":
            return number, write_plan(start, solution.moves)
        left -= solution.nodes
    return None


def graded_deal(key: str, grade: str, first: int, seconds: float) -> tuple[int, str] | None:
    """Likewise, of that grade, from the number `first` on. None if it takes longer than that."""
    end = time.monotonic() + seconds
    for number in count(first):
        deal = numbered_deal(SOLO_VARIANTS[key], number)
        if _score_within(deal, grade) is not None and (found := winnable_deal(key, [number])):
            return found
        if time.monotonic() > end:
            break
    return None
