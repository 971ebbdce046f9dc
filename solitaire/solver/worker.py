"""What runs in a worker process, and the form in which jobs and answers travel."""

import contextlib
import gc
import multiprocessing
import os
import pickle
import signal
import socket
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

from bot.host.memory import give_back_freed_memory

LENGTH = struct.Struct("I")


def wrap(content: object) -> bytes:
    data = pickle.dumps(content)
    return LENGTH.pack(len(data)) + data


def serve(line: socket.socket, memory_mb: int, urgent: bool) -> None:
    """Answers each (function, arguments) with (result, error), until the line is closed."""
    _prepare(memory_mb, urgent)
    line.setblocking(True)
    with contextlib.suppress(EOFError, OSError), line.makefile("rb") as jobs:
        while head := jobs.read(LENGTH.size):
            line.sendall(wrap(_outcome(*pickle.loads(jobs.read(*LENGTH.unpack(head))))))


def _outcome(function: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*args), None
    except MemoryError:
        pass  # the traceback would keep all that memory
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error
    return None, MemoryError()


def _prepare(memory_mb: int, urgent: bool) -> None:
    # Ctrl+C reaches every process of the terminal, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_back_freed_memory()
    gc.set_threshold(20_000)  # jobs make tuples by the thousand, and hardly any cycles
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError):
            os.nice(0 if urgent else 10)
        # macOS refuses this limit, and so does a system that has set a lower one.
        with contextlib.suppress(OSError, ValueError):
            _, hard = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (memory_mb << 20, hard))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
