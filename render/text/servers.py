"""A server's defaults for games."""

from render.text.language import _
from solitaire.service.servers.model import Server


def defaults(server: Server) -> list[str]:
    matches = (
        _("A match gets a thread of its own, unless `/challenge` says `thread: False`.")
        if server.threads
        else _("A match stays in its channel, unless `/challenge` says `thread: True`.")
    )
    solos = (
        _("Only its player sees a solo board, unless `/play` says `private: False`.")
        if server.private
        else _("Everyone sees a solo board, unless `/play` says `private: True`.")
    )
    return [matches, solos]
