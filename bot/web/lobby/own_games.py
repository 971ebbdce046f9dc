"""A player's challenges, their games under way, and the last that they finished."""

from bot.web.lobby.alone import cards_of
from bot.web.lobby.shelves import Look, opening, shelf, start, tile
from bot.web.protocol import Json
from render.text import challenges as challenge_words
from render.text import lobby as words
from render.text import prompts
from render.text.language import _
from solitaire.rules.variants import SOLO_VARIANTS
from solitaire.service import topics
from solitaire.service.games.model import Status
from solitaire.service.games.queries import list_games
from solitaire.service.games.views import GameView

MATCH_CARDS = ("KS", "QH")
_LISTED = 25
_FINISHED = 6


async def _games(look: Look, status: Status, most: int = _LISTED) -> list[GameView]:
    look.changes.follow(topics.player(look.player_id))
    return [view for view, _ in await list_games(look.service, look.player_id, status, most)]


async def challenges(look: Look) -> list[Json]:
    return [shelf("challenges", _("Challenges"), map(_challenge, await _games(look, "invited")))]


async def under_way(look: Look) -> list[Json]:
    running = sorted(await _games(look, "running"), key=lambda view: -view.touched_at)
    games = await _games(look, "countdown") + running
    look.changes.also(topics.game(view.id) for view in games)
    return [shelf("games", _("Your games"), map(_game, games))]


async def finished(look: Look) -> list[Json]:
    games = await _games(look, "over", _FINISHED)
    look.changes.also(topics.game(view.id) for view in games)  # a race gives its places later
    return [shelf("finished", _("Finished games"), map(_game, games))]


def _challenge(view: GameView) -> Json:
    answer = {"type": "command", "game": str(view.id), "version": view.version}
    if view.is_challenger:
        actions = [tile(_("Withdraw"), "", answer | {"name": "withdraw"})]
    else:
        actions = [accepting(view), tile(_("Decline"), "", answer | {"name": "decline"})]
    label, terms = prompts.game_label(view, elsewhere=False), challenge_words.invitation(view)[-1]
    return tile(label, terms, None, MATCH_CARDS, actions=actions, urgent=not view.is_challenger)


def accepting(view: GameView) -> Json:
    return tile(_("Accept"), "", start("accept", game=str(view.id)), urgent=True)


def _game(view: GameView) -> Json:
    is_solo = view.variant.key in SOLO_VARIANTS
    return tile(
        prompts.game_label(view, elsewhere=False),
        words.game_detail(view),
        opening(view.id),
        cards_of(view.variant) if is_solo else MATCH_CARDS,
        urgent=view.may_move and view.clock is not None,
    )
