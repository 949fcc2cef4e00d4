"""A recorded video given on the page: received in slices, refereed in the background, and then deleted."""

import logging
import secrets
import shutil
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

import cv2

from calibration import profiles
from companion.errors import CompanionError, Refusal
from companion.live.calibrating import profile_folder
from companion.live.recordings import referee_video
from companion.live.session import Session
from companion.store import Json
from companion.table import Tables
from companion.table.cube import CubeGame
from vision.errors import VisionError
from vision.videos import Video

MAX_VIDEO_BYTES = 8 * 2**30  # about twenty minutes of 4K from a phone


@dataclass(frozen=True)
class _Upload:
    token: str
    name: str  # as the user knows the file; only for messages
    size: int
    path: Path

    def explain(self, error: Exception) -> str:
        return str(error).replace(str(self.path), self.name)

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


class _Stopped(Exception):
    pass


class Uploads:
    """One video at a time. Its game's `live` has the phase "video" and a `progress` from 0 to 1."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._lock = threading.Lock()
        self._arriving: _Upload | None = None
        self._worker: threading.Thread | None = None
        self._closing = False

    def begin(self, name: str, size: int) -> str:
        """Drops any upload that was left unfinished, and returns the new one's token."""
        if not 0 <= size <= MAX_VIDEO_BYTES:
            raise Refusal("too-large", f"{name} is larger than the {MAX_VIDEO_BYTES // 2**30} GiB allowed.")
        with self._lock:
            if self._worker and self._worker.is_alive():
                raise Refusal("busy", "Another video is being refereed; try again when it is done.")
            if self._arriving:
                self._arriving.discard()
            if size > shutil.disk_usage(tempfile.gettempdir()).free:
                raise Refusal("too-large", f"The disk has no room for a copy of {name}.")
            path = Path(tempfile.mkdtemp(prefix="companion-")) / "video"
            path.touch()
            self._arriving = _Upload(secrets.token_hex(8), name, size, path)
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
                raise Refusal("too-large", f"{upload.name} cannot be copied ({error.strerror}).") from error

    def referee(self, token: str, setup: Json) -> CubeGame:
        """Returns the new game at once. Its log grows as the video is read."""
        with self._lock:
            upload, self._arriving = self._upload(token), None
            try:
                video, session = self._prepare(upload, setup)
            except (CompanionError, VisionError) as error:
                upload.discard()
                raise Refusal(getattr(error, "code", "vision"), upload.explain(error)) from error
            self._tables.show_live(session.game.id, {"phase": "video", "progress": 0})
            self._worker = threading.Thread(target=self._work, args=(upload, video, session), daemon=True)
            self._worker.start()
            return session.game

    def close(self) -> None:
        self._closing = True
        if self._worker:
            self._worker.join()
        if self._arriving:
            self._arriving.discard()

    def _upload(self, token: str) -> _Upload:
        if not self._arriving or self._arriving.token != token:
            raise Refusal("not-found", "That upload has been replaced by another; send the file again.")
        return self._arriving

    def _prepare(self, upload: _Upload, request: Json) -> tuple[Video, Session]:
        if upload.path.stat().st_size != upload.size:
            raise Refusal("bad-request", f"Only a part of {upload.name} has arrived; send the file again.")
        video, profile = Video(upload.path), request.get("profile")
        calibration = profiles.load(profile_folder(self._tables), str(profile)) if profile else None
        game = self._tables.create("cube", request | {"mode": "video"})
        return video, Session(self._tables, game.id, calibration)

    def _work(self, upload: _Upload, video: Video, session: Session) -> None:
        game_id = session.game.id

        def report(seconds: float) -> None:
            if self._closing:
                raise _Stopped
            live = {"phase": "video", "progress": round(min(seconds / video.seconds, 1), 2) if video.seconds else None}
            if live != self._tables.live(game_id):
                self._tables.show_live(game_id, live)

        cv2.setNumThreads(1)
        problem = None
        try:
            for _ in referee_video(video, session, report):
                pass
        except (CompanionError, VisionError) as error:
            problem = upload.explain(error)
        except _Stopped:
            pass
        except Exception:
            logging.getLogger(__name__).exception("Refereeing %s failed.", upload.name)
            problem = f"{upload.name} could not be refereed; the terminal has the details."
        upload.discard()
        self._tables.show_live(game_id, {"phase": "away", "text": problem} if problem else None)
