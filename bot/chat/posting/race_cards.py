"""A race's posts: its card, and the call to a start that was made at the live table."""

from contextlib import AbstractAsyncContextManager

from bot.chat.languages import Languages
from bot.chat.pages.options import Options
from bot.chat.pages.race import card_page, start_call_page
from bot.chat.posting.posts import Drawn, Kind, Stage
from solitaire.service.context import Service
from solitaire.service.posts.model import Post
from solitaire.service.races.model import LIVE, RACE_CARD, START_CALL
from solitaire.service.races.views import RaceView, race_view

REDRAW = 5  # seconds between two looks at the standings of a running race


def race_kinds(service: Service, languages: Languages) -> dict[str, Kind]:
    def in_its_language(post: Post, race: RaceView) -> AbstractAsyncContextManager[None]:
        """A group chat has none, so there it is the caller's."""
        if race.caller and not post.address.discords_id:
            return languages.for_player(race.caller.id)
        return languages.for_server(post.address.discords_id)

    async def card(post: Post, options: Options) -> Drawn:
        race = await race_view(service, post.id.owner)
        async with in_its_language(post, race):
            if race.status == "over":
                return Drawn(await service.workers.posters.run(card_page, race, options), "result")
            page = card_page(race, options)
        if race.status == "running":
            return Drawn(page, "live", service.now() + REDRAW, rest=REDRAW - 1)
        return Drawn(page, "live" if race.status in LIVE else "moot")

    async def start_call(post: Post, options: Options) -> Drawn:
        race = await race_view(service, post.id.owner)
        called = race.to_call(race.entrants[int(post.about)].id)
        async with in_its_language(post, race):
            page = start_call_page(race, called, options)
        stage: Stage = "plain" if called and race.status in LIVE else "moot"
        return Drawn(page, stage, below=race.address and race.address.message_id)

    return {RACE_CARD: Kind(card), START_CALL: Kind(start_call)}
