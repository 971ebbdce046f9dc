"""Whether a disk has room."""

import errno
import os
import tempfile
from pathlib import Path

_NEEDED = 4 * 2**20  # what SQLite's journal grows to between two checkpoints
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def lack_of_room(folder: Path) -> str | None:
    """Words for the host, or None. It writes, as the count of free bytes knows of no quota."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_NEEDED))  # which no file system can compress
            trial.flush()
            os.fsync(trial.fileno())
    except OSError as error:
        if error.errno in _FULL:
            return f"the disk is full, with under 4 MB left in {folder} ({error.strerror})"
    return None
