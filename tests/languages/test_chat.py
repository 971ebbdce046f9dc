"""The tour of chat. On its way out, the club holds every request against Discord's limits."""

import pytest
from simcord import interactions

from render.text.language import ENGLISH, languages
from solitaire.service.players.preferences import set_preferences
from solitaire.service.servers.settings import choose
from tests.languages.made_up import CODE, strings_in, with_english
from tests.languages.tour import tour
from tests.support.club import open_club

READ = ("content", "label", "description", "placeholder", "title", "name")


@pytest.fixture
def toured(sqlite_url, threads, drawn, monkeypatch):
    """Alice and the server have chosen the language, and the others have it in Discord."""

    async def texts_in(code):
        base_payload = interactions.base_payload

        def with_locale(*args, **options):
            record, payload = base_payload(*args, **options)
            if options["user_id"] != club.alice.id:
                payload["locale"] = {"es": "es-ES"}.get(code, code.replace("_", "-"))
            return record, payload

        monkeypatch.setattr(interactions, "base_payload", with_locale)
        async with open_club(sqlite_url, threads) as club:
            club.admin = club.join("Admin", admin=True)
            await set_preferences(club.service, club.alice.id, language=code)
            await choose(club.service, club.guild.id, language=code)
            before = len(club.env.http_requests)
            await tour(club)
            return [*strings_in([one.json for one in club.env.http_requests[before:]], READ)]

    return texts_in


@pytest.mark.slow
async def test_no_english_is_left_in_chat(toured, drawn):
    texts = await toured(CODE)
    assert len(texts) > 400 and len(drawn) > 100
    as_they_are = {*languages().values(), "5 1, w 3, 7h home, d"}
    assert not with_english({*texts, *drawn} - as_they_are)


@pytest.mark.parametrize("code", [one for one in languages() if one != ENGLISH], ids="{}.po".format)
@pytest.mark.slow
async def test_every_message_is_within_the_limits(toured, code):
    assert len(await toured(code)) > 400
