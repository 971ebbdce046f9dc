"""The hello and the help, which share the buttons that get a game going."""

from collections.abc import Mapping

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Link, Page, PersonMenu, Row
from render.text import help as text
from render.text import policies
from render.text.language import _


def _starters(*, in_server: bool) -> list[Button]:
    return [
        Button(_("Challenge"), "begin-challenge", "green"),
        Button(_("Daily"), "begin-daily", "blue"),
        Button(_("Race"), "begin-race", "blue"),
        *[Button(_("Set up"), "begin-setup")] * in_server,
    ]


def lesson_button() -> Button:
    return Button(_("Guided match"), "lesson")


def add_button(link: str) -> Link:
    return Link(_("Add to my apps"), link)


def policy_buttons(links: Mapping[str, str]) -> list[Link]:
    return [Link(policies.label(name), link) for name, link in links.items()]


def hello_page() -> Page:
    return Page().text(text.title(), *text.hello()).buttons(_starters(in_server=True))


def help_page(*, in_server: bool, has_table: bool, account_link: str | None) -> Page:
    page = Page().buttons(_starters(in_server=in_server))
    page.text(*text.overview(in_server=in_server, has_table=has_table))
    adding = [add_button(account_link)] if account_link else []
    return page.buttons([lesson_button(), Button(_("How to move"), "help-moving"), *adding])


def opponents_page(*, has_company: bool) -> Page:
    page = Page().text(text.whom_to_challenge())
    if has_company:
        page.items.append(Row([PersonMenu("challenge-person", _("Pick a friend"))]))
        page.buttons([Button(_("Anyone here"), "challenge-anyone", "blue")])
    levels = {
        "easy": _("Computer: easy"),
        "medium": _("Computer: medium"),
        "hard": _("Computer: hard"),
        "expert": _("Computer: expert"),
    }
    return (
        page.buttons(
            Button(label, custom_id("challenge-computer", level)) for level, label in levels.items()
        )
        .text(text.about_the_lesson())
        .buttons([lesson_button()])
    )


def set_up_page() -> Page:
    buttons = [Button(_("Post them here"), "setup-here", "green"), Button(_("Not now"), "dismiss")]
    return Page().text(*text.set_up_question()).buttons(buttons)
