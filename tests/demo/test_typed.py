import pytest

from bot.cli.demo.typed import UnreadableError, read_command


def option(name, kind="string", **more):
    plain = dict.fromkeys(["choices", "required", "minValue", "maxValue", "maxLength"])
    return plain | {"name": name, "type": kind, "description": ""} | more


def command(name, *options):
    ids = {"commandId": "1", "schemaFingerprint": "f"}
    return ids | {"invocation": name, "path": [name], "options": options}


GAMES = [{"name": "Milligan Harp", "value": "harp"}]
COMMANDS = [
    command("play", option("game", choices=GAMES), option("private", "boolean")),
    command("challenge", option("opponent", "user")),
    command("move", option("move", required=True, maxLength=9)),
    command(
        "setup", option("channel", "channel"), option("hour", "integer", minValue=0, maxValue=23)
    ),
    command("help"),
]


@pytest.mark.parametrize(
    ("line", "options"),
    [
        (" /Play ", {}),
        ("/play harp", {"game": "harp"}),
        ("/play game: milligan harp private:True", {"game": "harp", "private": True}),
        ("/challenge opponent:@bob", {"opponent": "7"}),
        ("/move 6♥ → 8", {"move": "6♥ → 8"}),
        ("/setup hour:07", {"hour": "7"}),
    ],
)
def test_it_reads(line, options):
    assert read_command(line, COMMANDS, {"Bob": 7})["options"] == options


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/", "Type `/`"),
        ("/dance", "Type `/`"),
        ("/help me", "nothing after it"),
        ("/play chess", "Milligan Harp"),
        ("/play colour:red", "`game:`, `private:`"),
        ("/play private:maybe", "True, False"),
        ("/challenge Carol", "Bob"),
        ("/move", "/move move:"),
        ("/move 1-2 3-4 5-6", "up to 9"),
        ("/setup hour:noon", "whole number"),
        ("/setup hour:-1", "at least 0"),
        ("/setup hour:24", "at most 23"),
        ("/setup channel:here", "pick from the list"),
    ],
)
def test_it_says_what_to_type_instead(line, advice):
    with pytest.raises(UnreadableError, match=advice):
        read_command(line, COMMANDS, {"Bob": 7})
