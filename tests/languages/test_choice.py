"""Who reads which language."""

import pytest
from simcord import interactions

from render.text import challenges
from render.text.language import _, call_in
from render.text.names import pile_label
from solitaire.rules.moves import FOUNDATION
from solitaire.service.games import views
from tests.support.club import open_club
from tests.support.dailies import stock_dailies, win
from tests.support.tables import table


def said(code, english):
    text = call_in(code, _, english)
    assert text != english
    return text


@pytest.fixture
async def club(sqlite_url, threads, monkeypatch):
    """In Discord, Alice has German, Bob Japanese, and the server French."""
    base_payload = interactions.base_payload

    def with_locales(*args, **options):
        record, payload = base_payload(*args, **options)
        locale = {club.alice.id: "de", club.bob.id: "ja"}.get(options["user_id"], "en-GB")
        return record, payload | {"locale": locale, "guild_locale": "fr"}

    monkeypatch.setattr(interactions, "base_payload", with_locales)
    async with open_club(sqlite_url, threads) as club:
        yield club


async def test_a_private_answer_follows_the_player_and_a_shared_message_the_server(club):
    alice, bob, admin = club.alice, club.bob, club.join("Admin", admin=True)
    assert said("de", "Resign") in (await alice.slash("play", private=True)).labels
    assert "Resign" in (await bob.slash("play", private=True)).labels
    shared = await alice.slash("challenge", opponent=club.carol)
    await club.carol.tap(shared, said("fr", "Accept"))
    assert said("fr", "Resign") in shared.labels
    assert "someone else's match" in (await bob.tap(shared, said("fr", "Resign"))).text

    settings = await alice.choose(await alice.slash("settings"), "Español")
    assert said("es", "Your settings") in settings.text
    assert said("es", "Resign") in (await alice.slash("play", private=True)).labels
    await admin.slash("setup", language="pt_BR")
    assert said("pt_BR", "Join") in (await bob.slash("race")).labels
    await admin.slash("setup", language="auto")
    assert said("fr", "Resign") in (await club.carol.slash("board")).labels


async def test_what_one_person_plays_is_in_their_language(club):
    await stock_dailies(club.store, days=1)
    result, bob = await win(club.bob), club.bob
    await bob.choose(await bob.slash("settings"), "Deutsch")
    for board in (await bob.slash("play", deal="1"), await bob.slash("challenge", level="easy")):
        assert not board.private and said("de", "Resign") in board.labels
        async with club.store.write() as tables:
            await tables.displays.outdate(board.game_id, club.now)
        await club.run_jobs()
        assert said("de", "Resign") in board.labels
    assert said("de", "Play it too") in (await bob.tap(result, "Share")).labels
    assert "Serie" in (await bob.slash("stats")).text


async def test_a_new_language_reaches_the_cards_that_are_there(club):
    await stock_dailies(club.store, days=1)
    admin = club.join("Admin", admin=True)
    await admin.slash("setup", games="double")
    await club.run_jobs()
    await admin.slash("setup", language="es")
    await club.run_jobs()
    (card,) = club.messages()
    assert said("es", "Play") in card.labels


async def test_a_reminder_is_in_its_players_stored_language_after_a_restart(club):
    board = await club.alice.slash("challenge", opponent=club.bob)
    await club.bob.tap(board, said("fr", "Accept"))
    await club.arrange(board, table("match", "1: AS", "1: AH"))
    await club.restart()
    await club.wait(60)
    view = await views.view(club.service, None, board.game_id)
    assert club.messages()[-1].text.startswith(call_in("de", challenges.reminder, view, None))
    assert call_in("de", challenges.reminder, view, None) != challenges.reminder(view, None)


async def test_looking_at_ones_data_stores_no_language(club):
    for _again in range(2):
        page = await club.alice.slash("privacy")
        assert f"{said('de', 'Saved settings')}: 0" in page.text


async def test_a_translated_label_can_be_typed(club):
    await club.alice.slash("play", game="klondike", deal="1")
    board = club.alice.answers[-1]
    await club.arrange(board, table("klondike", "1: 5S | 2: 9H | home: 4S | stock: 2C 3C"))
    row = f"5♠ → {call_in('fr', pile_label, FOUNDATION)}, {said('fr', 'Draw')}"
    layout = (await club.game(await club.alice.slash("move", moves=row))).position.layout
    assert (layout.home, len(layout.waste)) == (5, 1)
