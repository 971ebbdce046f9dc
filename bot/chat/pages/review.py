"""A review's message, while it is made and when it is done."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Page
from render.art.theme import Theme
from render.pictures.review_sheet import Figure, TakeUp, review_sheet
from render.text import prompts, reviews
from render.text.language import _
from solitaire.service.games.views import GameView
from solitaire.service.reviews.match import MatchReview
from solitaire.service.reviews.model import SoloReview


def which_review_page(games: Sequence[GameView], latest: GameView) -> Page:
    labels = (prompts.game_label(view, elsewhere=False) for view in games)
    buttons = map(Button, labels, (custom_id("review", view.id) for view in games))
    return Page().text(*reviews.which_game(latest)).buttons(buttons)


def progress_page(share: float) -> Page:
    return Page().text(*reviews.progress(share))


def review_page(review: SoloReview | MatchReview, theme: Theme | None) -> Page:
    page, parts = Page(), [reviews.title(review.view), *review_sheet(review, theme)]
    for _kind, group in groupby(parts, type):
        run = list(group)
        page.text(*(part for part in run if isinstance(part, str)))
        for figure in (part for part in run if isinstance(part, Figure)):
            page.picture(*figure)
        for part in (part for part in run if isinstance(part, TakeUp)):
            from_here = custom_id("take-up", review.view.id, part.at)
            page.buttons([Button(_("Play from here"), from_here, "green")])
    return page
