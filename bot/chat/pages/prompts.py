"""Private questions about a game."""

from collections.abc import Sequence
from functools import partial

from bot.chat.pages.controls import add_choices
from bot.chat.pages.custom_ids import on_prompt
from bot.chat.pages.page import Button, Link, Page, jump_url
from render.text import prompts
from render.text.language import _
from render.text.markup import dotted, small
from render.text.offers import label, question
from solitaire.service.addresses import Address
from solitaire.service.games.model import Row
from solitaire.service.games.offers import offers
from solitaire.service.games.queries import Listed
from solitaire.service.games.views import GameView

_MOST = 25
_LINKED = 10  # more links would not fit in a message
_FROM_ANYWHERE = ("export", "resign")  # a match's own channel may be out of reach


def which_game_page(games: Sequence[Listed], action: str, channel_id: int, typed: str = "") -> Page:
    """A typed row is too long for a custom id, so it waits in the text, between backticks."""
    typed = " ".join(typed.replace("`", "").replace("\n", ", ").split())
    games = games[:_MOST]
    labels = {
        one.view.id: prompts.game_label(one.view, elsewhere=not one.is_in(channel_id))
        for one in games
    }
    twins = [one for one in games if [*labels.values()].count(labels[one.view.id]) > 1]
    lines = [prompts.which_game(typed)]
    for number, (view, address) in enumerate(sorted(twins, key=lambda one: one.view.id), 1):
        labels[view.id] = dotted(labels[view.id], f"#{number}")
        link = jump_url(address) if address and len(twins) <= _LINKED else ""
        details = prompts.game_details(view, address.channel_id if address else channel_id)
        lines.append(f"**#{number}**: {dotted(details, link)}")
    buttons: list[Button | Link] = []
    for one in games:
        (view, address), is_away = one, one.view.kind.stays_in_channel and not one.is_in(channel_id)
        if is_away and address and action not in _FROM_ANYWHERE:
            buttons.append(Link(labels[view.id], jump_url(address)))
        else:
            # A double click must not move twice.
            tap = on_prompt(view, action, any_version=action in (*_FROM_ANYWHERE, "show"))
            buttons.append(Button(labels[view.id], tap))
    return Page().text(*lines).buttons(buttons)


def elsewhere_page(view: GameView, address: Address) -> Page:
    page = Page().text(prompts.match_is_elsewhere(view, address.channel_id))
    return page.buttons([way_to(address)])


def way_to(address: Address) -> Link:
    return Link(_("Go to the match"), jump_url(address))


def _keep_playing() -> Button:
    return Button(_("Keep playing"), "dismiss")


def question_page(view: GameView, name: str) -> Page:
    """Before an offer that asks first."""
    yes = Button(label(view, name), on_prompt(view, name, any_version=False), "red")
    return Page().text(question(view, name)).buttons([yes, _keep_playing()])


def resign_page(view: GameView, address: Address) -> Page:
    lines = [question(view, "resign")]
    buttons: list[Button | Link] = [Button(_("Resign"), on_prompt(view, "concede"), "red")]
    buttons.append(_keep_playing())
    if (restart := offers(view).get("restart")) and restart.enabled:
        buttons.append(Button(_("Restart instead"), on_prompt(view, "restart")))
    if view.kind.stays_in_channel:
        lines.append(small(prompts.game_details(view, address.channel_id)))
        buttons.append(way_to(address))
    return Page().text(*lines).buttons(buttons)


def stopped_page(view: GameView, row: Row) -> Page:
    """With the choices, if the entry at which the row stopped had two meanings."""
    if not row.choices:
        return Page(content=prompts.row_stopped(view, row))
    page = Page().text(prompts.row_stopped(view, row))
    add_choices(page, view.position, row.choices, partial(on_prompt, view, any_version=False))
    return page
