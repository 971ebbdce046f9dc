"""A game's rules, with their picture."""

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.help import lesson_button
from bot.chat.pages.page import Button, Page
from render.art.theme import Theme
from render.pictures.rules import draw_guide
from render.text import guide
from render.text.language import _
from solitaire.rules.variants import MATCH, Variant


def rules_page(variant: Variant, theme: Theme | None) -> Page:
    page = Page().text(*guide.rules_title(variant))
    if theme is not None:
        page.picture("rules.png", draw_guide(variant, theme), guide.rules_alt(variant))
    page.text(*guide.rules(variant))
    if variant.has_turns:
        page.buttons(
            [lesson_button(), Button(_("Rules of the solo game"), custom_id("rules", "double"))]
        )
    elif variant.key == "double":
        page.buttons([Button(_("Rules for two players"), custom_id("rules", MATCH.key))])
    return page
