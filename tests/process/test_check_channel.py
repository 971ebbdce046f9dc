"""`check --channel`, against the loopback Discord."""

import pytest

from tests.loopback.process import BotProcess


@pytest.fixture
def check(discord, tmp_path):
    async def run(channel_id):
        process = BotProcess(discord, tmp_path, args=("check", "--channel", str(channel_id)))
        await process.start(wait=False)
        try:
            status = await process.wait()
        finally:
            await process.close()
        assert "Traceback" not in process.log and discord.token not in process.log
        assert not discord.gateway.identifies
        return status, process.log

    return run


def failed(log):
    return [line for line in log.splitlines() if line.startswith("FAILED")]


@pytest.mark.parametrize("manage_threads", [True, False])
async def test_each_request_is_tried_and_nothing_is_left(discord, check, manage_threads):
    channel = discord.channel()
    discord.set_permissions(channel, manage_threads=manage_threads)
    status, log = await check(channel.id)
    assert status == 0 and log.count("\nok ") == 11, log
    (thread,) = [one for one in discord.channels.values() if one.parent]
    assert channel.messages == thread.messages == []
    assert thread.deleted if manage_threads else thread.archived and "is archived" in log


@pytest.mark.parametrize(
    ("permission", "cure"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("attach_files", "Attach Files"),
        ("read_message_history", "Read Message History"),
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named(discord, check, permission, cure):
    channel = discord.channel()
    discord.set_permissions(channel, **{permission: False})
    status, log = await check(channel.id)
    assert status == 1 and failed(log) and all(cure in line for line in failed(log)), log
    assert channel.messages == []


async def test_other_refusals_get_their_cure(discord, check):
    assert "Copy Channel ID" in failed((await check(5))[1])[0]
    discord.fail("*", 400001, times=None, files_only=True)
    assert "limited uploads" in failed((await check(discord.channel().id))[1])[0]
    discord.reject_token()
    status, log = await check(5)
    assert status == 78 and "Discord rejected DISCORD_TOKEN" in log
