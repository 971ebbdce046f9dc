"""`check --channel`: each kind of request that needs no player, tried in one channel."""

from collections.abc import Coroutine
from typing import Any, TypeVar

import discord

from bot.chat.api import channels, errors
from bot.chat.api.patience import in_time
from bot.chat.pages.page import Button, Page
from bot.host.errors import TOKEN_REJECTED, CommandError, SettingsError
from bot.host.network import why_unreachable
from render.art.theme import Theme
from render.pictures.rules import draw_guide
from render.text.language import _
from render.text.markup import mention
from solitaire.rules.variants import MATCH
from solitaire.service.addresses import NO_SERVER, Address

T = TypeVar("T")

_CURES = {
    errors.UNKNOWN_CHANNEL: "No channel has that id. Turn on Developer Mode in Discord's "
    "settings, and choose Copy Channel ID in the channel's menu.",
    errors.NO_ACCESS: "Invite the bot with the first link above, and give it View Channel there.",
    errors.THREAD_LOCKED: "Unlock the thread, or try a channel.",
    errors.UPLOADS_LIMITED: "Discord has limited uploads in this server. Boards are text there "
    "until it lifts that.",
}


async def try_channel(token: str, channel_id: int) -> None:
    """It does not connect to the gateway, so it spends no login and the bot may be running."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await in_time(client.login(token))
        except discord.LoginFailure:
            raise SettingsError(TOKEN_REJECTED) from None
        except errors.DISCORD_ERRORS as error:
            raise CommandError(why_unreachable(error)) from None
        report("ok", f"Log in as {client.user}")
        trial = _Trial(client)
        try:
            await trial.run(channel_id)
        finally:
            await trial.clean_up()
    if trial.failures:
        raise CommandError(f"{trial.failures} of the requests failed. Each line has its cure")


class _Trial:
    def __init__(self, client: discord.Client) -> None:
        self._client, self.failures = client, 0
        self._posted: list[Address] = []
        self._thread: discord.Thread | None = None

    async def run(self, channel_id: int) -> None:
        client, what = self._client, "See the channel"
        channel = await self._try(what, "View Channel", in_time(client.fetch_channel(channel_id)))
        if channel is None:
            return
        if not isinstance(channel, discord.abc.Messageable):
            self._fail("Post there", "It holds no messages itself. Give the id of a text channel.")
            return
        near = Address(NO_SERVER, channel_id)
        send = (
            "Send Messages in Threads" if isinstance(channel, discord.Thread) else "Send Messages"
        )
        attach = f"{send} and Attach Files"

        if picture := await self._post("Post a picture", attach, near, _picture(Theme())):
            another = _picture(Theme(light=True))
            await self._try("Edit it to another", attach, channels.edit(client, picture, another))
        else:
            report("skipped", "Edit it to another: there is no picture.")

        if not (call := await self._post("Mention someone", send, near, self._call())):
            report("skipped", "Edit that, read it and start a thread: there is no message.")
            return
        as_board = channels.edit(client, call, _picture(Theme()))
        await self._try("Edit that to a picture, as when a match begins", attach, as_board)
        await self._try("Read the channel's history", "Read Message History", self._find(call))
        if isinstance(channel, discord.TextChannel):
            await self._try_thread(channel, call)
        else:
            report("skipped", "Start a thread: only a server's text channels have threads.")

    async def clean_up(self) -> None:
        if self._posted:
            await self._try("Delete the messages", "View Channel", self._delete_messages())
        if self._thread:
            await self._try("Close the thread", "Manage Threads", self._close(self._thread))

    async def _try_thread(self, channel: discord.TextChannel, start: Address) -> None:
        needs = "Create Public Threads and Read Message History"
        # `channels.start_thread` needs the server, which only the gateway would have sent.
        message = channel.get_partial_message(start.message_id or 0)
        request = in_time(message.create_thread(name=_("A test")))
        if thread := await self._try("Start a thread", needs, request):
            self._thread = thread
            inside, page = Address(NO_SERVER, thread.id), Page(content=_heading())
            await self._post("Post in the thread", "Send Messages in Threads", inside, page)

    def _call(self) -> Page:
        """Shaped like a challenge. It mentions the bot itself, so that nobody is disturbed."""
        assert self._client.user is not None
        own_id = self._client.user.id
        page = Page(content=f"{mention(own_id)} {_heading()}", pings=[own_id])
        return page.buttons([Button(_("Accept"), "trial", enabled=False)])

    async def _find(self, address: Address) -> None:
        # Without the permission, Discord answers with an empty list.
        if not await channels.latest(self._client, address, 1):
            raise PermissionError

    async def _delete_messages(self) -> None:
        for address in reversed(self._posted):
            await channels.delete(self._client, address)

    async def _close(self, thread: discord.Thread) -> None:
        try:
            await in_time(thread.delete())
        except discord.Forbidden:
            await in_time(thread.edit(archived=True))
            report("note", "The empty thread is archived: deleting it takes Manage Threads.")

    async def _post(self, what: str, needs: str, near: Address, page: Page) -> Address | None:
        if address := await self._try(what, needs, channels.post(self._client, near, page)):
            self._posted.append(address)
        return address

    async def _try(self, what: str, needs: str, request: Coroutine[Any, Any, T]) -> T | None:
        try:
            result = await request
        except errors.DISCORD_ERRORS as error:
            self._fail(what, _cure(error, needs))
            return None
        report("ok", what)
        return result

    def _fail(self, what: str, cure: str) -> None:
        self.failures += 1
        report("FAILED", f"{what}: {cure}")


def _cure(error: BaseException, needs: str) -> str:
    code = errors.code_of(error)
    if code in _CURES:
        return _CURES[code]
    if code == errors.MISSING_PERMISSIONS or isinstance(error, PermissionError):
        return f"Give the bot {needs} there."
    said = " ".join(str(error).split())
    if errors.is_passing(error):
        return f"Discord is busy or out of reach ({said}). Try again in a few minutes."
    return f"Discord refused it ({said}). Report this line as a bug."


def _heading() -> str:
    return _("This is a test by the bot's host. It will be gone in a moment.")


def _picture(theme: Theme) -> Page:
    return Page().text(_heading()).picture("test.png", draw_guide(MATCH, theme), _("A test"))


def report(verdict: str, line: str) -> None:
    print(f"{verdict:<8}{line}", flush=True)
