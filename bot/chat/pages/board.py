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
from render.text import races, status, story, visits
from render.text.board import alt_text, text_board
from solitaire.rules.legality import movable
from solitaire.rules.moves import FOUNDATION, parse_line
from solitaire.service.games.views import GameView


def warm() -> None:
    """Have a worker load all this, and build its cards, before a player has to wait for that."""
    warm_sprites()


def game_page(view: GameView, options: Options) -> Page:
    if view.outcome:
        return result_page(view, view.outcome, options)
    if view.status != "running":
        return invitation_page(view, ping=options.is_new)
    readers = [view.on_turn] if view.mode.is_simultaneous else view.players
    may_lag = options.is_visit and view.clock is not None
    style, page = style_for(readers, options), Page()
    notes = [visits.clock_rule(view), visits.who_is_warned()] if may_lag else []
    page.text(*status.earlier_lines(view), *notes)
    extras = [refresh_button(view)] * may_lag + [table_button(view)] * options.has_table
    adding = [add_button(options.own_link)] if may_lag and options.own_link else []
    page.buttons(extras + ways_to_end(view) + adding)
    if style.text:
        page.text(text_board(view.cards))
    if style.picture:
        png = draw_board(view.cards, _marks(view, options), style.theme)
        page.picture("board.png", png, alt_text(view.cards))
    if view.heat and view.mode.is_simultaneous:
        page.text(*status.race_lines(view, view.heat, options.beaten), *_guidance(view, options))
    elif view.mode.has_rivals:
        page.text(*_guidance(view, options), *status.match_lines(view))
    else:
        race = [options.rivals, races.ends(view.heat.clock.ends_at)] if view.heat else []
        page.text(
            *status.solo_lines(view, thinking=options.thinking), *race, *_guidance(view, options)
        )
    add_controls(page, view, options)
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
    return Marks(story.news(view), hinted[0] if hinted else None, picked)
