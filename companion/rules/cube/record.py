"""The cube game's lines in a text record, read as people type them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args, get_type_hints

from companion.cube.facelets import COLOURS, SOLVED
from companion.errors import Refusal
from companion.rules.cube.moves import HouseRules, Move
from companion.rules.cube.overrides import Acceptance, require_real
from companion.rules.record import Line, Record, house_rules, quote

HOUSE_RULES = {name.replace("_", "-"): get_args(values) for name, values in get_type_hints(HouseRules).items()}
"""Each rule's values by its name in records, the default first."""

_GAP = "[ ,;]"
_END = f"(?:{_GAP}+|$)"
_FACE = f"[{COLOURS}]"
_ITEM = re.compile(
    rf"(?P<move>{_FACE} ?[1-9](?: ?/ ?{_FACE})?)(?P<tapped>{_GAP}+\(?tapped\)?)?\.?{_END}"
    rf"|accept{_GAP}+(?P<colours>\w+){_GAP}+(?P<marks>[XO.]+){_GAP}+(?P<player>[XO]){_GAP}+(?P<face>{_FACE}|any){_END}"
    rf"|[0-9]+ ?[.):]+{_GAP}*"
    rf"|(?P<bare>[1-9][0-9]{{0,2}}){_GAP}+",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Written:
    """A move in a record. `tapped` says that the players entered it over the referee's head."""

    move: Move
    tapped: bool = False


def rules_from(given: Mapping[str, str]) -> HouseRules:
    chosen: dict[str, Any] = {name.replace("-", "_"): value for name, value in house_rules(given, HOUSE_RULES).items()}
    return HouseRules(**chosen)


def rules_as_written(rules: HouseRules) -> dict[str, str]:
    return {name: getattr(rules, name.replace("-", "_")) for name in HOUSE_RULES}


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


def read_body(record: Record) -> Iterator[tuple[Line, Written | Acceptance]]:
    """Lazily, so that a mistake hides none of the moves before it."""
    moves = 0
    for line in record.body:
        at = 0
        while at < len(line.text):
            found = _ITEM.match(line.text, at)
            # Amid moves, a bare number that does not count them is more likely a move that has lost its face.
            if not found or (found["bare"] and at and int(found["bare"]) not in (moves + 1, moves // 2 + 1)):
                with record.at(line):
                    raise _not_a_move(re.split(_GAP, line.text[at:], maxsplit=1)[0])
            at = found.end()
            if found["move"]:
                moves += 1
                yield line, Written(read_move(found["move"]), bool(found["tapped"]))
            elif found["colours"]:
                colours, marks, player, face = map(str.upper, found.group("colours", "marks", "player", "face"))
                yield line, Acceptance(colours, marks, player, None if face == "ANY" else face)


def write_item(item: Written | Acceptance) -> str:
    if isinstance(item, Written):
        return f"{item.move} tapped" if item.tapped else str(item.move)
    return f"accept {item.colours} {item.marks} {item.player} {item.face or 'any'}"


def _not_a_move(word: str) -> Refusal:
    if word.lower() == "accept":
        return Refusal("unreadable", 'After "accept" come the colours, the marks, the next player and a face or "any".')
    advice = "write a face, a cell and perhaps a top, such as G1 or G1/R"
    if re.match("0[1-9]", word):
        advice = "orange is the letter O, not a zero"
    return Refusal("unreadable", f"{quote(word)} is not a move: {advice}.")
