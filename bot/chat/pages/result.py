"""The end of a game, and the result that a player shares."""

from bot.chat.pages.custom_ids import on_board, play_daily, watch_replay
from bot.chat.pages.options import Options, style_for
from bot.chat.pages.page import Button, Page
from render.pictures.posters import draw_result
from render.text import results
from render.text.language import _
from solitaire.service.games.model import Outcome
from solitaire.service.games.views import GameView


def result_page(view: GameView, outcome: Outcome, options: Options) -> Page:
    if view.mode.has_rivals:
        again = Button(_("Rematch"), on_board(view, "rematch"), "green")
    elif view.day:
        again = Button(_("Share"), on_board(view, "share"), "green")
    else:
        again = Button(_("New deal"), on_board(view, "again"), "green")
    page = Page().text(*results.result_lines(view, outcome))
    _add_picture(page, view, outcome, options)
    replay = Button(_("Replay"), watch_replay(view))
    return page.buttons([again, replay, Button(_("Export"), on_board(view, "export"))])


def shared_page(view: GameView, name: str, options: Options) -> Page:
    assert view.outcome is not None
    page = Page().text(*results.shared_lines(view, view.outcome, name))
    _add_picture(page, view, view.outcome, options)
    return page.buttons([Button(_("Play it too"), play_daily(view.variant.key, view.day), "green")])


def _add_picture(page: Page, view: GameView, outcome: Outcome, options: Options) -> None:
    style = style_for(view.players, options)
    if style.picture:
        headline, figures, alt = results.poster(view, outcome)
        data = draw_result(
            view.cards, headline, figures, style.theme, winner=outcome.winner, void=view.void
        )
        page.picture("result.png", data, alt)
