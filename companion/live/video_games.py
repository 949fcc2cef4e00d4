"""Refereeing an uploaded video in the background, and then deleting it."""

import logging
import shutil
import threading
from contextlib import suppress

from calibration import profiles
from companion.errors import CompanionError, Refusal
from companion.live.calibrating import profile_folder
from companion.live.recorder import Recorders
from companion.live.recordings import referee_video, what_is_missing
from companion.live.session import Session
from companion.live.status import away
from companion.live.uploads import Upload, Uploads
from companion.store import Json
from companion.table import Tables
from companion.table.cube import CubeGame
from companion.table.entries import Remark
from vision.errors import VisionError
from vision.videos import Video

_CUT_SHORT = "The companion was stopped before the video's end, so the game is cut short. Referee the video again."


class _Stopped(Exception):
    pass


class VideoGames:
    """One video at a time. Its game's `live` has the phase "video" and a `progress` from 0 to 1."""

    def __init__(self, tables: Tables, uploads: Uploads, recorders: Recorders) -> None:
        self._tables, self._uploads, self._recorders = tables, uploads, recorders
        self._lock = threading.Lock()
        self._worker: threading.Thread | None = None
        self._game_id: int | None = None
        self._stopping = False

    def game_in_hand(self) -> int | None:
        """The game whose video is being refereed."""
        return self._game_id

    def require_free(self) -> None:
        if self._game_id is not None:
            raise Refusal("busy", "Another video is being refereed; try again when it is done.")

    def clear_up(self) -> None:
        """After a server that was killed: deletes its copies, and says in the log which game it left half done."""
        for number in self._uploads.folder.glob("*/game"):
            with suppress(OSError, ValueError):
                self._end(int(number.read_text()), _CUT_SHORT)
        shutil.rmtree(self._uploads.folder, ignore_errors=True)

    def referee(self, token: str, setup: Json) -> CubeGame:
        """Returns the new game at once. Its log grows as the video is read."""
        with self._lock:
            self.require_free()
            upload = self._uploads.take(token)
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

    def _prepare(self, upload: Upload, request: Json) -> tuple[Video, Session]:
        video, profile = Video(upload.path), request.get("profile")
        calibration = profiles.load(profile_folder(self._tables), str(profile)) if profile else None
        game = self._tables.create("cube", request | {"mode": "video"})
        with suppress(OSError):  # it is needed only if the server is killed
            upload.path.with_name("game").write_text(str(game.id))
        return video, Session(self._tables, game.id, calibration, recorder=self._recorders.open(game.id, calibration))

    def _work(self, upload: Upload, video: Video, session: Session) -> None:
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
