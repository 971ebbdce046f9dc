"""Hints. They use the hidden cards, so they are counted, and a match has none."""

from collections.abc import Sequence
from functools import partial

from solitaire.rules.moves import Move, format_line, parse_line
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import RefusedError
from solitaire.service.games import steps
from solitaire.service.games.change import Change
from solitaire.service.games.execute import Action, act
from solitaire.service.games.model import Game, Hint
from solitaire.solver.hints import Advice, advise, from_plans, last_winnable

_LOOK_BACK = 600  # steps


async def hint(service: Service, action: Action) -> Game:
    """Asking again in the same position shows the same hint, and does not count."""

    async def decide(change: Change, seat: int) -> None:
        game, line = change.game, change.game.details.line
        if game.details.hint:
            return
        async with service.turn_of(action.player_id):
            advice, known = await _advice(service, game)
            shown = Hint(advice.verdict, format_line(advice.moves), advice.reason)
            plan = advice.plan
            if advice.verdict == "lost":
                shown.back_to, plan = await _last_winnable(service, game, plan)
        change.log("hint", seat, plan="" if plan == known else plan)
        if plan != known:
            line.plan = game.version
        game.details.hint = shown
        line.hints += 1
        line.length += 1
        steps.enforce_length(change)

    if (await service.game(action.game_id)).kind == "match":
        raise RefusedError("There are no hints in a match: they would use the hidden cards")
    return await act(service, action, decide)


async def _advice(service: Service, game: Game) -> tuple[Advice, str]:
    """The advice, and the plan that was the game's latest."""
    line, position = game.details.line, game.position
    async with service.store.read() as tables:
        versions = dict.fromkeys((line.plan or line.root, line.root))
        plans = [(await tables.games.event(game.id, version)).plan for version in versions]
    # After a restart the deal's own proof holds again, where a new search might give up.
    autoplay, workers = game.on_turn.preferences.autoplay, service.workers
    advice = await workers.quick.run(from_plans, position, plans, autoplay) if any(plans) else None
    if advice is None:
        service.spend(limits.SEARCHES, game.players[0].id)
        search = partial(advise, position, autoplay=autoplay, plan=plans[0])
        advice = await workers.search.run(search)
    return advice, plans[0]


async def _last_winnable(service: Service, game: Game, plan: str) -> tuple[int | None, str]:
    async with service.store.read() as tables:
        log = await tables.games.log(game.id, positions=True)
    earlier = steps.line_to(log, game.details.line.head)[:-1]
    if not earlier:
        return None, plan
    root = earlier[0]
    line = [root, *earlier[1:][-_LOOK_BACK:]]
    found = await service.workers.search.run(last_winnable, [one.position for one in line], plan)
    if found:
        return line[found[0]].version, found[1]
    return (root.version, root.plan) if root.plan else (None, plan)


def hinted_moves(game: Game) -> Sequence[Move]:
    if not (game.details.hint and game.details.hint.moves):
        raise RefusedError("There is no hint to play. Ask for one first")
    return parse_line(game.details.hint.moves)
