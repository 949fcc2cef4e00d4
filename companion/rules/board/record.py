"""The board game's lines in a text record, each in its turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.rules.board.moves import Move
from companion.rules.board.notation import read_move
from companion.rules.numbering import Numbering
from companion.rules.record import Line, Record, split_move_number

_ROLL = re.compile(r"roll\b", re.IGNORECASE)


def read_body(record: Record, names: Sequence[str]) -> Iterator[tuple[Line, Move]]:
    """Lazily, so that a mistake hides none of the moves before it. A turn lasts until the next roll."""
    numbering, turn = Numbering(len(names)), 0
    for count, typed in enumerate(record.body, start=1):
        number, text = split_move_number(typed.text)
        turn += bool(_ROLL.match(text))
        line = replace(typed, text=text, turn=turn)
        with record.at(line):
            move = read_move(typed.text, names)
            if number is not None and (turn or number > 1):  # the deal may be numbered 0, or as part of turn 1
                numbering.check(number, turn, count)
        yield line, move
