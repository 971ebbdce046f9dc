"""A whole review, as lines and pictures in order, for chat and for the table alike."""

from collections.abc import Iterator
from typing import NamedTuple

from render.art.theme import Theme
from render.board import draw_board
from render.pictures.chances import draw_chances
from render.pictures.review import draw_solo_review
from render.table.marks import Marks
from render.text import coaching, reviews
from render.text.board import alt_text, text_board
from solitaire.rules.moves import DRAW
from solitaire.rules.view import view_of
from solitaire.service.reviews.match import MatchReview
from solitaire.service.reviews.model import SoloReview


class Figure(NamedTuple):
    name: str
    png: bytes
    alt: str


class TakeUp(NamedTuple):
    """A button, Play from here."""

    at: int


Part = str | Figure | TakeUp


def review_sheet(review: SoloReview | MatchReview, theme: Theme | None) -> list[Part]:
    """Without a theme it is in words alone."""
    parts = _solo(review, theme) if isinstance(review, SoloReview) else _match(review, theme)
    return [part for part in parts if part]


def _solo(review: SoloReview, theme: Theme | None) -> Iterator[Part]:
    if theme:
        yield Figure("review.png", draw_solo_review(review, theme), reviews.solo_alt(review))
    yield from reviews.verdict(review)
    if fork := review.fork:
        cards, marks = view_of(fork.position), Marks(hint=DRAW if fork.draws else fork.better)
        if theme:
            yield Figure("board.png", draw_board(cards, marks, theme), alt_text(cards))
        else:
            yield text_board(cards)
        yield reviews.fork_note()
        yield TakeUp(fork.at)


def _match(review: MatchReview, theme: Theme | None) -> Iterator[Part]:
    alt = coaching.alt(review)
    yield Figure("review.png", draw_chances(review, theme), alt) if theme else alt
    yield from coaching.split(review)
    for number, mistake in enumerate(review.mistakes, 1):
        yield coaching.mistake_title(number, mistake)
        if theme:
            cards, marks = view_of(mistake.position), Marks(hint=mistake.better[0])
            yield Figure(f"turn-{number}.png", draw_board(cards, marks, theme), alt_text(cards))
        yield from coaching.lesson(mistake)
        yield TakeUp(mistake.at)
    if not review.mistakes:
        yield coaching.no_mistake()
    yield coaching.how_it_judges(review)
