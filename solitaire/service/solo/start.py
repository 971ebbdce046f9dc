"""Starting a solo game."""

from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import Variant
from solitaire.service.context import Service
from solitaire.service.errors import Refusal, RefusedError
from solitaire.service.games import steps
from solitaire.service.games.model import Details
from solitaire.service.games.start import admit, new_game, store_new
from solitaire.service.games.views import GameView, view_for
from solitaire.service.players.model import Request
from solitaire.service.solo.dealing import fresh_deal, fresh_graded_deal
from solitaire.service.solo.kind import Solo


async def start_solo(
    service: Service,
    request: Request,
    variant: Variant,
    number: int | None,
    *,
    private: bool,
    grade: str = "",
) -> GameView:
    if grade and number is not None:
        raise RefusedError(Refusal.NUMBER_AND_GRADE)
    player = await admit(service, request.player)
    plan = ""
    if grade:
        number, plan = await fresh_graded_deal(service, variant.key, grade, player.id)
    elif number is None:
        number, plan = await fresh_deal(service, variant.key, player.id)
    kind = Solo(number=str(number), proven=bool(plan), grade=grade)
    deal = numbered_deal(variant, number)
    change = new_game(service, request, kind, [player], deal, Details(private=private))
    steps.deal_out(change, deal, plan)
    return view_for(await store_new(service, request, change), player.id, service.now())
