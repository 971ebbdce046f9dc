"""A whole review, as lines and pictures in order, for chat and for the table alike."""

from collections.abc import Iterator
from typing import NamedTuple

from render.art.theme import Theme
from render.board import draw_board
from render.pictures.review import draw_match_review, draw_solo_review
from render.table.marks import Marks
from render.text import reviews
from render.text.board import alt_text, text_board
from render.text.words import words_of
from solitaire.rules.moves import DRAW
from solitaire.rules.view import view_of
from solitaire.service.reviews.model import MatchReview, SoloReview


class Figure(NamedTuple):
    name: str
    png: bytes
    alt: str


def review_sheet(review: SoloReview | MatchReview, theme: Theme | None) -> list[str | Figure]:
    """Without a theme it is in words alone."""
    parts = _solo(review, theme) if isinstance(review, SoloReview) else _match(review, theme)
    return [part for part in parts if part]


def _solo(review: SoloReview, theme: Theme | None) -> Iterator[str | Figure]:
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


def _match(review: MatchReview, theme: Theme | None) -> Iterator[str | Figure]:
    view = review.view
    for leg, course in enumerate(review.legs):
        alt = reviews.match_alt(view, course)
        if theme:
            yield Figure(f"review-{leg + 1}.png", draw_match_review(view, leg, course, theme), alt)
        else:
            yield from (words_of(view).leg_name(leg), alt)
        yield from reviews.gifts(view, course)
    yield reviews.gifts_note()
