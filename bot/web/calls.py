"""What calls for a player wherever they are at the table: a challenge, a match, a race."""

from bot.web.line import Line
from bot.web.protocol import Json
from bot.web.upkeep import uncut
from render.text.words import words_of
from solitaire.service import topics
from solitaire.service.context import Service
from solitaire.service.games.queries import live_games
from solitaire.service.games.views import GameView
from solitaire.service.watching import watching


def calls_in(games: list[GameView]) -> list[Json]:
    """All that stand. The page knows which of them it has not seen."""
    return [
        {
            "game": str(view.id),
            "source": view.source and str(view.source.id),
            "begun": view.status != "invited",
            "text": text,
        }
        for view in sorted(games, key=lambda view: (view.created_at, view.id))
        if (text := words_of(view).call())
    ]


async def keep_calling(service: Service, line: Line, player_id: int, sent: list[Json]) -> None:
    with watching(service, topics.player(player_id)) as changes:
        async for _ in changes:
            if (calls := calls_in(await uncut(live_games(service, player_id)))) != sent:
                await line.send({"type": "calls", "calls": (sent := calls)})
