import pytest

from tests.support.postgres import connect, scratch_database


async def test_a_scratch_database_is_dropped_even_with_a_connection_left_open():
    async with scratch_database() as url:
        left_open = await connect(url)
    await left_open.close()
    with pytest.raises(Exception, match="does not exist"):
        await connect(url)


@pytest.mark.parametrize(("required", "outcome"), [("", pytest.skip), ("1", pytest.fail)])
async def test_without_a_server_it_skips_unless_one_is_required(monkeypatch, required, outcome):
    monkeypatch.delenv("TEST_POSTGRES_URL", raising=False)
    monkeypatch.setenv("REQUIRE_POSTGRES", required)
    with pytest.raises(outcome.Exception):
        async with scratch_database():
            pass
