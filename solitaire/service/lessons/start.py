"""Starting the guided match, and whom to recommend it to."""

from solitaire.rules.variants import MATCH
from solitaire.service.context import Service
from solitaire.service.games import steps
from solitaire.service.games.model import Details
from solitaire.service.games.queries import list_games
from solitaire.service.games.start import admit, new_game, store_new
from solitaire.service.games.views import GameView, view_for
from solitaire.service.lessons.kind import Lesson
from solitaire.service.lessons.script import DEAL
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import COMPUTER, Player, Request
from solitaire.service.results.model import AGAINST_COMPUTER


async def start_lesson(service: Service, request: Request) -> GameView:
    """Or go on with the one that was begun."""
    for view, _ in await list_games(service, request.player.id, "running"):
        if view.kind.key == Lesson.key:
            return view
    players = [await admit(service, request.player), Player(COMPUTER)]
    lesson, details = Lesson(terms=Terms(level="easy")), Details(private=True, practice=True)
    steps.deal_out(change := new_game(service, request, lesson, players, DEAL, details), DEAL)
    return view_for(await store_new(service, request, change), request.player.id, service.now())


async def is_new_to_matches(service: Service, player_id: int) -> bool:
    """Beginning a match leaves a tally, though an empty one. The guided match does too."""
    async with service.store.read() as tables:
        tallies = await tables.results.tallies(player_id)
    return all(tally.key not in (MATCH.key, AGAINST_COMPUTER) for tally in tallies)
