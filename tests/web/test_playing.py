import json

import pytest

from solitaire.rules.deals import numbered_deal
from solitaire.rules.variants import SOLO_VARIANTS, VARIANTS
from solitaire.service.games.commands import Accept
from solitaire.service.games.execute import execute
from solitaire.service.matches import challenges
from solitaire.service.matches.model import Terms
from solitaire.service.players.model import Player
from solitaire.service.solo.start import start_solo
from solitaire.solver.search.solving import solve
from tests.support.arranging import arrange
from tests.support.dailies import stock_dailies
from tests.support.service import ANN, BEN, CAT, match, request
from tests.support.tables import table

OPEN = "1: (KS) 8H | 2: (KD) 9S | 3: (KC) AH | 4: 7C | stock: 2C 4S 9D 5D 6D 7D"


async def solo(site, board=OPEN, game="klondike"):
    view = await start_solo(site.service, request(ANN), VARIANTS[game], 1, private=False)
    if board:
        await arrange(site.service, view.id, table(game, board))
    return await site.sit(ANN, view.id)


async def both(site, first=OPEN, second=OPEN, **terms):
    game = await match(site.service, **terms)
    await arrange(site.service, game.id, table("match", first, second))
    return await site.sit(ANN, game.id), await site.sit(BEN, game.id)


async def lobby_of(socket):
    await socket.ws.send_json({"type": "lobby"})
    return {one["name"]: one["entries"] for one in (await socket.until("lobby"))["sections"]}


async def test_a_game_is_won_by_the_moves_that_its_views_offer(site):
    ann = await solo(site, None)
    await ann.ask(type="settings", changes={"autoplay": False})
    line = solve((await site.service.game(int(ann.view["game"]))).position).moves
    for move in map(str, line):
        if ann.view["status"] == "running":
            assert move in [one["move"] for one in ann.view["legal"]]
            assert (await ann.play(move))["outcome"] == "ok"
    assert ann.view["result"]["headline"] == "Solved!" and ann.view["steps"][-1]["automatic"]
    old = ann.view["game"]
    await ann.press("New deal")
    assert ann.view["game"] != old and ann.view["dealt"]


async def test_everything_on_the_start_page_leads_to_a_game_and_then_lists_it(site):
    await stock_dailies(site.service.store, 1)
    ann = await site.sit(ANN)
    sections = await lobby_of(ann)
    assert next(iter(sections)) == "match"
    solo_games = [*sections["solo"][:-1], *sections["solo"][-1]["behind"]]
    assert len({str(one["detail"]) for one in solo_games}) == len(SOLO_VARIANTS)
    for entry in (*sections["computer"], *sections["dailies"], *solo_games, *sections["races"]):
        assert (await ann.ask(**entry["send"]))["outcome"] == "ok"
        assert ann.view["legal"] or ann.view["status"] == "countdown"
        assert entry["label"].split()[-1] in json.dumps(ann.view)
    sections = await lobby_of(ann)
    assert len(sections["games"]) == 15 and sections["dailies"][0]["detail"] == ["In play."]


async def test_a_wrong_drop_is_told_why(site):
    ann = await solo(site)
    assert (await ann.play("4-2"))["text"] == ["7♣ needs a red 8."]
    assert (await ann.play("nonsense"))["outcome"] == "refused"


async def test_a_message_that_is_sent_again_counts_once_and_an_overtaken_one_not_at_all(site):
    ann = await solo(site)
    version = ann.view["version"]
    outcomes = [(await ann.play("d", id=key, version=version))["outcome"] for key in "aab"]
    assert outcomes == ["ok", "ok", "stale"] and ann.view["version"] == version + 1
    for _ in range(2):
        await ann.ask(id="c", type="start", kind="computer")
    assert len((await lobby_of(ann))["games"]) == 2


async def test_the_rival_and_an_onlooker_see_a_turn_move_by_move_and_cannot_take_it(site):
    ann, ben = await both(site)
    cat = await site.sit(CAT, ann.view["game"])
    assert ben.view["legal"] == cat.view["legal"] == cat.view["controls"] == []
    assert (await ben.play("d"))["text"] == ["It's not your turn."]
    assert "someone else's" in (await cat.command("resign"))["text"][0]
    await ann.play("1-2")
    for other in (ben, cat):
        (step,) = (await other.until("view"))["steps"]
        assert (step["move"], step["cards"], step["turned"]) == ("1-2", ["8H"], "KS")
        assert step["text"] == "Ann: 8 of hearts to column 2. Turned over King of spades."


