"""Inviting a friend, and the end of a guest's own start page."""

from bot.web.guests.links import withdrawal
from bot.web.lobby.for_two import SHELF
from bot.web.lobby.shelves import Look, shelf, tile
from bot.web.protocol import Json
from render.text import guests as words
from render.text.language import _
from solitaire.service import topics
from solitaire.service.guests.inviting import open_links

_CARDS = ("QD", None)


async def inviting(look: Look) -> list[Json]:
    if not look.service.admits_guests:
        return []
    look.changes.follow(topics.player(look.player_id))
    new = {"type": "invite", "act": "new"}
    tiles = [tile(_("Invite a friend"), _("By a link. They need no Discord."), new, _CARDS)]
    for one in await open_links(look.service, look.player_id):
        look.changes.again_in(one.expires_at - look.service.clock())
        actions = [tile(_("Withdraw"), "", withdrawal(one.id))]
        label = _("Waiting for your friend")
        tiles.append(tile(label, words.link_holds(one.expires_at), None, _CARDS, actions=actions))
    return [shelf(SHELF, "", tiles)]


async def being_a_guest(_look: Look) -> list[Json]:
    sure = tile(_("Delete it now"), words.about_deleting(), {"type": "forget"}, urgent=True)
    delete = tile(_("Delete my data"), "", None, behind=[sure])
    return [shelf("guest", _("You are a guest here"), [delete], note=words.how_long_kept())]
