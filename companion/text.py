"""The edge at which a user's file becomes text."""

from pathlib import Path

from companion.errors import Refusal

# What editors and spreadsheets write. Left free, a detector would find exotic code pages in short names.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_file(path: Path, limit: int) -> bytes:
    """Stops one byte past `limit`, so that a caller can refuse a huge file without holding it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal("unreadable", f"The file cannot be opened ({error.strerror}).") from error


def decode(data: bytes) -> str:
    import chardet  # here, so that the rules load without it

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise Refusal("unreadable", "This is not a text file, or it is cut off.") from None
