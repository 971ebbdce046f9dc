import asyncio
import signal

import pytest
import pytest_asyncio

from tests.loopback.floor_bot import PICTURE
from tests.loopback.interactions import NoAnswer
from tests.loopback.launch import NotLoopback, refuse_outside
from tests.loopback.process import FLOOR_BOT, BotProcess
from tests.loopback.server import LoopbackDiscord

pytestmark = pytest.mark.asyncio(loop_scope="module")
PATIENT = 30  # seconds for an answer, so that a busy machine fails no test


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    async with (
        LoopbackDiscord() as discord,
        BotProcess(discord, folder, target="tests.loopback.probe_bot:main"),
    ):
        yield discord


@pytest.fixture
def discord(running):
    running.answer_window = PATIENT
    running.clear_faults()
    running.requests.clear()
    running.violations.clear()
    yield running
    assert running.violations == []


@pytest.fixture
def ann(discord):
    return discord.user("Ann")


@pytest_asyncio.fixture(loop_scope="module")
async def board(discord, ann):
    return (await discord.slash(ann, discord.channel(), "play", game="double")).message


async def attempt(discord, action, channel, message=None):
    ids = {"channel": str(channel.id), "message": str(message.id if message else 0)}
    sent = discord.slash(discord.user(), discord.channel(), "attempt", action=action, **ids)
    return (await sent.finished()).reply.text


async def refused_with(discord, code):
    return await discord.until(lambda: [one for one in discord.requests if one.code == code])


async def test_a_command_makes_a_message_and_a_click_updates_it(discord, ann, board):
    assert "play" in [command["name"] for command in discord.commands]
    assert (len(board.buttons), board.ephemeral) == (12, False)
    click = await discord.click(ann, board, board.button("Draw"))
    assert (click.answer_type, click.message, board.edits) == (7, board, 1)
    assert click.latency > 0
    assert board.text.startswith("1 moves")
    assert [file.data for file in board.attachments] == [PICTURE]


async def test_a_stale_snapshot_can_be_clicked(discord, ann, board):
    stale = board.snapshot()
    for message in (board, board, stale):
        await discord.click(ann, message, message.button("Draw"))
    assert (stale.text[0], board.text[0], board.edits) == ("0", "1", 3)


async def test_a_private_message_is_out_of_reach_of_the_channel_routes(discord, ann):
    private = (await discord.slash(ann, discord.dm(ann), "play", private=True)).message
    assert private.ephemeral
    assert await attempt(discord, "edit", private.channel, private) == "404 10008"


async def test_of_two_answers_to_one_interaction_the_second_is_refused(discord, ann, board):
    await discord.click(ann, board, board.button("Draw")).deliver()
    await refused_with(discord, 40060)
    assert board.edits == 1


async def test_a_late_answer_is_refused(discord, ann, board):
    discord.answer_window = 0.05
    discord.delay("callback", 0.1)
    with pytest.raises(NoAnswer):
        await discord.click(ann, board, board.button("Draw"))
    await refused_with(discord, 10062)
    assert board.edits == 0


async def test_a_delayed_answer_is_overtaken(discord, ann, board):
    delay = discord.delay("callback", 1)
    first = discord.click(ann, board, board.button("Draw"))
    await discord.until(lambda: delay.hits)
    await discord.click(ann, board, board.button("Draw"))
    assert first.answer_type is None
    assert (await first).answer_type == 7


async def test_webhook_messages_and_a_broken_limit_are_recorded(discord, ann):
    channel = discord.channel(name="den")
    await discord.slash(ann, channel, "chatter", opponent=discord.user("Bob"), place=channel)
    await discord.until(lambda: len(channel.history) == 3)
    first, second, third = channel.history
    assert (first.text, second.deleted, third.ephemeral) == ("Bob in den", True, True)
    assert "content has 2001" in discord.violations.pop()


async def test_autocomplete_modal_and_select(discord, ann):
    channel = discord.channel()
    choices = (await discord.autocomplete(ann, channel, "ask", about="w3")).answer["choices"]
    assert choices == [{"name": "W3", "value": "w3"}]
    reply = (await discord.submit_modal(await discord.slash(ann, channel, "ask"), "51 d")).message
    assert reply.text == "51 d"
    # The bot listens to the select only once it has heard that its message was sent.
    await discord.slash(ann, channel, "play")
    picked = await discord.select(ann, reply, "pick", "one").finished()
    assert (picked.answer_type, reply.text) == (6, "one")


async def test_the_channel_routes(discord):
    channel = discord.channel()
    assert await attempt(discord, "send", channel) == "done"
    (message,) = channel.messages
    for action in ("edit", "thread", "fetch", "dm", "delete"):
        assert await attempt(discord, action, channel, message) == "done"
    assert (message.text[0], message.deleted) == ("7", True)
    assert discord.channels[message.id].parent is channel


