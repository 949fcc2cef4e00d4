"""A report as a ZIP file, which any system opens. docs/camera.md describes the format."""

import io
import zipfile
import zlib
from dataclasses import dataclass, fields
from datetime import datetime
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np

from calibration import profiles
from companion.errors import CompanionError, Refusal
from companion.live.recorder import Recording, Sighting
from companion.store import Entry, Json
from companion.table.cube import CubeGame
from companion.table.exports import EXPORTS
from vision.readings import FaceReading

FORMAT = 5
FOLDER = "reports"  # within the data folder
_LARGEST_PART = 256 * 2**20  # bytes once unpacked; twenty minutes of readings take a fifth of that
_INDEX, _READINGS, _PROFILE = "report.json", "readings.npz", "profile.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, EOFError, LookupError, TypeError, ValueError)
_ABOUT = """\
This is a report from Tabletop Companion. Nothing has been sent to anyone.

pictures/      The last half minute in which the camera saw the cube, and that before the game was last lost,
               cut to the cube.
game.txt       The game so far, with the players' names.
report.json    The game's log, and the time of each frame.
readings.npz   The colours and markers that were measured in each frame. It holds numbers, not pictures.
profile.json   The saved calibration, if the game used one.

You may delete any picture before you send it. To referee the game again, run: companion referee THIS-FILE.zip
"""


class _Version(msgspec.Struct):
    format: int


class _Index(_Version):
    release: str
    setup: Json
    log: list[Entry]
    ruled: list[int]
    frames: list[tuple[float, int, int]]  # seconds, revision and number of faces
    starts: tuple[int, ...] = ()  # the frames, from 0, at which the camera was turned on


@dataclass(frozen=True)
class Saved:
    path: Path
    pictures: list[str]  # their names in the file, in order


@dataclass(frozen=True)
class Contents:
    setup: Json
    log: list[Entry]
    recording: Recording  # without its pictures, which are for people


def save_report(folder: Path, game: CubeGame, recording: Recording) -> Saved:
    sightings = recording.sightings
    start = sightings[0].seconds
    frames = [(sighting.seconds, sighting.revision, len(sighting.faces)) for sighting in sightings]
    starts = tuple(number for number, sighting in enumerate(sightings) if sighting.is_first)
    release = version("tabletop-companion")
    index = _Index(FORMAT, release, game.setup, [*game.entries], sorted(recording.ruled), frames, starts)
    pictures = {
        f"pictures/{number:03}-{max(seconds - start, 0):07.2f}s.jpg": picture
        for number, (seconds, picture) in enumerate(recording.pictures, start=1)
    }
    parts = {
        "README.txt": _ABOUT.encode(),
        "game.txt": EXPORTS["record"].write(game).encode(),
        _INDEX: msgspec.json.encode(index),
        _READINGS: _columns([face for sighting in sightings for face in sighting.faces]),
        **({_PROFILE: profiles.encode(recording.calibration)} if recording.calibration else {}),
        **pictures,
    }
    path = folder / f"report-game-{game.id}-{datetime.now():%Y%m%d-%H%M%S}.zip"
    unfinished = path.with_suffix(".partial")
    try:
        folder.mkdir(exist_ok=True)
        with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in parts.items():
                archive.writestr(name, data)
        unfinished.replace(path)
    except OSError as error:
        unfinished.unlink(missing_ok=True)
        raise Refusal("not-saved", f"The report cannot be saved: {error.strerror}.") from error
    return Saved(path, list(pictures))


def read_picture(path: Path, name: str) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive:
            return _part(archive, f"pictures/{name}")
    except (OSError, *_DAMAGE):
        raise Refusal("not-found", "There is no such picture.") from None


def read_report(path: Path) -> Contents:
    """A report that was unpacked and packed again, to take a picture out, has its parts one folder down."""
    try:
        with zipfile.ZipFile(path) as archive:
            found = (name.removesuffix(_INDEX) for name in archive.namelist() if name.split("/")[-1] == _INDEX)
            if (top := next(found, None)) is None:
                raise CompanionError(f'{path} is neither a video nor a report saved by "It got this wrong".')
            text = _part(archive, top + _INDEX)
            if msgspec.json.decode(text, type=_Version).format > FORMAT:
                raise CompanionError(f"{path} was saved by a newer release; upgrade to replay it.")
            index, faces = msgspec.json.decode(text, type=_Index), _readings(_part(archive, top + _READINGS))
            profile = _part(archive, top + _PROFILE) if top + _PROFILE in archive.namelist() else None
        if not index.frames or sum(count for *_, count in index.frames) != len(faces):
            raise ValueError("The frames and the readings do not match.")
    except _DAMAGE as error:
        raise CompanionError(f"{path} is a damaged report.") from error
    unread = iter(faces)
    sightings = [
        Sighting(seconds, revision, list(islice(unread, count)), number in index.starts)
        for number, (seconds, revision, count) in enumerate(index.frames)
    ]
    calibration = profiles.decode(profile, f"The profile in {path}") if profile else None
    return Contents(index.setup, index.log, Recording(calibration, sightings, (), frozenset(index.ruled)))


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > _LARGEST_PART:
        raise ValueError(f"{name} is too large.")
    return archive.read(name)


def _columns(faces: list[FaceReading]) -> bytes:
    """One array for each field of a reading, with a row for each face."""
    columns = {field.name: np.array([getattr(face, field.name) for face in faces]) for field in fields(FaceReading)}
    np.savez(file := io.BytesIO(), **columns)  # type: ignore[arg-type]
    return file.getvalue()


def _readings(data: bytes) -> list[FaceReading]:
    """A field that readings have gained since the report was saved takes its default."""
    with np.load(io.BytesIO(data)) as file:
        columns = {field.name: file[field.name] for field in fields(FaceReading) if field.name in file}
    rows = zip(*(column.tolist() if column.ndim == 1 else column for column in columns.values()), strict=True)
    return [FaceReading(**dict(zip(columns, row, strict=True))) for row in rows]
