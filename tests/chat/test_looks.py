import random
import re

import discord
import pytest
from babel.messages.pofile import read_po

from render.text.language import LOCALES, languages
from solitaire.rules.variants import VARIANTS
from tests.rules.players import played_game, with_hidden_cards_shuffled
from tests.support.tapping import controls

pytestmark = pytest.mark.slow


async def wear(player, *looks):
    page = await player.slash("settings")
    await player.use(page, "look", *looks)


async def test_each_look_changes_the_picture(club):
    pictures = {(await club.bob.slash("play", deal="1")).files["board.png"]}
    for look in ("four_colour", "high_contrast", "light"):
        await wear(club.bob, look)
        pictures.add((await club.bob.slash("play", deal="1")).files["board.png"])
    assert len(pictures) == 4


async def test_the_text_board_replaces_the_picture_on_request(club):
    board = await club.alice.slash("play", game="klondike", deal="1")
    await wear(club.alice, "text_only")
    await club.alice.tap(board, "Draw")
    assert not board.files and "**Column 2:** 1 face down, then Queen of clubs." in board.text


async def test_without_attach_files_everything_is_text_or_says_why_not(club):
    club.channel = await club.channel_without("attach_files")
    board = await club.match()
    assert not board.files and "Column 7" in board.text
    await club.wait(120)
    assert not board.files and "(automatic)" in board.text
    assert not (await club.carol.slash("rules")).files
    await club.carol.slash("play", deal="1")
    assert "Attach Files" in (await club.carol.slash("export")).text


async def test_a_shared_board_has_both_text_and_picture_if_one_player_needs_text(club):
    await wear(club.bob, "text_only")
    board = await club.match()
    assert board.files and "Column 7" in board.text


async def test_help_names_every_command_and_rules_cover_every_game(club):
    text = (await club.alice.slash("help")).text
    slash = discord.AppCommandType.chat_input
    assert set(re.findall(r"`/([\w-]+)", text)) | {"help"} == {
        command.name for command in club.bot.client.tree.get_commands(type=slash)
    }
    for key, variant in VARIANTS.items():
        page = await club.alice.slash("rules", game=key)
        assert variant.name in page.text and "Tips" in page.text and page.files and page.alt


async def test_every_choice_of_a_command_can_be_translated(club):
    with (LOCALES / "de.po").open("rb") as file:
        catalogue = read_po(file)
    commands = club.bot.client.tree.get_commands(type=discord.AppCommandType.chat_input)
    options = [option for command in commands for option in command.parameters]
    names = {choice.name for option in options for choice in option.choices}
    assert {name for name in names if name not in catalogue} <= {"1", "2", *languages().values()}


async def test_black_suits_are_never_left_to_become_emoji(club):
    await club.alice.slash("play", game="klondike", deal="1")
    await club.alice.slash("move", moves="d d d d d d d, 3 1")
    await club.alice.suggestions()
    sent = "".join(str(request.json) for request in club.env.http_requests)
    assert "♠\ufe0e" in sent and not re.search("[♠♣](?!\ufe0e)", sent.replace("♠️", ""))


@pytest.mark.parametrize(
    "name",
    ["@everyone", "<@1> <#2>", "**a** ||b|| `c`", "[x](https://a.bc)", "discord.gg/x", "# :x:"],
)
async def test_a_name_stays_text(club, name):
    club.alice = club.join(name)
    call = await club.alice.slash("challenge", opponent=club.bob)
    texts = [call.text, (await club.bob.tap(call, "Accept")).text]
    await club.wait(120)
    await club.both_move(call)
    await club.bob.tap(await club.bob.slash("resign"), "Resign")
    await club.alice.slash("stats")
    await club.alice.slash("leaderboard", game="match")
    texts += [message.text for message in club.messages()]
    for text in texts:
        assert name not in text
        assert name in re.sub(r"\\(.)|\u200b", r"\1", text)
        assert not re.search(r"@everyone|<@1>|://a|discord\.gg|:x:", text)


@pytest.mark.parametrize("game", VARIANTS)
async def test_two_games_that_differ_in_hidden_cards_look_and_answer_the_same(club, game):
    async def all_that_shows(position):
        await club.arrange(board, position)
        player = (await club.on_turn(board))[0]
        text, files = board.everything
        shown = [re.sub(r"g:ID:\d+", "", text), files, await player.suggestions()]
        shown.append([deed for _, _, deed in controls(board)])
        for down in (column.down for column in start.layout.columns if column.down):
            if down[-1] not in face_up:
                shown.append((await player.slash("move", moves=f"{down[-1].code} home")).text)
        return shown

    if game == "match":
        board = await club.match()
    else:
        board = await club.alice.slash("play", game=game, deal="1")
    for start in played_game(game, 1)[0][:41:20]:
        layout = start.layout
        face_up = {card for _, up in layout.columns for card in up} | set(layout.waste)
        twin = with_hidden_cards_shuffled(start, random.Random(1))
        assert twin != start or not (layout.face_down or layout.stock)
        assert await all_that_shows(start) == await all_that_shows(twin)