@pytest.mark.parametrize(
    ("change", "action", "outcome"),
    [
        (lambda d, m: d.delete_message(m), "edit", "404 10008"),
        (lambda d, m: d.delete_channel(m.channel.parent), "send", "404 10003"),
        (lambda d, m: d.archive(m.channel), "edit", "400 50083"),
        (lambda d, m: d.archive(m.channel), "send", "done"),
        (lambda d, m: d.archive(m.channel, locked=True), "send", "403 160005"),
        (lambda d, m: d.set_permissions(m.channel.parent, attach_files=False), "send", "403 50013"),
        (lambda d, m: d.set_permissions(m.channel, view_channel=False), "edit", "403 50001"),
        (lambda d, m: d.remove_bot(m.channel.guild), "send", "403 50001"),
        (lambda d, m: d.fail("send", 50013), "send", "403 50013"),
        (lambda d, m: d.fail("send", 401), "send", "401 0"),
        (lambda d, m: d.fail("edit", 429, times=2), "edit", "done"),
        (lambda d, m: d.fail("edit", 30046, times=None), "edit", "429 30046"),
    ],
)
async def test_what_the_bot_sees_of_a_fault(discord, ann, change, action, outcome):
    message = (await discord.slash(ann, discord.thread(discord.channel()), "play")).message
    change(discord, message)
    assert await attempt(discord, action, message.channel, message) == outcome


async def test_a_fault_lasts_until_cleared_and_may_take_effect_anyway(discord):
    channel = discord.channel()
    fault = discord.fail("send", 503, times=None, applied=True)
    assert [await attempt(discord, "send", channel) for _ in range(2)] == ["503 0"] * 2
    fault.clear()
    assert await attempt(discord, "send", channel) == "done"
    assert len(channel.messages) == 3


async def test_an_expired_token_is_refused(discord, ann):
    channel = discord.channel()
    discord.slash(ann, channel, "chatter", opponent=ann, place=channel).expired = True
    assert [one.route for one in await refused_with(discord, 50027)] == ["webhook_edit"]


async def test_a_resumed_session_gets_the_events_that_it_missed(discord, ann, board):
    logins, resumes = discord.gateway.identifies, discord.gateway.resumes
    dropping = asyncio.create_task(discord.drop_gateway())
    await asyncio.sleep(0)
    assert not discord.gateway.connected
    await asyncio.gather(discord.click(ann, board, board.button("Draw")), dropping)
    assert (discord.gateway.identifies, discord.gateway.resumes) == (logins, resumes + 1)


async def test_a_lost_session_needs_a_new_login(discord, ann, board):
    logins = discord.gateway.identifies
    await discord.drop_gateway(resumable=False)
    await discord.until(lambda: discord.gateway.connected)
    await discord.click(ann, board, board.button("Draw"))
    assert discord.gateway.identifies == logins + 1


async def test_a_worker_process_does_not_import_discord(discord, ann):
    assert (await discord.slash(ann, discord.channel(), "worker").finished()).reply.text == "False"


async def test_each_process_serves_its_own_shard_and_can_be_killed_and_restarted(tmp_path):
    # The floor bot opens no database, but settings with a share of the shards must name one.
    env = {"SHARD_COUNT": 2, "DATABASE_URL": "postgresql://127.0.0.1/unused"}
    async with (
        LoopbackDiscord(shards=2, log_size=0, answer_window=PATIENT) as discord,
        BotProcess(discord, tmp_path, env | {"SHARD_IDS": 0}, target=FLOOR_BOT) as even,
        BotProcess(discord, tmp_path, env | {"SHARD_IDS": 1}, target=FLOOR_BOT) as odd,
    ):
        ann = discord.user()
        for shard, bot in enumerate((even, odd)):
            channel = discord.channel(discord.guild(shard=shard))
            board = (await discord.slash(ann, channel, "play")).message
            assert board.text == f"0 moves, process {bot.pid}"
        assert await odd.kill() != 0
        await discord.until(lambda: discord.gateway.connected == {0})
        await odd.start()
        await discord.click(ann, board, board.button("Draw"))
        assert board.text == f"1 moves, process {odd.pid}"
        assert abs(await even.terminate()) in (signal.SIGTERM, 1)
        assert (len(discord.requests), discord.counts["callback", 200]) == (0, 3)


@pytest.mark.parametrize(("gateway_only", "sign"), [(False, "LoginFailure"), (True, "4004")])
async def test_a_rejected_token_ends_the_bot(tmp_path, gateway_only, sign):
    async with LoopbackDiscord() as discord:
        discord.reject_token(gateway_only=gateway_only)
        with pytest.raises(AssertionError, match=f"(?s)exit code 1.*{sign}"):
            async with BotProcess(discord, tmp_path, target=FLOOR_BOT):
                pass


async def test_the_guard_allows_only_loopback():
    for host in ("127.0.0.1", "::1", "localhost", b"localhost", None):
        refuse_outside("socket.getaddrinfo", (host, 80, 0, 0, 0))
    refuse_outside("socket.connect", (None, "a/unix/socket"))
    for event, args in [
        ("socket.getaddrinfo", ("example.invalid", 443, 0, 0, 0)),
        ("socket.gethostbyname", ("localhost.invalid",)),
        ("socket.connect", (None, ("192.0.2.1", 443))),
        ("socket.sendto", (None, ("2001:db8::1", 53, 0, 0))),
    ]:
        with pytest.raises(NotLoopback):
            refuse_outside(event, args)
