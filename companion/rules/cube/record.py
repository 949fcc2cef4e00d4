"""The cube game's lines in a text record, read as people type them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.cube.facelets import COLOURS, SOLVED
from companion.errors import Refusal
from companion.rules.cube.moves import Move
from companion.rules.cube.overrides import Acceptance, require_real
from companion.rules.numbering import Numbering
from companion.rules.record import Line, Record, quote

_GAP = "[ ,;]"
_END = f"(?:{_GAP}+|$)"
_FACE = f"[{COLOURS}]"
_REMARKS = ("tapped", "retraced")
_WORD = re.compile(
    # `G 3. G4` is no move G3: it is a face that has lost its cell, and then a move number.
    rf"(?P<move>{_FACE}(?: (?![1-9]\..))?[1-9](?: ?/ ?{_FACE})?)"
    rf"(?P<remarks>(?:{_GAP}+\(?(?:{'|'.join(_REMARKS)})\)?)*)\.?{_END}"
    rf"|accept{_GAP}+(?P<colours>\w+){_GAP}+(?P<marks>[XO.]+){_GAP}+(?P<player>[XO]){_GAP}+(?P<face>{_FACE}|any)"
    rf"(?:{_GAP}+won ?= ?(?P<won>none|{_FACE}[XO](?:{_GAP}+{_FACE}[XO])*))?{_END}"
    rf"|concede{_GAP}+(?P<conceder>[XO])\.?{_END}"
    rf"|(?P<swap>swap)\.?{_END}"
    rf"|(?P<number>[0-9]{{1,9}}(?= ?[.):])|[1-9][0-9]{{0,2}}(?={_GAP}))(?P<stop> ?[.):]+)?{_GAP}*"
    rf"|(?P<unreadable>[^ ,;]+){_END}",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Written:
    """A move in a record."""

    move: Move
    tapped: bool = False  # the players entered it over the referee's head
    retraced: bool = False  # the referee worked it out, and did not see it


@dataclass(frozen=True)
class Concession:
    player: str


@dataclass(frozen=True)
class Swap:
    pass


Item = Written | Acceptance | Concession | Swap


def read_move(text: str) -> Move:
    try:
        return Move.parse(text.replace(" ", ""))
    except ValueError:
        raise _not_a_move(text) from None


def read_start(record: Record) -> str:
    """The opening colours, which may be typed in groups."""
    if "start" not in record.headers:
        return SOLVED
    with record.at(record.headers["start"]):
        return require_real(re.sub(_GAP, "", record.headers["start"].text).upper())


def read_body(record: Record) -> Iterator[tuple[Line, Item]]:
    """Lazily, so that a mistake hides none of the moves before it."""
    typed = [(line.number, word) for line in record.body for word in _WORD.finditer(line.text)]
    while typed and typed[-1][1]["stop"]:  # the unused rows of a score sheet
        typed.pop()
    words = [word for _, word in typed]
    numbering, doubts, turns = Numbering(players=2), _doubts(words), 0
    for index, (line_number, word) in enumerate(typed):
        is_label = word["stop"] or (word["number"] and index not in doubts)
        named = words[index + 1] if is_label and index + 1 < len(words) else word
        line = Line(line_number, named["move"] or named[0].strip(" ,;"), turns + 1)
        with record.at(line):
            if index in doubts:
                raise doubts[index]
            if word["number"]:
                numbering.check(int(word["number"]), turns + 1)
                continue
            item = _item(word)
        yield line, item
        turns = _turns_after(item, turns)


def write_item(item: Item) -> str:
    if isinstance(item, Swap):
        return "swap"
    if isinstance(item, Concession):
        return f"concede {item.player}"
    if isinstance(item, Written):
        return " ".join([str(item.move), *(remark for remark in _REMARKS if getattr(item, remark))])
    line = f"accept {item.colours} {item.marks} {item.player} {item.face or 'any'}"
    return line if item.won is None else f"{line} won={','.join(map(''.join, item.won)) or 'none'}"


def _item(word: re.Match[str]) -> Item:
    if word["swap"]:
        return Swap()
    if word["conceder"]:
        return Concession(word["conceder"].upper())
    if word["move"]:
        return Written(read_move(word["move"]), *(remark in word["remarks"].lower() for remark in _REMARKS))
    if word["unreadable"]:
        raise _not_a_move(word["unreadable"])
    colours, marks, player, face = map(str.upper, word.group("colours", "marks", "player", "face"))
    won = tuple(re.findall(f"({_FACE})([XO])", word["won"].upper())) if word["won"] else None
    return Acceptance(colours, marks, player, None if face == "ANY" else face, won)


def _turns_after(item: Item, turns: int) -> int:
    """Counts as the rules do, so that the numbers in an exported record are in step."""
    if not isinstance(item, Acceptance):
        return turns + isinstance(item, Written)
    turns = turns if item.won is None else 54 - item.marks.count(".")
    return turns + (item.player != "XO"[turns % 2])


def _doubts(words: Sequence[re.Match[str]]) -> dict[int, Refusal]:
    """By index, the numbers that cannot be trusted even if they are in step."""
    numbers = {index: int(word["number"]) for index, word in enumerate(words) if word["number"]}
    # A lone digit may be a cell. It passes for a number if a later number, or an earlier digit, bears it out.
    digits = [index for index, number in numbers.items() if number < 10 and not words[index]["stop"]]
    unsupported = digits if digits == list(numbers)[-1:] else []
    doubts = {index: _lost_face(numbers[index]) for index in digits if index in unsupported or index - 1 in numbers}
    if numbers == {0: 1, 3: 3} and len(words) > 4:
        cause = "After 1 and two moves comes 3, so round 2 may be missing; if it is not, number this move 2."
        doubts.setdefault(3, Refusal("numbering", cause))
    return doubts


def _lost_face(digit: int) -> Refusal:
    advice = f'write a face before it, such as G{digit}, or "{digit}." if it is a move number'
    return Refusal("unreadable", f'"{digit}" is not a move: {advice}.')


def _not_a_move(word: str) -> Refusal:
    if word.lower() == "accept":
        return Refusal("unreadable", 'After "accept" come the colours, the marks, the next player and a face or "any".')
    if word.lower().startswith("concede"):
        return Refusal("unreadable", 'Write who gave up as "concede X" or "concede O".')
    if word.lower().startswith("won"):
        return Refusal("unreadable", 'The faces held end an "accept" line, as in "won=GX,RO" or "won=none".')
    advice = "write a face, a cell and perhaps a top, such as G1 or G1/R"
    if re.match("0[1-9]", word):
        advice = "orange is the letter O, not a zero"
    return Refusal("unreadable", f"{quote(word)} is not a move: {advice}.")
