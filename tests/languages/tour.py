"""A walk through chat that reads no label, so that it works in any language."""

from bot.chat.posting.race_cards import REDRAW
from solitaire.service.instants import DAY, HOUR
from solitaire.service.players.preferences import set_preferences
from solitaire.service.races.course import COUNTDOWN
from tests.support.dailies import stock_dailies
from tests.support.limits import BUTTON
from tests.support.reviews import BLUNDER, DEAL, SOUND
from tests.support.tables import table

NEARLY_WON = table("klondike", "1: KS | 2: KH | 3: KD | 4: KC QC | home: QS QH QD JC")


def button(message, deed):
    ids = [part.get("custom_id", "") for part in message.parts(BUTTON)]
    found = [one for one in ids if deed in one.split(":")]
    assert found, f"no {deed} among {ids}"
    return found[0]


async def tap(person, message, *deeds):
    for deed in deeds:
        message = await person.use(message, button(message, deed))
    return message


async def tour(club):
    await stock_dailies(club.store, days=3)
    for part in (_pages, _solo, _daily, _match, _races, _leaving):
        await part(club)


async def _pages(club):
    alice = club.alice
    for command in ("help", "settings", "stats", "leaderboard", "board", "review", "rules"):
        await alice.slash(command)
    for game in ("harp", "miss-milligan", "simultaneous"):
        await club.bob.slash("rules", game=game)
    await club.admin.slash("setup", games="all", hour=13)


async def _solo(club):
    alice, bob = club.alice, club.bob
    await set_preferences(club.service, alice.id, autoplay=False)
    board = await alice.slash("play", game="klondike", deal=str(DEAL))
    await alice.suggestions()
    await alice.actor.click(board.handle, custom_id=button(board, "box"))
    for moves in ("?", "d u 1 1", ",".join(f"{SOUND} {BLUNDER} d".split())):
        await alice.slash("move", moves=moves)
    await alice.slash("hint")
    await tap(alice, await alice.slash("resign"), "concede")
    await tap(alice, await alice.slash("board"), "review")
    await alice.slash("export")

    await set_preferences(club.service, bob.id, text_only=True, moving="piles")
    await tap(bob, await bob.slash("play", game="miss-milligan", deal="1"), "draw", "hint", "pick")
    await tap(bob, await bob.slash("resign"), "concede")
    await set_preferences(club.service, bob.id, text_only=False, moving="moves")


async def _daily(club):
    carol = club.carol
    await club.wait(HOUR)
    await set_preferences(club.service, carol.id, streak_reminder=True)
    board = await club.arrange(await carol.slash("daily", game="klondike"), NEARLY_WON)
    await tap(carol, board, "home")
    await carol.slash("leaderboard", period="week")
    await carol.slash("stats")
    await club.wait(DAY)
    await club.wait(9 * HOUR)


async def _match(club):
    alice, bob = club.alice, club.bob
    board = await alice.slash("challenge", opponent=bob, legs=2)
    await tap(club.carol, board, "accept")
    board = await tap(bob, board, "accept")
    for _ in range(2):
        await tap((await club.on_turn(board))[0], board, "draw")
    await club.wait(125)
    await tap(bob, await bob.slash("resign"), "concede")
    await alice.slash("review")
    await alice.slash("leaderboard", game="match")


async def _races(club):
    alice, bob = club.alice, club.bob
    for style in ("same-deal", "simultaneous"):
        card = await alice.slash("race", style=style)
        await tap(bob, card, "race-join")
        boards = [await tap(alice, card, "race-start"), await tap(bob, card, "race-board")]
        await club.wait(COUNTDOWN)
        for person, board in zip((alice, bob), boards, strict=True):
            await tap(person, board, "draw")
        await club.wait(REDRAW)
        await club.wait(HOUR)
    await alice.slash("leaderboard", game="race")
    await alice.slash("stats")


async def _leaving(club):
    await tap(club.admin, await club.admin.slash("remove-results", player=club.bob), "dismiss")
    await tap(club.bob, await club.bob.slash("privacy"), "erase-ask", "erase")
