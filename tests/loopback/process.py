"""A bot as a child process, connected to a loopback Discord."""

import asyncio
import contextlib
import os
import sys
import tempfile
from pathlib import Path

import psutil

from bot.host.settings import Settings
from tests.loopback.launch import READY_LINE
from tests.support import luck

ROOT = Path(__file__).resolve().parents[2]
FLOOR_BOT = "tests.loopback.floor_bot:main"


class BotProcess:
    """`async with` starts it, waits until it is ready, and leaves no process behind.

    It runs in `folder`, which holds its log and by default its database. The developer's own
    settings are kept from it. After it has ended, `start` starts it again.
    """

    def __init__(self, discord, folder, env=None, *, target="bot.cli:main", args=("run",)):
        self.folder = Path(folder)
        self.env = {
            **{k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields},
            "PYTHONPATH": str(ROOT),
            "PYTHONIOENCODING": "utf-8",
            "PYTHONUNBUFFERED": "1",
            "SOLITAIRE_ENV_FILE": "",
            "DISCORD_TOKEN": discord.token,
            "DATABASE_URL": f"sqlite:///{(self.folder / 'solitaire.sqlite3').as_posix()}",
            **{name: str(value) for name, value in (env or {}).items()},
        }
        self._command = (sys.executable, "-m", "tests.loopback.launch", discord.url, target, *args)
        self._process = None
        self._log_path = None
        self._children = set()

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.close()
            raise

    async def __aexit__(self, *error):
        await self.close()

    @property
    def pid(self):
        return self._process.pid

    @property
    def exit_code(self):
        """None while it runs."""
        return self._process.returncode

    @property
    def log(self):
        """All that it has written since it was last started."""
        return self._log_path.read_text("utf-8", errors="replace")

    async def start(self, *, wait=True):
        assert not self._process or self.exit_code is not None, "the bot is already running"
        # A file, not a pipe: nobody has to drain it, and an orphaned worker can't hold it open.
        descriptor, name = tempfile.mkstemp(".log", "bot-", self.folder)
        self._log_path, env = Path(name), self.env | luck.for_a_child()
        with os.fdopen(descriptor, "wb") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command, cwd=self.folder, env=env, stdout=log, stderr=log
            )
        if wait:
            await self.logged(READY_LINE)
        return self

    async def logged(self, text, within=60):
        """Waits until the log holds this text."""
        for _ in range(int(within / 0.02)):
            ended = self.exit_code is not None
            if text in self.log:
                return
            if ended:
                break
            await asyncio.sleep(0.02)
        raise AssertionError(f"no {text!r} in the log (exit code {self.exit_code}):\n{self.log}")

    async def wait(self, within=60):
        """Waits for it to end, and returns its exit code."""
        return await asyncio.wait_for(self._process.wait(), within)

    async def terminate(self, within=60):
        """SIGTERM. Returns the exit code."""
        self.children()
        self._process.terminate()
        return await self.wait(within)

    async def kill(self):
        """`kill -9` for the main process alone, so a test can see what becomes of its workers."""
        self.children()
        self._process.kill()
        return await self.wait()

    def children(self):
        """The processes that it has started and that still run, as `psutil.Process`."""
        if self._process and self.exit_code is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                self._children.update(psutil.Process(self.pid).children(recursive=True))
        return [child for child in self._children if _is_alive(child)]

    def workers(self):
        """Oldest first: the one that draws, and then the one that searches."""
        found = []
        for child in self.children():
            with contextlib.suppress(psutil.Error):
                if "spawn_main" in " ".join(child.cmdline()):
                    found.append((child.create_time(), child.pid, child))
        return [child for *_, child in sorted(found)]

    async def close(self):
        if self._process and self.exit_code is None:
            with contextlib.suppress(ProcessLookupError):
                await self.kill()
        for child in self.children():
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
