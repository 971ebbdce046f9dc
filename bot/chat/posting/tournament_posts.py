"""A tournament's posts: its card, and the call to each round."""

from bot.chat.api import errors
from bot.chat.pages.options import Options
from bot.chat.pages.tournament import card_page, round_call_page
from bot.chat.posting.posts import Drawn, Kind, Stage
from bot.chat.posting.sender import Sender
from bot.chat.posting.tournament_events import keep_event
from solitaire.service.context import Service
from solitaire.service.posts.model import Post
from solitaire.service.tournaments import keeping, upkeep
from solitaire.service.tournaments.model import CARD, ROUND_CALL

_REST = 5  # seconds between two edits of a card, however fast the results come in


def tournament_kinds(service: Service, sender: Sender) -> dict[str, Kind]:
    async def card(post: Post, options: Options) -> Drawn:
        tournament = await keeping.get(service, post.id.owner)
        if tournament.status == "over":
            podium = await service.workers.posters.run(card_page, tournament, options)
            return Drawn(podium, "result", is_buried=True)
        page = card_page(tournament, options)
        return Drawn(page, "live", rest=_REST) if tournament.is_live else Drawn(page, "moot")

    async def round_call(post: Post, options: Options) -> Drawn:
        tournament = await keeping.get(service, post.id.owner)
        number, first = map(int, post.id.part.split())
        page = round_call_page(tournament, number, first, options)
        stage: Stage = "plain" if number > tournament.rounds_over else "moot"
        return Drawn(page, stage, below=tournament.address.message_id)

    async def tell(post: Post, refusal: int | None) -> None:
        if refusal == errors.UNKNOWN_CHANNEL:
            await upkeep.lose_channel(service, post.id.owner)
        await keep_event(service, sender, post.id.owner)

    return {CARD: Kind(card, tell), ROUND_CALL: Kind(round_call, tell)}
