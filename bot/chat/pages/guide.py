"""A game's rules, with their picture."""

from bot.chat.pages.page import Page
from render.art.theme import Theme
from render.pictures.rules import draw_guide
from render.text import guide
from solitaire.rules.variants import Variant


def rules_page(variant: Variant, theme: Theme | None) -> Page:
    page = Page().text(*guide.rules_title(variant))
    if theme is not None:
        page.picture("rules.png", draw_guide(variant, theme), guide.rules_alt(variant))
    return page.text(*guide.rules(variant))
