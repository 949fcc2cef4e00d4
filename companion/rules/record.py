"""What the text records of both games share: comments, headers, house rules and names."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.errors import Refusal
from companion.text import decode, read_file

FORMAT = 2
MAX_RECORD_BYTES = 1_000_000  # a long game takes about 5,000
MAX_NAME_LENGTH = 40

HEADERS_FOR_PEOPLE = ("title", "place", "note")  # free text, so a "#" in one starts no comment
_COMMON_HEADERS = ("game", "format", "date", *HEADERS_FOR_PEOPLE)
# A name may begin with a colon, as in `pair :)`, so a verb that takes a name starts no header.
_HEADER = re.compile(r"(?!(?:ask|pair|set) )([a-z][a-z-]*) ?: ?(.*)", re.IGNORECASE | re.ASCII)
_NAMING_HEADERS = ("x", "o", "players")
_HASH_IN_A_NAME = re.compile(r"[^#]*(?:[^\s#,;]#|#[0-9])|[^#@]*#[^\s#]*@[0-9]")  # C#, Player #1, Ana #one@0
_MOVE_NUMBER = re.compile(r"([0-9]{1,9})(?: ?[.):,;]+ ?| )")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\u2060\u200e\u200f\x1a]")
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@dataclass(frozen=True)
class Line:
    """A line, a header's value or one move, without its comment and with single spaces."""

    number: int  # the file's first line is 1
    text: str
    turn: int | None = None  # of a move; 0 is the deal


class RecordError(Refusal):
    """A refusal that names the file and, where there are any, the line, the turn and the move."""

    def __init__(self, code: str, cause: str, source: str, line: int | None = None, move: Line | None = None) -> None:
        if move:
            when = f"Turn {move.turn}" if move.turn else "Before turn 1"
            cause = f"{cause} ({when}, {quote(move.text)})"
        super().__init__(code, f"{source}, line {line}: {cause}" if line else f"{source}: {cause}")
        self.line, self.move = line, move


@dataclass(frozen=True)
class Record:
    """A record of either game, split into `key: value` headers (keys in lower case) and body lines."""

    source: str
    headers: Mapping[str, Line]
    body: tuple[Line, ...]

    @property
    def game(self) -> str:
        return self.headers["game"].text.lower()

    def at(self, line: Line) -> AbstractContextManager[None]:
        """A context in which any refusal gains this record's name and the line's place in it."""
        return located(self.source, line)

    def allow_headers(self, *keys: str) -> None:
        """Refuses other headers, because a misspelt `rules:` would silently change the game."""
        for key, line in self.headers.items():
            if key not in keys and key not in _COMMON_HEADERS:
                cause = f"{quote(key)} is not a header of this game; it has {listing(keys, 'and')}."
                raise RecordError("header", cause, self.source, line.number)

    def house_rules(self, choices: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """The `rules:` header as a value for every rule in `choices`."""
        line = self.headers.get("rules", Line(0, ""))
        given: dict[str, str] = {}
        with self.at(line):
            for setting in re.findall(r"[^ ,;]+", re.sub(" ?= ?", "=", line.text.lower())):
                name, _, value = setting.partition("=")
                if given.setdefault(name, value) != value:
                    raise Refusal("house-rule", f"The house rule {quote(name)} is given two values.")
            return house_rules(given, choices)


def load_record(path: Path) -> Record:
    with located(str(path)):
        return read_record(read_file(path, MAX_RECORD_BYTES), str(path))


def read_record(data: bytes, source: str = "record") -> Record:
    """Splits a file's bytes into headers and body. `source` is the name that errors give the file."""
    with located(source):
        if len(data) > MAX_RECORD_BYTES:
            raise Refusal("too-large", f"The file is too large for a game record (over {MAX_RECORD_BYTES:,} bytes).")
        return _parse(_normalised(decode(data)).rstrip("\0"), source)


def _parse(text: str, source: str) -> Record:
    headers: dict[str, Line] = {}
    body: list[Line] = []
    for number, raw in enumerate(re.split(r"\r*\n|[\r\u2028\u2029\x85]", text), start=1):
        content = " ".join(raw.partition("#")[0].split()).strip(" ,;")
        if header := _HEADER.fullmatch(content):
            key = header[1].lower()
            if key in headers and key != "note":
                cause = f"{quote(key)} was already given on line {headers[key].number}."
                raise RecordError("header", cause, source, number)
            if key in _NAMING_HEADERS and _HASH_IN_A_NAME.match(raw.partition(":")[2]):
                cause = 'A name cannot hold "#", which starts a comment. If this is one, put a space on each side.'
                raise RecordError("name", cause, source, number)
            value = raw.partition(":")[2].strip() if key in HEADERS_FOR_PEOPLE else header[2].lstrip(" ,;")
            headers[key] = Line(number, f"{headers[key].text}\n{value}" if key in headers else value)
        elif content:
            body.append(Line(number, content))
    if "game" not in headers:
        cause = 'This is not a game record: it has no line "game: cube" or "game: board".'
        raise RecordError("header", cause if text.strip() else "The file is empty.", source)
    if (version := headers.get("format")) and version.text not in map(str, range(1, FORMAT + 1)):
        cause = f"This release reads records up to format {FORMAT}, not {quote(version.text)}."
        raise RecordError("header", cause, source, version.number)
    return Record(source, headers, tuple(body))


def split_move_number(text: str) -> tuple[int | None, str]:
    """A leading `12.`, `12)` or `12`, and the rest."""
    number = _MOVE_NUMBER.match(text)
    return (int(number[1]), text[number.end() :]) if number else (None, text)


def without_move_number(text: str) -> str:
    return split_move_number(text)[1]


def house_rules(given: Mapping[str, str], choices: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Checks chosen house rules and fills in the rest. A rule's first choice is its default."""
    for name, value in given.items():
        if name not in choices:
            raise Refusal("house-rule", f"{quote(name)} is not a house rule; there are {listing(choices, 'and')}.")
        if value not in choices[name]:
            raise Refusal("house-rule", f"The house rule {name} is {listing(choices[name], 'or')}, not {quote(value)}.")
    return {name: given.get(name, values[0]) for name, values in choices.items()}


def player_name(text: str, reserved: str = "") -> str:
    """A name as a record will read it back. `reserved` holds the characters that the game's own lines need."""
    name = " ".join(_normalised(text).split()).strip(" ,;")
    if not name:
        raise Refusal("name", "Every player needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("name", f"A name has at most {MAX_NAME_LENGTH} characters, and {quote(name)} has more.")
    for character in name:
        if unicodedata.category(character) in ("Cc", "Cs") or character in _DIRECTION_OVERRIDES:
            raise Refusal("name", "A name cannot hold control characters.")
        if character in "#" + reserved:
            raise Refusal("name", f'A name cannot hold "{character}", which has a meaning in game records.')
    return name


def quote(text: str) -> str:
    """Someone's input, made short and printable enough for a message."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:40])
    return f'"{shown}..."' if len(text) > 40 else f'"{shown}"'


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def listing(words: Collection[str], joiner: str) -> str:
    """`a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


@contextmanager
def located(source: str, line: Line | None = None) -> Iterator[None]:
    """A context in which any refusal gains the file's name, and the line's place in it."""
    try:
        yield
    except RecordError:
        raise
    except Refusal as refusal:
        move = line if line and line.turn is not None else None
        raise RecordError(refusal.code, str(refusal), source, line.number if line else None, move) from refusal


def _normalised(text: str) -> str:
    """One spelling for accented letters, without the invisible characters that pasted text brings."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
