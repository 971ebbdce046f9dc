import pytest

from bot.host.workers import Workers
from tests.support.luck import seed_deals
from tests.support.postgres import scratch_database, through_pgbouncer

# Each of their tests starts a bot or the demo as a process, which takes seconds.
_SLOW_FOLDERS = ("browser", "process", "demo")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tests")
    parser.addoption("--deals", default="", help="any text, to try the tests on other deals")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    seed_deals(f"{item.nodeid} {item.config.getoption('--deals')}")


def pytest_collection_modifyitems(config, items):
    for item in () if config.getoption("--slow") else items:
        if item.get_closest_marker("slow") or item.path.parent.name in _SLOW_FOLDERS:
            item.add_marker(pytest.mark.skip(reason="slow: run ./run test --slow"))


@pytest.fixture(scope="session")
def workers():
    with Workers() as workers:
        yield workers


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{(tmp_path / 'solitaire.sqlite3').as_posix()}"


@pytest.fixture
async def postgres_url():
    async with scratch_database() as url:
        yield url


@pytest.fixture
def pgbouncer_url(postgres_url):
    return through_pgbouncer(postgres_url)


@pytest.fixture(params=["postgres", "pgbouncer"])
def shared_url(request):
    """An empty PostgreSQL database, direct and through PgBouncer."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def database_url(request):
    """An empty database of each kind, and PostgreSQL also through PgBouncer."""
    return request.getfixturevalue(f"{request.param}_url")
