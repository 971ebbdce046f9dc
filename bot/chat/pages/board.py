"""A game's one message, whatever state the game is in. Slow enough to belong in a worker."""

from bot.chat.pages import status
from bot.chat.pages.controls import add_controls
from bot.chat.pages.invitation import invitation_page
from bot.chat.pages.options import Look, style_for
from bot.chat.pages.page import Page
from bot.chat.pages.result import result_page
from render.board import draw_board
from render.board import warm as warm_sprites
from render.table.marks import Marks
from render.text.board import alt_text, text_board
from solitaire.rules.analysis import is_stuck
from solitaire.rules.legality import movable
from solitaire.rules.moves import FOUNDATION, parse_line
from solitaire.rules.view import view_of
from solitaire.service.games.model import Game


def warm() -> None:
    """Have a worker load all this, and build its cards, before a player has to wait for that."""
    warm_sprites()


def game_page(game: Game, look: Look, now: int) -> Page:
    if game.status == "over":
        return result_page(game, look)
    if game.status != "running":
        return invitation_page(game)
    view, style, stuck = (
        view_of(game.position),
        style_for(game.players, look),
        is_stuck(game.position),
    )
    page = Page()
    if game.kind == "match":
        page.text(*status.match_lines(game, look))
    else:
        page.text(*status.solo_lines(game, look, now, stuck=stuck))
    if style.text:
        page.text(text_board(view))
    if style.picture:
        png = draw_board(view, _marks(game, look), style.theme)
        page.picture("board.png", png, alt_text(view))
    add_controls(page, game, look, stuck=stuck)
    return page


def _marks(game: Game, look: Look) -> Marks:
    hinted = parse_line(game.details.hint.moves) if game.details.hint else ()
    picked = None
    if look.picked == FOUNDATION:
        picked = (FOUNDATION, 1)
    elif look.picked is not None:
        picked = (
            look.picked,
            movable(game.deal.variant, game.position.layout.face_up(look.picked)),
        )
    return Marks(status.news(game), hinted[0] if hinted else None, picked)
