"""Hints. The solver's use the hidden cards, so all are counted."""

from functools import partial

from solitaire.rules.moves import format_line
from solitaire.service import limits
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import commands, steps
from solitaire.service.games.change import event_at
from solitaire.service.games.kind import check_has, kind_of
from solitaire.service.games.model import Change, GivenHint
from solitaire.solver.advice.hints import Advice, advise, from_plans, last_winnable

_LOOK_BACK = 600  # steps


async def give(service: Service, change: Change, seat: int) -> None:
    """Asking again in the same position shows the same hint, and does not count."""
    game = change.game
    check_has(game, commands.Hint)
    if game.details.hint:
        return
    hint, plan, known = await kind_of(game).own_hint(service, game), "", ""
    if hint is None:
        async with service.turn_of(game.on_turn.id):
            advice, known = await _advice(service, change)
            hint = GivenHint(advice.verdict, format_line(advice.moves), advice.reason)
            plan = advice.plan
            if not advice.moves:
                hint.back_to, plan = await _last_winnable(service, change, plan)
    game.details.hint = hint
    _count(change, seat, plan, known)
    steps.enforce_length(change)


async def way_back(service: Service, change: Change, seat: int) -> int:
    """The last step known to be winnable. Looking for it is a hint, unless one is showing."""
    game, line, hint = change.game, change.game.details.line, change.game.details.hint
    if hint and hint.back_to is not None:
        return hint.back_to
    if line.plan is not None:
        service.spend(limits.SEARCHES, game.on_turn.id)
        known = (await event_at(service, change, line.plan)).plan
        async with service.turn_of(game.on_turn.id):
            version, plan = await _last_winnable(service, change, known)
        if version is not None:
            _count(change, seat, plan, known, is_new=hint is None)
            return version
    raise RefusedError(Refusal.NO_WINNABLE_KNOWN)


def _count(change: Change, seat: int, plan: str, known: str, *, is_new: bool = True) -> None:
    line = change.game.details.line
    event = change.log("hint", seat, plan="" if plan == known else plan)
    if plan != known:
        line.plan = event.version
    line.hints += is_new
    line.length += 1


async def _advice(service: Service, change: Change) -> tuple[Advice, str]:
    """The advice, and the plan that was the game's latest."""
    game, workers = change.game, service.workers
    line, position, autoplay = game.details.line, game.position, game.on_turn.preferences.autoplay
    # After a restart the deal's own proof holds again, where a new search might give up.
    versions = dict.fromkeys((line.plan or line.root, line.root))
    plans = [(await event_at(service, change, version)).plan for version in versions]
    advice = await workers.quick.run(from_plans, position, plans, autoplay) if any(plans) else None
    if advice is None:
        service.spend(limits.SEARCHES, game.on_turn.id)
        search = partial(advise, position, autoplay=autoplay, plan=plans[0])
        advice = await workers.search.run(search)
    return advice, plans[0]


async def _last_winnable(service: Service, change: Change, plan: str) -> tuple[int | None, str]:
    async with service.store.read() as tables:
        log = await tables.games.log(change.game.id, positions=True)
    earlier = steps.line_to([*log, *change.events], change.game.details.line.head)[:-1]
    if not earlier:
        return None, plan
    root = earlier[0]
    line = [root, *earlier[1:][-_LOOK_BACK:]]
    found = await service.workers.search.run(last_winnable, [one.position for one in line], plan)
    if found:
        return line[found[0]].version, found[1]
    return (root.version, root.plan) if root.plan else (None, plan)
