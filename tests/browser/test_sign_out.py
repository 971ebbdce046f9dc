import pytest

from solitaire.service.players.sign_ins import session_of
from tests.support.service import ANN


@pytest.mark.slow
async def test_signing_out_ends_every_sign_in_of_the_browser_and_a_reload_does_not_undo_it(room):
    table = await room.sit()
    own = await table.page.evaluate("sessionStorage.session")
    other_tabs = await room.site.session(ANN)
    await table.page.evaluate("session => { localStorage.session = session }", other_tabs)
    await table.press("Settings")
    async with table.page.expect_navigation():
        await table.press("Sign out")
    await table.page.get_by_text("You are not signed in").wait_for()
    assert [await session_of(room.service, one) for one in (own, other_tabs)] == [None, None]
    assert await table.page.evaluate("[sessionStorage.session, localStorage.session]") == [None] * 2
