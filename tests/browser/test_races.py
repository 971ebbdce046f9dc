"""Races on the live table's page."""

import re

import pytest
from playwright.async_api import expect

from solitaire.rules.moves import parse_line
from solitaire.service.games.commands import Play, Resign
from solitaire.service.games.execute import execute
from solitaire.service.races import course, entering
from tests.browser.looking import AXE, RUN, check_fit, check_with_axe, needs_axe
from tests.support.arranging import arrange
from tests.support.racing import FIELD, race_of, skip_countdown
from tests.support.service import ANN, BEN
from tests.support.tables import table as position


@pytest.mark.slow
async def test_six_players_and_their_24_foundations_fit_every_screen(room):
    crowded = f"rest: ({'2C ' * 6}) {RUN} | stock: 4D 5D | waste: 6D 7D 8D"
    table = await room.sit()
    for seats in (2, 4, 6):
        game = (await race_of(room.service, [*FIELD[: seats - 1], ANN])).games[ANN.id]
        await arrange(room.service, game, position("simultaneous", *[crowded] * seats))
        await check_fit(table, game)
    await expect(table.pile("f")).to_have_count(24)


async def test_a_phone_shows_all_six_places_of_a_result_above_its_buttons(room):
    race = await race_of(room.service, [*FIELD[:5], ANN])
    table = await room.sit(race.games[ANN.id])
    for player in FIELD[:5]:
        await execute(room.service, player, race.games[player.id], Resign())
    await course.wake(room.service, race.id)
    await expect(table.page.locator(".plot")).to_be_attached()
    await table.settled()
    last = await table.page.locator(".places li").nth(5).bounding_box()
    answers = await table.page.locator("#panel .answers").bounding_box()
    assert last["y"] + last["height"] <= answers["y"]


async def test_a_card_that_is_beaten_to_its_place_slides_back_and_says_by_whom(room):
    game = (await race_of(room.service, [ANN, BEN])).games[ANN.id]
    layouts = ("1: 2S | 2: AH | home: AS | stock: 3D", "1: 2S | 2: AD")
    await arrange(room.service, game, position("simultaneous", *layouts))
    table = await room.sit(game, seat=0)
    start, end = await table.point("1"), await table.point("f")
    await table.touch("touchStart", start)
    await table.slide(start, end)
    await execute(room.service, BEN, game, Play(parse_line("1-f")))
    await expect(table.page.locator(".half.rival b")).to_have_text("1")
    await table.touch("touchEnd")
    await expect(table.page.locator("#toast")).to_have_text("Бен 🂡 got there first with 2♠.")
    assert await table.cards("1") == ["2S"]
    await table.play("2-f")
    assert [one.home for one in (await room.position(game)).layouts] == [2, 1]


@needs_axe
@pytest.mark.slow
async def test_from_the_countdown_to_the_result_and_the_wait_for_another(room):
    service = room.service
    race = await race_of(service, [ANN, BEN], "same-deal", deal=False)
    table = await room.blank()
    await table.page.add_init_script(path=AXE)
    await table.visit(await room.site.link(ANN, race.id))
    await expect(table.page.locator(".countdown")).to_have_text(re.compile(r"\d"))
    await check_with_axe(table)
    await skip_countdown(service, race.id)
    await expect(table.page.locator("#panel")).to_be_hidden()
    await arrange(service, race.games[ANN.id], position("klondike", "1: KS | home: QS KH KD KC"))
    await expect(table.pile("1").locator('[data-card="KS"]')).to_be_visible()
    await table.play("1-f")
    await expect(table.page.locator("#panel")).to_contain_text("still racing")
    await execute(service, BEN, race.games[BEN.id], Resign())
    await course.wake(service, race.id)
    await expect(table.page.locator("#panel h2")).to_have_text("You win!")
    await expect(table.page.locator(".places li")).to_contain_text(["at the table", "resigned"])
    await check_with_axe(table)

    await table.press("Again")
    await expect(table.page.locator("#gate")).to_contain_text("Racers (1 of 25): Ann")
    await entering.join(service, BEN, (await entering.race_in(service, race.address[1])).id)
    await expect(table.page.locator("#gate")).to_contain_text("Ann, Бен")
    await check_with_axe(table)
    await table.press("Start")
    await expect(table.page.locator("#panel h2")).to_have_text("Get ready")
