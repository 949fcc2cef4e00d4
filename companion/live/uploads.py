"""Receiving a recorded video from the page, in slices."""

import secrets
import shutil
import threading
from dataclasses import dataclass
from pathlib import Path

from companion.errors import Refusal

MAX_VIDEO_BYTES = 8 * 2**30  # about twenty minutes of 4K from a phone
ABANDONED_S = 60.0  # without a slice, after which an upload is deleted


@dataclass(frozen=True)
class Upload:
    name: str  # as the user knows the file; only for messages
    size: int
    path: Path

    @property
    def token(self) -> str:
        return self.path.parent.name

    def explain(self, error: Exception) -> str:
        return str(error).replace(str(self.path), self.name)

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


class Uploads:
    """One arrives at a time. Each has a folder of its own."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "videos"
        self._lock = threading.Lock()
        self._arriving: Upload | None = None
        self._expiry: threading.Timer | None = None

    def begin(self, name: str, size: int) -> str:
        """Drops any upload that was left unfinished, and returns the new one's token."""
        if not 0 <= size <= MAX_VIDEO_BYTES:
            raise Refusal("too-large", f"{name} is larger than the {MAX_VIDEO_BYTES // 2**30} GiB allowed.")
        with self._lock:
            self._drop_arriving()
            if size > shutil.disk_usage(self.folder.parent).free:
                raise Refusal("too-large", f"The disk has no room for a copy of {name}.")
            path = self.folder / secrets.token_hex(8) / "video"
            path.parent.mkdir(parents=True)
            path.touch()
            self._arriving = Upload(name, size, path)
            self._expect_more(self._arriving)
            return self._arriving.token

    def add(self, token: str, offset: int, data: bytes) -> None:
        with self._lock:
            upload = self._upload(token)
            if offset != upload.path.stat().st_size or offset + len(data) > upload.size:
                raise Refusal("bad-request", f"A piece of {upload.name} came out of order; send the file again.")
            try:
                with upload.path.open("ab") as file:
                    file.write(data)
            except OSError as error:
                self._drop_arriving()
                raise Refusal("too-large", f"{upload.name} cannot be copied ({error.strerror}).") from error
            self._expect_more(upload)

    def take(self, token: str) -> Upload:
        """The whole file, which the caller is to discard."""
        with self._lock:
            upload, self._arriving = self._upload(token), None
        if upload.path.stat().st_size != upload.size:
            upload.discard()
            raise Refusal("bad-request", f"Only a part of {upload.name} has arrived; send the file again.")
        return upload

    def close(self) -> None:
        with self._lock:
            self._drop_arriving()

    def _expect_more(self, upload: Upload) -> None:
        def expire() -> None:
            with self._lock:
                if self._arriving is upload:
                    self._drop_arriving()

        if self._expiry:
            self._expiry.cancel()
        self._expiry = threading.Timer(ABANDONED_S, expire)
        self._expiry.daemon = True
        self._expiry.start()

    def _drop_arriving(self) -> None:
        if self._arriving:
            self._arriving.discard()
        self._arriving = None

    def _upload(self, token: str) -> Upload:
        if not self._arriving or self._arriving.token != token:
            raise Refusal("not-found", "That upload has stalled, or been replaced by another; send the file again.")
        return self._arriving
