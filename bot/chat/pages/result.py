"""The end of a game, and the result that a player shares."""

from bot.chat.pages.controls import offer_buttons
from bot.chat.pages.custom_ids import custom_id, play_daily
from bot.chat.pages.options import Options, style_for
from bot.chat.pages.page import Button, Page
from bot.chat.pages.streaks import remind_button
from bot.chat.pages.table import table_button
from render.pictures.posters import draw_result
from render.pictures.progress import draw_progress
from render.text import match_results, scores
from render.text.kinds.base import Poster
from render.text.language import _
from render.text.markup import plain
from render.text.names import player_name
from render.text.offers import label
from render.text.words import words_of
from solitaire.service.dailies.kind import Daily
from solitaire.service.dailies.sharing import Shared
from solitaire.service.games.model import Outcome, Source
from solitaire.service.games.offers import Offers, offers
from solitaire.service.games.views import GameView
from solitaire.service.tournaments.model import OWNER


def result_page(view: GameView, outcome: Outcome, options: Options) -> Page:
    words, offered = words_of(view), offers(view, shared=True)
    page = Page().text(*words.result_lines(outcome))
    if words.has_poster(outcome):
        _add_picture(page, view, outcome, words.poster(outcome), options)
    buttons = offer_buttons(view, offered, "again", "rematch", "share", "computer", "lesson")
    buttons += source_buttons(view.source)
    buttons += record_buttons(view, offered, options)
    buttons += offer_buttons(view, offered, "moves")
    buttons += [remind_button()] * ("remind" in offered)
    return page.buttons(buttons + [table_button(view)] * options.has_table)


def source_buttons(source: Source | None) -> list[Button]:
    """From a result back to its tournament."""
    if source and source.owner == OWNER:
        return [Button(_("Standings"), custom_id("tournament", source.id), "green")]
    return []


def record_buttons(view: GameView, offered: Offers, options: Options) -> list[Button]:
    """Review and Replay are not on the game, whose players must not wait for them."""
    names = [name for name in ("review", *["replay"] * options.pictures) if name in offered]
    buttons = [Button(label(view, name), custom_id(name, view.id)) for name in names]
    return buttons + offer_buttons(view, offered, "export") * options.pictures


def leg_page(view: GameView, options: Options) -> Page:
    """It has no buttons, and stays when the second leg's board moves on."""
    assert view.outcome is not None
    page = Page().text(*match_results.leg_lines(view, view.outcome))
    _add_picture(page, view, view.outcome, match_results.leg_poster(view), options)
    return page


def shared_page(shared: Shared, name: str, options: Options) -> Page:
    """A plain message, whose text a phone can copy."""
    view, stages = shared.view, shared.progress.stages
    page = Page(content=scores.to_paste(view, shared.score, stages, plain(name)))
    if (style := style_for(view.players, options)).picture:
        picture = draw_progress(shared, name, style.theme)
        page.picture("progress.png", picture, scores.progress_alt(view, stages))
    play = Button(_("Play it too"), play_daily(view.variant.key, Daily.of(view).day), "green")
    return page.buttons([play])


def _add_picture(
    page: Page, view: GameView, outcome: Outcome, poster: Poster, options: Options
) -> None:
    """And under it a match's last turns."""
    style, cards = style_for(view.players, options), view.cards
    if style.picture:
        # The crown goes with the totals, so those stand beside it.
        seats = (
            seat._replace(home=home) for seat, home in zip(cards.seats, view.totals, strict=True)
        )
        data = draw_result(
            cards._replace(seats=tuple(seats)),
            poster.headline,
            poster.figures,
            style.theme,
            winner=outcome.winner,
            names=[player_name(view, seat) for seat in range(len(view.players))],
            void=view.void,
            played=view.news,
        )
        page.picture("result.png", data, poster.alt)
    page.text(*words_of(view).last_turns())
