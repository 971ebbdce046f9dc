import re
from pathlib import Path

import pytest

from bot.host.errors import SettingsError
from bot.host.settings import Settings, load_settings

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4OQ.made-up.not_a_real_token"
LINE = f"DISCORD_TOKEN={TOKEN}"
POSTGRES = "postgresql://bot:hunter2@localhost/games"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def empty_surroundings(monkeypatch, tmp_path):
    for name in (*Settings.model_fields, "solitaire_env_file"):
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.chdir(tmp_path)


def load(content):
    Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings()


def test_nothing_has_to_be_set():
    settings = load_settings()
    assert (settings.discord_token, settings.application_id) == (None, None)
    assert re.fullmatch("sqlite:///.*solitaire-bot/solitaire.sqlite3", settings.database_url)
    assert (settings.health_host, settings.health_port) == ("127.0.0.1", None)


def test_the_example_lists_every_setting_and_changes_none():
    listed = re.findall(r"^# .*\n(\w+)=", EXAMPLE.read_text(), re.MULTILINE)
    assert listed == [name.upper() for name in Settings.model_fields]
    assert load(EXAMPLE.read_bytes()) == Settings()


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        f"{LINE}\r\nLOG_LEVEL=info\r\n",
        f"# old Mac\r{LINE}\r",
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.encode("utf-16-le"),
        LINE.encode("utf-16-be"),
        f"# clé secrète\nDISCORD_TOKEN=“{TOKEN}”".encode("cp1252"),
        b"DISCORD_TOKEN=\n" + f"{LINE}\r\n".encode("utf-16-le"),
        f'DISCORD_TOKEN="{TOKEN}"',
        f"DISCORD_TOKEN='{TOKEN}' # mine",
        f"DISCORD_TOKEN=‘{TOKEN}’",
        f"export {LINE}",
        f"  DISCORD_TOKEN = {TOKEN}\xa0 ",
        f"discord_token={TOKEN}\u200b",
        f"DISCORD_TOKEN=Bot {TOKEN}",
        f"{LINE}\nDISCORD_TOKEN=\nSHARD_IDS=\nHEALTH_PORT=''\nSHARD_COUNT= # later",
        f"OTHER=1\nnot a setting at all\nPORT='unclosed\n{LINE}",
    ],
)
def test_the_token_is_found_however_the_file_was_saved(content):
    settings = load(content)
    assert settings.discord_token.get_secret_value() == TOKEN
    assert settings.application_id == 1234567890123456789


