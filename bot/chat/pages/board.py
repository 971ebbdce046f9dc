"""A game's message, whatever state the game is in. Slow enough to belong in a worker."""

from bot.chat.pages.controls import add_controls, ways_to_end
from bot.chat.pages.help import add_button
from bot.chat.pages.invitation import invitation_page
from bot.chat.pages.options import Options, style_for
from bot.chat.pages.page import MAX_COMPONENTS, Page
from bot.chat.pages.race import refresh_button
from bot.chat.pages.result import result_page
from bot.chat.pages.table import table_button
from render.board import draw_board
from render.board import warm as warm_sprites
from render.table.marks import Marks
from render.text import status, visits
from render.text.board import alt_text, text_board
from render.text.kinds.base import Asides
from render.text.words import words_of
from solitaire.rules.legality import movable
from solitaire.rules.moves import FOUNDATION, parse_line
from solitaire.service.games.offers import offers
from solitaire.service.games.views import GameView


def warm() -> None:
    """Have a worker load all this, and build its cards, before a player has to wait for that."""
    warm_sprites()


def game_page(view: GameView, options: Options) -> Page:
    if view.outcome:
        return result_page(view, view.outcome, options)
    if view.status != "running":
        return invitation_page(view, ping=options.is_new, has_newcomer=options.has_newcomer)
    words, offered = words_of(view), offers(view, shared=True)
    may_lag = options.is_visit and view.clock is not None
    style, page = style_for(view.readers, options), Page()
    notes = [visits.clock_rule(view), visits.who_is_warned()] if may_lag else []
    page.text(*words.above_board(), *notes)
    extras = [refresh_button(view)] * (may_lag or view.kind.has_own_boards)
    extras += [table_button(view)] * options.has_table
    adding = [add_button(options.own_link)] if may_lag and options.own_link else []
    page.buttons(extras + ways_to_end(view, offered) + adding)
    if style.text:
        page.text(text_board(view.cards))
    if style.picture:
        png = draw_board(view.cards, _marks(view, options), style.theme)
        page.picture("board.png", png, alt_text(view.cards))
    asides = Asides(_guidance(view, options), options.thinking, options.rivals, options.beaten)
    page.text(*words.below_board(asides))
    if view.on_turn in view.readers:
        add_controls(page, view, offered, options)
    if options.has_table and page.size > MAX_COMPONENTS:
        return game_page(view, options._replace(has_table=False))  # `/table` still leads there
    if adding and page.size > MAX_COMPONENTS:
        return game_page(view, options._replace(own_link=None))  # `/help` has it too
    return page


def _guidance(view: GameView, options: Options) -> list[str]:
    if options.choices:
        return [status.which_move()]
    if options.picked is not None:
        return [status.where_to(view, options.picked)]
    return []


def _marks(view: GameView, options: Options) -> Marks:
    hinted = parse_line(view.hint.moves) if view.hint else ()
    pile, picked = options.picked, None
    if pile == FOUNDATION:
        picked = (FOUNDATION, 1)
    elif pile is not None:
        picked = (pile, movable(view.variant, view.position.layout.face_up(pile)))
    return Marks(view.news, hinted[0] if hinted else None, picked)
