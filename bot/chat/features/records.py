"""`/export`, and the animated replay."""

from discord import app_commands

from bot.chat.boundary import Commands, guarded
from bot.chat.context import Visit
from bot.chat.features.game_picker import NO_GAME, ask_which
from bot.chat.pages import words
from bot.chat.pages.custom_ids import watch_replay
from bot.chat.pages.page import Page, button
from bot.chat.router import deed, do, route
from render.art.theme import Theme
from render.pictures.replay import draw_replay
from solitaire.service import limits
from solitaire.service.errors import RefusedError
from solitaire.service.games.execute import Action, check_seat
from solitaire.service.games.exports import records_of, why_secret
from solitaire.service.games.model import Game
from solitaire.service.games.queries import finished_games, running_games


def need_files(visit: Visit) -> None:
    if not visit.may_attach:
        raise RefusedError(
            "I lack the Attach Files permission here. Try another channel, or message me directly"
        )


@app_commands.command(description="Download a game's record as a .json file")
@guarded
async def export(visit: Visit) -> None:
    service, request = visit.service, visit.request
    running, running_elsewhere = await running_games(service, request)
    finished, finished_elsewhere = await finished_games(service, request)
    games = running + finished + running_elsewhere + finished_elsewhere
    open_games = [game for game in games if not why_secret(game, service.now())]
    meant = running or finished[:1]
    if len(meant) == 1 and (meant[0] in open_games or not open_games):
        await do(visit, "export", meant[0].id, None)
    elif len(open_games) == 1 and (not meant or open_games[0] in meant):
        await do(visit, "export", open_games[0].id, None)
    elif open_games:
        if len(meant) == 1:
            await visit.reply.say(f"{why_secret(meant[0], service.now())}. You can export another:")
        await ask_which(visit, open_games, "export")
    else:
        raise RefusedError(why_secret(games[0], service.now()) if games else NO_GAME)


@deed("export")
async def send_record(visit: Visit, action: Action) -> None:
    game = await visit.service.game(action.game_id)
    check_seat(game, action.player_id)
    records = await records_of(visit.service, game)
    need_files(visit)
    page = Page().text(f"The record of your game of {words.title(game)}. It shows every card.")
    for leg, record in enumerate(records):
        page.file(f"{_file_name(game, leg)}.json", record.to_json().encode())
    if game.status == "over":
        page.buttons([button("Replay", watch_replay(game))])
    await visit.reply.send(page)


@route("replay")
async def replay(visit: Visit, game_id: str) -> None:
    """Not a deed: it changes nothing, and must not make the game's players wait."""
    service = visit.service
    game = await service.game(int(game_id))
    records = await records_of(service, game)
    need_files(visit)
    service.spend(limits.REPLAYS, visit.request.player.id)
    await visit.reply.hold(thinking=True)
    theme = await visit.theme() or Theme()
    for leg, record in enumerate(records):
        async with service.turn_of(visit.request.player.id):
            animation = await service.workers.slow.run(draw_replay, record, theme)
        what = f"Replay of {words.title(game)}" + f", leg {leg + 1}" * game.details.terms.two_legs
        alt = f"{what}: {words.count(len(record.moves), 'move')}, draws included."
        await visit.reply.send(
            Page().text(what).picture(f"{_file_name(game, leg)}.gif", animation, alt)
        )


def _file_name(game: Game, leg: int) -> str:
    which = game.details.day or game.details.number or game.id
    return f"{game.deal.variant.key}-{which}" + f"-leg-{leg + 1}" * game.details.terms.two_legs


COMMANDS: Commands = (export,)
