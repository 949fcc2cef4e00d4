"""A recorded video given on the page: received in slices, refereed in the background, and then deleted."""

import logging
import secrets
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from calibration import profiles
from companion.errors import CompanionError, Refusal
from companion.live.calibrating import profile_folder
from companion.live.recorder import Recorders
from companion.live.recordings import referee_video, what_is_missing
from companion.live.session import Session
from companion.live.status import away
from companion.store import Json
from companion.table import Tables
from companion.table.cube import CubeGame
from companion.table.entries import Remark
from vision.errors import VisionError
from vision.videos import Video

MAX_VIDEO_BYTES = 8 * 2**30  # about twenty minutes of 4K from a phone
ABANDONED_S = 60.0  # without a slice, after which an upload is deleted
_CUT_SHORT = "The companion was stopped before the video's end, so the game is cut short. Referee the video again."


@dataclass(frozen=True)
class _Upload:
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


class _Stopped(Exception):
    pass


class Uploads:
    """One video at a time. Its game's `live` has the phase "video" and a `progress` from 0 to 1.

    Each has a folder in the data folder, which holds its copy and, once it is being refereed, its game's number.
    """

    def __init__(self, tables: Tables, recorders: Recorders) -> None:
        self._tables, self._recorders, self._folder = tables, recorders, tables.store.folder / "videos"
        self._lock = threading.Lock()
        self._arriving: _Upload | None = None
        self._expiry: threading.Timer | None = None
        self._worker: threading.Thread | None = None
        self._game_id: int | None = None
        self._stopping = False

    def game_in_hand(self) -> int | None:
        """The game whose video is being refereed."""
        return self._game_id

    def clear_up(self) -> None:
        """After a server that was killed: deletes its copies, and says in the log which game it left half done."""
        for number in self._folder.glob("*/game"):
            with suppress(OSError, ValueError):
                self._end(int(number.read_text()), _CUT_SHORT)
        shutil.rmtree(self._folder, ignore_errors=True)

    def begin(self, name: str, size: int) -> str:
        """Drops any upload that was left unfinished, and returns the new one's token."""
        if not 0 <= size <= MAX_VIDEO_BYTES:
            raise Refusal("too-large", f"{name} is larger than the {MAX_VIDEO_BYTES // 2**30} GiB allowed.")
        with self._lock:
            if self._game_id is not None:
                raise Refusal("busy", "Another video is being refereed; try again when it is done.")
            self._drop_arriving()
            if size > shutil.disk_usage(self._folder.parent).free:
                raise Refusal("too-large", f"The disk has no room for a copy of {name}.")
            path = self._folder / secrets.token_hex(8) / "video"
            path.parent.mkdir(parents=True)
            path.touch()
            self._arriving = _Upload(name, size, path)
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

    def referee(self, token: str, setup: Json) -> CubeGame:
        """Returns the new game at once. Its log grows as the video is read."""
        with self._lock:
            upload, self._arriving = self._upload(token), None
            try:
                video, session = self._prepare(upload, setup)
            except (CompanionError, VisionError) as error:
                upload.discard()
                raise Refusal(getattr(error, "code", "vision"), upload.explain(error)) from error
            self._game_id, self._stopping = session.game.id, False
            self._tables.show_live(session.game.id, {"phase": "video", "progress": 0})
            self._worker = threading.Thread(target=self._work, args=(upload, video, session), daemon=True)
            self._worker.start()
            return session.game

    def stop(self, game_id: int | None) -> None:
        """Stops refereeing that game's video, at its next frame."""
        self._stopping |= game_id == self._game_id

    def close(self) -> None:
        self._stopping = True
        if self._worker:
            self._worker.join()
        with self._lock:
            self._drop_arriving()

    def _expect_more(self, upload: _Upload) -> None:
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

    def _upload(self, token: str) -> _Upload:
        if not self._arriving or self._arriving.token != token:
            raise Refusal("not-found", "That upload has stalled, or been replaced by another; send the file again.")
        return self._arriving

    def _prepare(self, upload: _Upload, request: Json) -> tuple[Video, Session]:
        if upload.path.stat().st_size != upload.size:
            raise Refusal("bad-request", f"Only a part of {upload.name} has arrived; send the file again.")
        video, profile = Video(upload.path), request.get("profile")
        calibration = profiles.load(profile_folder(self._tables), str(profile)) if profile else None
        game = self._tables.create("cube", request | {"mode": "video"})
        with suppress(OSError):  # it is needed only if the server is killed
            upload.path.with_name("game").write_text(str(game.id))
        return video, Session(self._tables, game.id, calibration, recorder=self._recorders.open(game.id, calibration))

    def _work(self, upload: _Upload, video: Video, session: Session) -> None:
        game_id = session.game.id

        def report(seconds: float) -> None:
            if self._stopping:
                raise _Stopped
            live = {"phase": "video", "progress": round(min(seconds / video.seconds, 1), 2) if video.seconds else None}
            if live != self._tables.live(game_id):
                self._tables.show_live(game_id, live)

        try:
            for _ in referee_video(video, session, report):
                pass
            problem = what_is_missing(session)
        except (CompanionError, VisionError) as error:
            problem = upload.explain(error)
        except _Stopped:
            problem = _CUT_SHORT
        except Exception:
            logging.getLogger(__name__).exception("Refereeing %s failed.", upload.name)
            problem = f"{upload.name} could not be refereed; the terminal has the details."
        upload.discard()
        self._game_id = None
        self._end(game_id, problem)

    def _end(self, game_id: int, problem: str | None) -> None:
        with suppress(CompanionError):  # the game has been deleted, or the problem is a full disk
            if not self._tables.game(game_id).state.start:
                self._tables.delete(game_id, problem)
                return
            self._tables.show_live(game_id, away(problem) if problem else None)
            if problem:
                self._tables.note(game_id, Remark(problem, "video"))
