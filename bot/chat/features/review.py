"""`/review`, the Review buttons, and Play from here."""

from contextlib import suppress
from datetime import date

from bot.chat.answering import routes
from bot.chat.answering.context import Context
from bot.chat.api import errors
from bot.chat.pages.page import Page
from bot.chat.pages.review import progress_page, review_page, which_review_page
from render.text import reviews
from render.text.language import N_
from solitaire.service.games.queries import games_of
from solitaire.service.reviews import reviewing
from solitaire.service.reviews.practice import play_from

_BETWEEN_EDITS = 1.5  # seconds


@routes.command("review", N_("See where a finished game was won or lost"))
async def review(ctx: Context) -> None:
    here, elsewhere = await games_of(ctx.service, ctx.request, "over")
    finished = sorted((one.view for one in here + elsewhere), key=lambda view: -view.updated_at)
    games = [view for view in finished if view.has_review]
    if not finished:
        raise errors.NoticeError(reviews.nothing_to_review())
    if [view.id for view in games] not in ([], [finished[0].id]):
        await ctx.reply.send(which_review_page(games, finished[0]))
    else:
        await review_game(ctx, finished[0].id)  # if need be, to be told why not


@routes.on("review-daily")
async def review_daily(ctx: Context, key: str, day: str) -> None:
    when = date.fromisoformat(day)
    await review_game(ctx, await reviewing.own_daily(ctx.service, ctx.player.id, key, when))


class _Message:
    """The one private message that shows the progress, and then the review."""

    def __init__(self, ctx: Context) -> None:
        self._ctx, self._next_edit = ctx, 0.0
        self._tokens = ctx.boards.tokens
        self._id: int | None = None

    async def tell(self, share: float) -> None:
        now = self._ctx.service.monotonic()
        if self._id is None:
            self._tokens.keep(shown := await self._ctx.reply.send(progress_page(share)))
            self._id = shown.message_id
        elif now < self._next_edit:
            return
        else:
            with suppress(*errors.DISCORD_ERRORS):
                await self._tokens.edit(self._id, progress_page(share))
        self._next_edit = now + _BETWEEN_EDITS

    async def become(self, page: Page) -> None:
        await self._tokens.edit(self._id, page)

    async def remove(self) -> None:
        with suppress(*errors.DISCORD_ERRORS):
            await self._tokens.delete(self._id)


@routes.on("review")  # not on the game, whose players must not wait for it
async def review_game(ctx: Context, game_id: int | str) -> None:
    message, theme = _Message(ctx), await ctx.theme()
    try:
        found = await reviewing.review(ctx.service, ctx.player.id, int(game_id), message.tell)

        async def show(pictures: bool) -> None:
            await message.become(await ctx.paint(review_page, found, theme if pictures else None))

        await (ctx.boards.uploads.try_with(ctx.channel_id, show) if theme else show(False))
    except Exception:
        await message.remove()  # the boundary says why
        raise


@routes.on("take-up")
async def take_up(ctx: Context, game_id: str, at: str) -> None:
    await ctx.show_new(play_from(ctx.service, ctx.request, int(game_id), int(at)))