@pytest.mark.parametrize("token", ["abc", "a.b.c", "....", "aGVsbG8.x.y"])
def test_a_token_of_another_form_has_no_application_id(token):
    assert Settings(discord_token=token).application_id is None


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("SOLVER_WORKERS", '"3"')
    monkeypatch.setenv("LOG_LEVEL", " ")
    monkeypatch.setenv("SHARD_IDS", "")
    settings = load("SOLVER_WORKERS=2\nLOG_LEVEL=debug")
    assert (settings.solver_workers, settings.log_level, settings.shard_ids) == (3, "DEBUG", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_an_empty_file_is_read_without_a_word(encoding, caplog):
    assert load("".encode(encoding)).discord_token is None
    assert caplog.messages == []


def test_the_file_can_lie_elsewhere(monkeypatch):
    Path("other").write_text("SOLVER_WORKERS=4")
    monkeypatch.setenv("SOLITAIRE_ENV_FILE", "other")
    assert load("SOLVER_WORKERS=2").solver_workers == 4


@pytest.mark.parametrize(
    "url",
    [
        "sqlite:///games.db",
        "sqlite:////srv/my games/games.db",
        r"sqlite:///C:\new\games.db",
        "postgres://bot@localhost/games",
        "postgresql://bot:pa$$${HOME}#1/[@[::1]:5432/games",
        "postgresql:///games?host=/run/postgresql",
    ],
)
def test_the_database_url_is_passed_on_as_typed(url):
    assert load(f"DATABASE_URL={url}").database_url == url


def test_a_url_that_names_a_driver_is_told_the_plain_form():
    with pytest.raises(SettingsError, match="must be sqlite:///PATH or postgresql://"):
        load("DATABASE_URL=postgresql+asyncpg://db/games")


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_named_file_must_be_there(monkeypatch, name):
    monkeypatch.setenv("SOLITAIRE_ENV_FILE", name)
    with pytest.raises(SettingsError, match=f"SOLITAIRE_ENV_FILE names {name}, which can't be"):
        load(LINE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_path_keeps_its_accents(encoding):
    url = "sqlite:///José/müller.db"
    assert load(f"DATABASE_URL={url}\r\n".encode(encoding)).database_url == url


@pytest.mark.parametrize("docker", [False, True])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sqlite:///${STORE}/games.db", "sqlite:////x/games.db"),
        ("sqlite:///$STORE/games.db", "sqlite:////x/games.db"),
        ("sqlite:///%Store%/games.db", "sqlite:////x/games.db"),
        ("sqlite:///${NESTED}/${UNSET:-games}.db", "sqlite:////x/bot/games.db"),
        ("sqlite:////x/games.db # keep this safe", "sqlite:////x/games.db"),
        ('"sqlite:////x/a #b.db" # keep this safe', "sqlite:////x/a #b.db"),
        ("'sqlite:////x/bot #2/games.db'", "sqlite:////x/bot #2/games.db"),
        ("postgres://bot:${SECRET}@${UNSET:-db}/g # ask me@home", "postgres://bot:hunter2@db/g"),
        ("${ELSEWHERE}", POSTGRES),
    ],
)
def test_variables_and_comments_are_no_part_of_an_address(monkeypatch, docker, typed, meant):
    lines = {"DATABASE_URL": typed, "STORE": "/x # mine", "NESTED": "${STORE}/bot"}
    lines |= {"SECRET": "hunter2", "ELSEWHERE": POSTGRES, "HEALTH_PORT": " # later"}
    if docker:  # which passes each line on as it is
        for name, value in lines.items():
            monkeypatch.setenv(name, value)
    content = "" if docker else "\n".join(f"{name}={value}" for name, value in lines.items())
    assert load(content).database_url == meant


def test_a_password_in_the_environment_may_look_like_a_comment(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://bot:a #b@db/games")
    assert load_settings().database_url == "postgres://bot:a #b@db/games"


@pytest.mark.parametrize(
    "path", ["${STORE}/games.db", "${UNSET}/games.db", "games.db # keep this safe", "g.db?mode=rw"]
)
def test_a_store_that_was_made_under_such_a_name_still_opens(monkeypatch, path):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).touch()
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{path}")
    assert load("STORE=/x").database_url == f"sqlite:///{path}"


def test_a_path_that_just_misses_a_store_starts_no_new_one(monkeypatch, tmp_path):
    (folder := tmp_path / "my bot").mkdir()
    (folder / "games.db").touch()
    monkeypatch.setenv("SOLITAIRE_ENV_FILE", str(folder / ".env"))
    for path in ("games.db", f"{folder.relative_to(folder.anchor)}/games.db", "my%20bot/games.db"):
        (folder / ".env").write_text(f"DATABASE_URL=sqlite:///{path}")
        with pytest.raises(SettingsError, match=re.escape(f"there is one at {folder}")):
            load_settings()


@pytest.mark.parametrize("text", ["0,1,2", "0-2", "[0, 1, 2]", "2 1 0", "0 - 1, 2, 2"])
def test_shard_ids_are_a_list_or_a_range(text, monkeypatch):
    monkeypatch.setenv("SHARD_IDS", text)
    assert load(f"SHARD_COUNT=4\nDATABASE_URL={POSTGRES}").shard_ids == (0, 1, 2)


