"""`solitaire-bot`, for the commands that need no Discord."""

import io
import json
import os
import signal
import subprocess
import sys
import urllib.request

import pytest
from PIL import Image

from bot.cli import main
from bot.host.settings import Settings
from solitaire.rules.records import MAX_RECORD_BYTES, parse_record
from tests.loopback.process import ROOT
from tests.loopback.server import LoopbackDiscord
from tests.support.history import FORMATS


@pytest.fixture
def run(capsys, monkeypatch, tmp_path, sqlite_url):
    monkeypatch.chdir(tmp_path)
    for name in (*Settings.model_fields, "solitaire_env_file"):
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)

    def run(*arguments):
        return main([str(one) for one in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def record(run, tmp_path):
    def record(game="klondike", **changes):
        fields = json.loads(run("deal", game, "--number", 1)[1]) | changes
        (tmp_path / "game.json").write_text(json.dumps(fields))
        return "game.json"

    return record


def test_a_deal_is_solved_and_the_solution_replays_to_a_win(run, record):
    solution = json.loads(run("solve", record(), "--json")[1])
    status, out, _ = run("replay", record(moves=solution["moves"]), "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, solution["verdict"], len(lines)) == (0, "won", len(solution["moves"]) + 1)
    assert "d" in lines[0].pop("legal")
    assert lines[0] == {"turn": 0, "home": [0], "face_down": [21], "stock": [24], "result": None}
    assert (lines[-1]["legal"], lines[-1]["result"]) == ([], {"end": "cleared", "winner": 0})


def test_replay_prints_draws_and_sends_safe_cards_home(run, record):
    file = record(moves=["d"] * 24)
    assert "Stock: empty." in run("replay", file, "--png", "out.png")[1]
    assert Image.open("out.png").format == "PNG"
    plain, settled = (run("replay", file, "--json", *flag)[1] for flag in ([], ["--autoplay"]))
    assert json.loads(plain.splitlines()[-1])["home"] == [0]
    assert json.loads(settled.splitlines()[-1])["home"] > [0]


@pytest.mark.parametrize("command", ["replay", "solve", "advise"])
def test_a_bad_record_gets_one_line_that_names_the_cause(run, record, tmp_path, command):
    (tmp_path / "huge").write_bytes(b" " * (MAX_RECORD_BYTES + 1))
    (tmp_path / "prose").write_text("hello")
    causes = {
        record(moves=["d", "1-9"]): "move 2 (1-9) is illegal",
        "huge": "too large",
        "prose": "not JSON",
        "missing": "No such file",
        ".": "directory",
    }
    for file, cause in causes.items():
        status, out, err = run(command, file, "--json")
        assert (status, out, len(err.splitlines())) == (1, "", 1) and cause in err


def test_advice_is_a_whole_turn_for_a_file_or_for_each_line(run, record, tmp_path, monkeypatch):
    moves, lines, answers = [], [], []
    for _ in range(6):
        status, out, _ = run("advise", record("match", moves=moves), "--json")
        assert status == 0 and 0.2 < json.loads(out)["chance"] < 0.8
        lines.append((tmp_path / "game.json").read_bytes())
        answers.append(out)
        moves += json.loads(out)["moves"]
    assert moves.count("d") == 6 < len(moves)
    assert run("advise", "game.json", "--level", "Hard")[1].startswith("seat 1, win chance ")

    given_up = json.loads(lines[0]) | {"ended": {"by": "resignation", "winner": 0}}
    typed = b"\r\n".join([*lines, b"", json.dumps(given_up).encode()])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
    status, out, err = run("advise", "-", "--json")
    assert (status, out) == (1, "".join(answers)) and "line 8: this match is over" in err


def test_what_cannot_be_done_is_refused(run, record):
    assert "this is a solo game" in run("advise", record())[2]
    assert "only a solo game" in run("solve", record("match"))[2]
    assert "whole number" in run("deal", "double", "--number", "x")[2]
    assert "not for harp" in run("deal", "harp", "--daily", "2027-03-01")[2]
    assert "Can't write" in run("replay", record(), "--png", "no/folder.png")[2]
    assert run("run")[0] == 78


def test_a_daily_belongs_to_its_installation_and_moves_with_a_backup(run, monkeypatch, tmp_path):
    def daily():
        return parse_record(run("deal", "milligan-harp", "--daily", "2027-03-03")[1]).deal

    ours = daily()
    assert run("backup", "copy")[0] == 0
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/other.db")
    assert daily() != ours
    assert run("restore", "copy")[0] == 1
    assert run("restore", "copy", "--overwrite")[0] == 0 and daily() == ours
    assert "Games: 6" in run("restore", FORMATS / "1.db", "--overwrite")[1]


def test_check_prints_the_invite_link_and_never_the_token(run, tmp_path):
    assert "DISCORD_TOKEN is not set" in run("check")[2]
    (tmp_path / ".env").write_text("DISCORD_TOKEN=client-secret")
    assert "does not look like" in run("check")[2]
    (tmp_path / ".env").write_text(f"export DISCORD_TOKEN='Bot {LoopbackDiscord.token}'", "utf-16")
    status, out, err = run("check")
    assert status == 0 and f"client_id={LoopbackDiscord.bot.id}" in out
    assert "scope=applications.commands&integration_type=1" in out
    assert "permissions=309237746688" in out and LoopbackDiscord.token not in out + err


@pytest.mark.slow
def test_with_no_token_it_prints_the_steps_and_serves_the_demo(run, tmp_path):
    env = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-m", "bot"], stdout=subprocess.PIPE, env=env) as demo:
        try:
            said = ""
            while "The demo is at" not in said and (line := demo.stdout.readline()):
                said += line.decode()
            assert "Reset Token" in said and said.split()[-1].startswith("http://127.0.0.1:")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(said.split()[-1]).status == 200
        finally:
            demo.send_signal(signal.SIGTERM)
    assert demo.returncode == 0 and not list(tmp_path.glob("sol*"))
