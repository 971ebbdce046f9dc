"""Private questions about a game."""

from collections.abc import Sequence
from functools import partial

from bot.chat.pages.controls import add_choices
from bot.chat.pages.custom_ids import on_prompt
from bot.chat.pages.page import Button, Link, Page, jump_url
from render.text import prompts
from render.text.language import _
from solitaire.service.addresses import Address
from solitaire.service.games.model import Row
from solitaire.service.games.queries import Listed
from solitaire.service.games.views import GameView

_MOST = 25
_FROM_ANYWHERE = ("export", "resign")  # a match's own channel may be out of reach


def which_game_page(games: Sequence[Listed], action: str, channel_id: int, typed: str = "") -> Page:
    """A typed row is too long for a custom id, so it waits in the text, between backticks."""
    typed = " ".join(typed.replace("`", "").replace("\n", ", ").split())
    buttons: list[Button | Link] = []
    for listed in games[:_MOST]:
        (view, address), elsewhere = listed, not listed.is_in(channel_id)
        if view.mode.has_rivals and elsewhere and address and action not in _FROM_ANYWHERE:
            buttons.append(Link(prompts.game_label(view, elsewhere=False), jump_url(address)))
        else:
            # A double click must not move twice.
            tap = on_prompt(view, action, any_version=action in (*_FROM_ANYWHERE, "show"))
            buttons.append(Button(prompts.game_label(view, elsewhere=elsewhere), tap))
    return Page().text(prompts.which_game(typed)).buttons(buttons)


def elsewhere_page(view: GameView, address: Address) -> Page:
    page = Page().text(prompts.match_is_elsewhere(view, address.channel_id))
    return page.buttons([way_to(address)])


def way_to(address: Address) -> Link:
    return Link(_("Go to the match"), jump_url(address))


def _keep_playing() -> Button:
    return Button(_("Keep playing"), "dismiss")


def count_page(view: GameView) -> Page:
    yes = Button(_("Count now"), on_prompt(view, "count", any_version=False), "red")
    return Page().text(prompts.count_question(view)).buttons([yes, _keep_playing()])


def resign_page(view: GameView, address: Address, channel_id: int) -> Page:
    buttons: list[Button | Link] = [Button(_("Resign"), on_prompt(view, "concede"), "red")]
    buttons.append(_keep_playing())
    if view.mode.free_undo and view.line.head != view.line.root:
        buttons.append(Button(_("Restart instead"), on_prompt(view, "restart")))
    if view.mode.has_rivals and address.channel_id != channel_id:
        buttons.append(way_to(address))
    return Page().text(prompts.resign_question(view, address.channel_id)).buttons(buttons)


def stopped_page(view: GameView, row: Row) -> Page:
    """With the choices, if the entry at which the row stopped had two meanings."""
    if not row.choices:
        return Page(content=prompts.row_stopped(view, row))
    page = Page().text(prompts.row_stopped(view, row))
    add_choices(page, view.position, row.choices, partial(on_prompt, view, any_version=False))
    return page