@pytest.mark.parametrize("name", ["table_host", "health_host"])
@pytest.mark.parametrize(("typed", "meant"), [("[::1]", "::1"), ("bot.lan.", "bot.lan.")])
def test_an_address_to_listen_on_is_read_alike_for_each_port(name, typed, meant):
    assert getattr(load(f"{name}={typed}"), name) == meant


def test_sqlite_is_enough_for_all_shards_in_one_process():
    assert load("SHARD_COUNT=2\nSHARD_IDS=0,1").shard_ids == (0, 1)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("DISCORD_TOKEN=hunter2 hunter2", "DISCORD_TOKEN has a space"),
        ("DISCORD_TOKEN=hunter2…", "DISCORD_TOKEN has a space or a character"),
        ('DISCORD_TOKEN="hunter2', "DISCORD_TOKEN in .env can't be read"),
        ("DISCORD_TOKEN: hunter2", "DISCORD_TOKEN in .env can't be read"),
        ("set DISCORD_TOKEN=hunter2", "DISCORD_TOKEN in .env can't be read"),
        ("DATABASE_URL=mysql://bot:hunter2@localhost/games", "DATABASE_URL must be sqlite:///"),
        ("DATABASE_URL=sqlite:///", "DATABASE_URL must be sqlite:///"),
        ("DATABASE_URL=postgres://bot:hunter2/games", "DATABASE_URL has a host or port"),
        (r'DATABASE_URL="sqlite:///C:\new.db"', "DATABASE_URL has a line break or a backslash"),
        ("DATABASE_URL=sqlite:///${UNSET}/games.db", "variable UNSET, which is not set"),
        ("A=${A}\nDATABASE_URL=sqlite:///${A}", "variable A, which refers to itself"),
        ("DATABASE_URL=sqlite:///$(pwd)/games.db", "DATABASE_URL has a variable or command"),
        ('DATABASE_URL=sqlite:///"my games.db"', "DATABASE_URL has a quote"),
        ("DATABASE_URL=sqlite:///games.db?timeout=30", "DATABASE_URL has options"),
        ("DATABASE_URL=sqlite:///games.db# mine", "DATABASE_URL has text after"),
        ("DATABASE_URL=sqlite:///:memory:", "DATABASE_URL must name a file"),
        ("DATABASE_URL=sqlite:///games/", "DATABASE_URL names a folder"),
        ("DATABASE_URL=sqlite:///~nobody-here/games.db", "user who does not exist"),
        (f"DATABASE_URL={POSTGRES}?sslaccept=strict", "DATABASE_URL has the parameter sslaccept"),
        ("SHARD_COUNT=hunter2", "SHARD_COUNT must be a whole number"),
        ("SHARD_IDS=3-1", "SHARD_IDS must be a list"),
        (f"SHARD_IDS=0\nDATABASE_URL={POSTGRES}", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_IDS=2\nSHARD_COUNT=2", "SHARD_IDS must be below SHARD_COUNT"),
        ("SHARD_IDS=0\nSHARD_COUNT=2", "must be a PostgreSQL database"),
        ("SOLVER_WORKERS=0", "SOLVER_WORKERS must be greater than or equal to 1"),
        ("HEALTH_PORT=70000", "HEALTH_PORT must be less than"),
        ("HEALTH_HOST=0.0.0.0:9180", "HEALTH_HOST must be an address"),
        ("HEALTH_HOST=a..b", "HEALTH_HOST must be an address"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be one of DEBUG"),
    ],
)
def test_a_bad_setting_gets_one_line_with_its_name_and_no_secret(content, expected):
    with pytest.raises(SettingsError, match=expected) as caught:
        load(content)
    assert not re.search("\n|hunter2", str(caught.value))
    assert caught.value.__suppress_context__ or caught.value.__context__ is None


def test_printing_the_settings_shows_no_secret():
    settings = load(f"{LINE}\nDATABASE_URL={POSTGRES}")
    assert not re.search("hunter2|made-up", f"{settings} {settings!r}")
