"""The ping for a server's role, and the buttons that take and drop that role."""

from bot.chat.pages.custom_ids import custom_id
from bot.chat.pages.page import Button, Page
from render.text.language import _
from render.text.markup import role


def role_buttons() -> list[Button]:
    return [
        # Translators: Two buttons in a row, which take and drop a role: about 15 letters each.
        Button(_("Ping me too"), custom_id("ping-role", "on")),
        Button(_("Stop pinging me"), custom_id("ping-role", "off")),
    ]


def ping_page(role_id: int, news: str) -> Page:
    return Page(content=f"{role(role_id)} {news}", role_pings=[role_id]).buttons(role_buttons())
