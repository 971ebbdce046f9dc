"""A player asks for a link, or withdraws one."""

from bot.web.line import Line
from bot.web.protocol import Invite, Json, id_for
from render.text import guests as words
from render.text.parts import texts
from solitaire.service.context import Service
from solitaire.service.guests import inviting
from solitaire.service.players.model import Player, Request


async def act(service: Service, line: Line, player: Player, session: str, wish: Invite) -> None:
    if wish.act == "withdraw":
        await inviting.withdraw(service, player.id, int(wish.invitation))
        return
    request = Request(id_for(player.id, wish.id), player)
    made, token = await inviting.invite(service, request, session)
    lines = texts(words.about_link(made.expires_at))
    await line.send(
        {"type": "invitation", "token": token, "lines": lines, "withdraw": withdrawal(made.id)}
    )


def withdrawal(invitation_id: int) -> Json:
    return {"type": "invite", "act": "withdraw", "invitation": str(invitation_id)}