async def test_nobody_watches_a_daily(site):
    await stock_dailies(site.service.store, 1)
    ann, ben = await site.sit(ANN), await site.sit(BEN)
    await ann.ask(type="start", kind="daily", variant="double")
    assert (await ben.ask(type="open", game=ann.view["game"]))["outcome"] == "refused"
    assert ben.view is None


@pytest.mark.parametrize("key", VARIANTS)
async def test_two_deals_that_differ_only_in_hidden_cards_send_the_same_bytes(site, key):
    def other_way_round(layout):
        columns = tuple(one._replace(down=one.down[::-1]) for one in layout.columns)
        return layout._replace(columns=columns, stock=layout.stock[:9] + layout.stock[:8:-1])

    start, sent = numbered_deal(VARIANTS[key], 5).start()._replace(turn=0), []
    for position in (start, start._replace(layouts=tuple(map(other_way_round, start.layouts)))):
        if key == "match":
            game = await match(site.service)
        else:
            game = await start_solo(site.service, request(ANN), VARIANTS[key], 1, private=False)
        await arrange(site.service, game.id, position)
        ann = await site.sit(ANN, game.id)
        await ann.play("d", id=f"a{game.id}")
        await ann.play("7-1/3")
        sent.append([one.replace(str(game.id), "") for one in ann.raw if '"view"' in one])
    assert sent[0] == sent[1] and len(sent[0]) == 2


async def test_count_two_legs_and_a_rematch(site):
    ann, ben = await both(site, OPEN + "| home: 2S", two_legs=True)
    for leg in (1, 2):
        await ann.press("Count now")
        assert "offers to stop" in str((await ben.until("view"))["notes"])
        await ben.press("Agree to count")
        await ann.until("view")
        assert ("Ann leads" in str(ann.view["leg_result"])) == (leg == 1)
    assert ann.view["result"]["winner"] == 0
    assert [one.view["result"]["headline"] for one in (ann, ben)] == ["You win 2–0", "Ann wins 2–0"]
    await ann.press("Rematch")
    assert ann.view["status"] == "invited" and ann.view["seats"][0]["columns"][0]["up"] == []
    assert (await ben.until("view"))["notes"] == [["Ann asks for a rematch."]]
    await ben.press("Accept the rematch")
    assert (await ann.until("view"))["status"] == ben.view["status"] == "running"


async def test_a_name_arrives_as_it_is(site):
    name = r"**a** <t:1:R> `\_ @x"
    call = await challenges.challenge(site.service, request(Player(9, name)), BEN, Terms())
    ben = await site.sit(BEN, call.id)
    assert ben.view["notes"][0] == [f"{name} challenges {BEN.name}."]
    assert ben.view["notes"][1][-1]["style"] == "R"
    await execute(site.service, BEN, call.id, Accept())
    assert (await ben.until("view"))["seats"][0]["name"] == name


async def test_a_stuck_game_says_so_and_hints_and_stock_plays_are_on_offer(site):
    ann = await solo(site, "rest: 5S | reserve: 9H", "miss-milligan")
    assert "No progress is possible" in str(ann.view["notes"])
    ann = await solo(site, "1: (KS) 8H | stock: 9D 7C | redeals: 1")
    await ann.press("Stock 7♣ → 1")
    assert [step["move"] for step in ann.view["steps"]] == ["d", "d", "w-1"]
    ann = await solo(site, None)
    await ann.press("Hint")
    hinted = ann.view["hint"]
    await ann.press("Play hint")
    assert ann.view["steps"][0]["move"] == hinted


@pytest.mark.parametrize("asker", [0, 1])
async def test_a_rematch_is_listed_as_from_whoever_asked(site, asker):
    sockets, names = await both(site), (ANN.name, BEN.name)
    await sockets[0].command("resign")
    await sockets[1].until("view")
    await sockets[asker].press("Rematch")
    own, other = [(await lobby_of(sockets[seat]))["challenges"] for seat in (asker, 1 - asker)]
    assert [one["label"] for one in own] == [f"Challenge to {names[1 - asker]}"]
    assert [one["label"] for one in other] == [f"Challenge from {names[asker]}"]
