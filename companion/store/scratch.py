"""Folders for unfinished copies of the user's games, which are deleted however the program ends."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".companion-unfinished-"
_FORGOTTEN_S = 24 * 3600
# Its input ends when this program does, even by kill -9.
_SWEEPER = "import os, shutil, sys; shutil.rmtree(os.fsdecode(sys.stdin.buffer.read()), ignore_errors=True)"


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """In the system's temporary folder by default. Only its owner can read it."""
    within = (within or Path(tempfile.gettempdir())).absolute()
    for earlier in within.glob(f"{_PREFIX}*"):  # after a power cut
        with suppress(OSError):
            if time.time() - earlier.stat().st_mtime > _FORGOTTEN_S:
                shutil.rmtree(earlier)
    command = [sys.executable, "-ISc", _SWEEPER]
    flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # like the new session, it keeps Ctrl+C out
    with (
        subprocess.Popen(command, 0, stdin=subprocess.PIPE, start_new_session=True, creationflags=flags) as sweeper,
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=within) as folder,
    ):
        assert sweeper.stdin
        sweeper.stdin.write(os.fsencode(folder))
        yield Path(folder)
