"""Opening a backup as people really keep it: zipped, unpacked, zipped again, or as a copy of the data folder."""

import shutil
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import msgspec

from companion.errors import Refusal
from companion.store.backup import BROKEN_ZIP, FORMAT, MANIFEST, MAX_PROFILE_BYTES, PROFILES, Manifest, profile_part
from companion.store.database import FILE_NAME, SQLITE_HEADER, StoreError, journal_of
from companion.store.log import Store
from companion.store.scratch import scratch_folder

_JOURNAL = journal_of(Path(FILE_NAME)).name
_MAX_MANIFEST_BYTES = 1_000_000
_DEEPEST = 3  # levels of a folder in which a store is looked for
_UTF8_FLAG = 0x800


class _Part(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]

    def start(self, most: int) -> bytes:
        with self.open() as file:
            return file.read(most)


_Parts = Mapping[str, _Part]  # by their paths from the store's folder


@dataclass(frozen=True)
class Backup:
    """An opened backup."""

    games: Store
    _profiles: Mapping[str, _Part | None]

    def profiles(self) -> Iterator[tuple[str, bytes]]:
        """Each one's name and content, which is empty if it is missing, cannot be unpacked or is far too large."""
        for name, part in self._profiles.items():
            try:
                content = part.start(MAX_PROFILE_BYTES) if part and part.size <= MAX_PROFILE_BYTES else b""
            except BROKEN_ZIP:
                content = b""
            yield unicodedata.normalize("NFC", name), content


@contextmanager
def open_backup(path: Path, name: str) -> Iterator[Backup]:
    """Takes a zip file, a folder or a bare store. `name` is for messages."""
    with ExitStack() as stack:
        try:
            parts = _parts(path, name, stack)
            profiles = _profiles(parts, name)
            scratch = stack.enter_context(scratch_folder())
            _copy_store(parts, scratch, name)
            games = stack.enter_context(Store(scratch))
        except (*BROKEN_ZIP, msgspec.DecodeError, StoreError) as error:
            newer = isinstance(error, StoreError) and error.code == "newer"
            raise _too_new(name) if newer else _no_backup(name) from error
        yield Backup(games, profiles)


def _parts(path: Path, name: str, stack: ExitStack) -> _Parts:
    if path.is_dir():
        stores = (store for depth in range(_DEEPEST + 1) for store in path.glob("*/" * depth + FILE_NAME))
        top = path / _top([store.relative_to(path).as_posix() for store in stores], name)
        files = [top / MANIFEST, top / FILE_NAME, top / _JOURNAL, *top.glob(f"{PROFILES}/*")]
        return {file.relative_to(top).as_posix(): _on_disk(file) for file in files if file.is_file()}
    if _on_disk(path).start(len(SQLITE_HEADER)) == SQLITE_HEADER:
        return {
            part: _on_disk(file) for part, file in ((FILE_NAME, path), (_JOURNAL, journal_of(path))) if file.exists()
        }
    archive = stack.enter_context(zipfile.ZipFile(path))
    members = {_name_of(each): _Part(each.file_size, partial(archive.open, each)) for each in archive.infolist()}
    prefix = _top([member for member in members if member.split("/")[-1] == FILE_NAME], name)
    return {member.removeprefix(prefix): part for member, part in members.items() if member.startswith(prefix)}


def _on_disk(file: Path) -> _Part:
    return _Part(file.stat().st_size, lambda: file.open("rb"))


def _name_of(member: zipfile.ZipInfo) -> str:
    """Most zip programs write UTF-8 without saying so, and some on Windows write backslashes."""
    written = member.orig_filename.encode("utf-8" if member.flag_bits & _UTF8_FLAG else "cp437")
    return written.decode(errors="replace").replace("\\", "/")


def _top(stores: list[str], name: str) -> str:
    """The folder of the store that lies highest, with its final slash."""
    if not stores:
        raise _no_backup(name)
    depth = min(store.count("/") for store in stores)
    first, *others = sorted(store.removesuffix(FILE_NAME) for store in stores if store.count("/") == depth)
    if others:
        raise Refusal("unreadable", f"{name} holds several backups, such as {first} and {others[0]}; restore each.")
    return first


def _profiles(parts: _Parts, name: str) -> dict[str, _Part | None]:
    listed = parts.get(MANIFEST)
    manifest = msgspec.json.decode(listed.start(_MAX_MANIFEST_BYTES), type=Manifest) if listed else Manifest(FORMAT)
    if manifest.format > FORMAT:
        raise _too_new(name)
    if manifest.profiles is not None:
        return {profile: parts.get(profile_part(number)) for number, profile in enumerate(manifest.profiles, start=1)}
    files = (PurePosixPath(member) for member in sorted(parts))
    # macOS keeps a file's attributes beside it, under a name that begins with a dot.
    return {
        file.stem: parts[str(file)]
        for file in files
        if file.parent == PurePosixPath(PROFILES) and file.match("[!.]*.json")
    }


def _copy_store(parts: _Parts, folder: Path, name: str) -> None:
    """With its journal, without which a store that was copied in the middle of a move is damaged."""
    if FILE_NAME not in parts or parts[FILE_NAME].start(len(SQLITE_HEADER)) != SQLITE_HEADER:
        raise _no_backup(name)
    for part in parts.keys() & {FILE_NAME, _JOURNAL}:
        if parts[part].size > shutil.disk_usage(folder).free:
            raise Refusal("too-large", f"The disk has no room to unpack {name}.")
        with parts[part].open() as source, (folder / part).open("wb") as target:
            shutil.copyfileobj(source, target)


def _no_backup(name: str) -> Refusal:
    return Refusal("unreadable", f"{name} is not a backup, or is damaged; a single game's file is imported instead.")


def _too_new(name: str) -> Refusal:
    return Refusal("newer", f"{name} is from a newer release; upgrade to restore it.")
