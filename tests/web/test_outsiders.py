"""Every message of the protocol, aimed at a server by someone who is not in it.

The messages are derived from the protocol. A new one must be refused, or be named in `OWN_AFFAIRS`.
"""

from itertools import product
from typing import Literal, get_args, get_origin

import pytest
from pydantic import ValidationError

from bot.chat.roster import TO_ACT
from bot.web import protocol
from solitaire.service.games import commands
from solitaire.service.limits import Throttle
from solitaire.service.players.model import Player, SignIn
from solitaire.service.players.sign_ins import begin_session
from tests.support.club import open_club
from tests.support.dailies import stock_dailies
from tests.support.guests import invite, seated
from tests.support.history import all_rows
from tests.support.racing import called, resign, started
from tests.support.web import Socket, serving

REQUESTS = [one for one in get_args(protocol.Message) if issubclass(one, protocol.Request)]
# Values for the fields that are neither a choice nor an id.
SAMPLES = {
    "id": ["0"],
    "version": [0],
    "name": [*commands.NAMED, "play", "stock"],
    "move": ["d"],
    "variant": ["", "klondike"],
    "changes": [{"light": True}],
}
# What concerns no server. It may succeed, but must change and show nothing of one.
OWN_AFFAIRS = {
    "guest": {"settings"},
    "member": {
        "settings",
        "record",
        "invite new",
        "start solo",
        "start daily",
        "start computer",
        "start lesson",
        "start race",
        "tournament standings",  # leads to one's own start page
    },
}
IN_THEIR_OWN_SERVER = {"start call"}  # and a challenge to anyone, whose id is 0


def name_of(message):
    return " ".join(message[key] for key in ("type", "kind", "act") if key in message)


def messages_about(model, target):
    """Each that is well-formed. The target stands wherever an id can."""
    choices = {}
    for key, field in model.model_fields.items():
        if get_origin(field.annotation) is Literal and field.is_required():
            choices[key] = get_args(field.annotation)
        elif field.annotation is bool:
            choices[key] = [False, True]
        elif key in SAMPLES:
            choices[key] = SAMPLES[key]
        elif "[0-9]{1,19}" in repr(field):
            choices[key] = [str(target)]
        else:
            assert not field.is_required(), f"add {key} to SAMPLES"
    found = {}
    for values in product(*choices.values()):
        message = dict(zip(choices, values, strict=True))
        try:
            protocol.MESSAGE.validate_python(message)
        except ValidationError:
            found.setdefault(name_of(message), [])
        else:
            found.setdefault(name_of(message), []).append(message)
    assert all(found.values()), f"SAMPLES fit no message of some of {[*found]}"
    return [message for some in found.values() for message in some]


async def busy_server(club):
    """The ids of a running match, of all else that it has, and of Alice and her link."""
    alice, bob, carol = club.alice, club.bob, club.carol
    await stock_dailies(club.store, days=1)
    await club.both_move(await club.match())
    await bob.tap(await bob.slash("resign"), "Resign")
    boards = await started(await called(alice, bob, style="simultaneous"), alice, bob)
    await bob.tap(boards[1], "Draw")
    await resign(boards[0])
    running = await alice.slash("race", await club.channel_without(), style="simultaneous")
    await bob.tap(running, "Join")
    await started(running, alice, bob)
    match = await club.match(2, pace="relaxed")
    await carol.slash("challenge", pace="relaxed")
    await carol.slash("play", deal="1")
    await called(alice, bob, style="simultaneous")
    await carol.slash("tournament", await club.channel_without())
    host = await club.site.sit(Player(alice.id, "Alice"))
    await invite(host)
    await host.ws.close()
    rows = await all_rows(club.store)
    ids = [
        row.id for name in ("games", "contests", "tournaments", "invitations") for row in rows[name]
    ]
    return [*dict.fromkeys([match.game_id, *ids, alice.id])]


async def sit_as(club, who):
    if who == "guest":
        host = await club.site.sit(Player(77, "Hugo"))
        link = (await invite(host))["token"]
        await host.ws.close()
        return await seated(club.site, link)
    guild = club.guild if who == "leaver" else club.new_guild()
    person = club.join("Zed", guild)
    channel = club.channel if who == "leaver" else guild.create_text_channel("theirs")
    await club.env.settle()
    sign_in = SignIn(Player(person.id, "Zed"), guild.id, None, channel.id)
    if who == "leaver":
        guild.remove_member(person.actor)
        await club.wait(TO_ACT)
    return await Socket.connect(
        club.site.http, club.site.url, await begin_session(club.service, sign_in)
    )


async def all_about(club, ids):
    """The stored rows that name one of these, and the server's messages."""
    await club.run_jobs()
    rows = [(name, row) for name, found in (await all_rows(club.store)).items() for row in found]
    return [one for one in rows if ids & set(one[1])], [one.text for one in club.messages()]


async def send_everything(club, socket, targets, who):
    has_server, asked, wrong = who == "member of another server", set(), []
    own_affairs = OWN_AFFAIRS["guest" if who == "guest" else "member"]
    own_affairs = own_affairs | IN_THEIR_OWN_SERVER if has_server else own_affairs
    await socket.ws.send_json({"type": "lobby"})
    await socket.until("lobby")
    for model, target in product(REQUESTS, [0, *targets]):
        game = await club.store.game(target)
        for message in messages_about(model, target):
            name = name_of(message)
            is_own = name in own_affairs or (
                has_server and (name, target) == ("start challenge", 0)
            )
            # A deal takes long, so these are aimed at nothing, and then at one match.
            if (who, name) == ("guest", "forget") or (is_own and target not in (0, targets[0])):
                continue
            asked.add(name)
            club.service.throttle = Throttle()
            if game and "version" in message:
                message["version"] = game.version
            del message["id"]
            done = await socket.ask(**message)
            if done["outcome"] != ("ok" if is_own else "refused") and not (is_own and target):
                wrong.append((message, done["outcome"]))
    assert not wrong, f"{who}: {wrong}"
    assert own_affairs < asked


@pytest.mark.slow
async def test_every_message_is_refused(sqlite_url, workers):
    async with open_club(sqlite_url, workers) as club, serving(club.service) as club.site:
        targets = await busy_server(club)
        ours = {*targets, club.guild.id}
        for who in ("guest", "member of another server", "leaver"):
            socket = await sit_as(club, who)
            before = await all_about(club, ours)
            await send_everything(club, socket, targets, who)
            await socket.ws.close()
            assert await all_about(club, ours) == before, who
            seen = " ".join(socket.raw)
            assert not [one for one in ("Alice", "Bob", "Carol", *map(str, ours)) if one in seen]
