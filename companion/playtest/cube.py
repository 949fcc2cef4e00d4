"""One cube game between computer players, with a count of the rules that came into play."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from companion.engine.cube import LEVELS, best_move
from companion.playtest.outcome import Game, Outcome
from companion.rules.cube import Position, Turn, play
from companion.rules.cube.house import HOUSE_RULES, rules_from
from companion.rules.cube.moves import CORNER_CELLS

_EVENTS = {
    "corner": "A corner is played: two twists",
    "edge": "An edge is played: one twist",
    "centre": "A centre is played: no twist",
    "free-choice": "A won or full face frees the next move",
    "won-by-placing": "Placing a marker wins a face",
    "won-by-twist": "A twist wins the mover a face",
    "given-by-twist": "A twist gives the opponent a face",
    "spent-line": "A spent line reaches an open face",
    "contested": "Both have a line on one open face",
    "won-before-twist": "The game is won before the twist",
    "tie-break": "The first face breaks a tie",
    "full-cube": "The cube fills up",
}
_SEATS = {"X": 0, "O": 1}


def _play(levels: Sequence[str], rules: Mapping[str, str], chance: Random) -> Outcome:
    position, events = Position(rules_from(rules)), Counter[str]()
    while not position.result:
        turn = play(position, best_move(position, levels[_SEATS[position.player]], chance.getrandbits(32)))
        events.update(events_of(turn))
        position = turn.after
    return Outcome(_SEATS.get(position.result), position.turns, events)


def events_of(turn: Turn) -> Iterator[str]:
    before, after, cell = turn.before, turn.after, turn.move.cell
    yield "corner" if cell in CORNER_CELLS else "centre" if cell == 5 else "edge"
    by_placing = {verdict.face for verdict in turn.placed if verdict.outcome == "scored"}
    for face, owner in after.won[len(before.won) :]:
        yield "won-by-placing" if face in by_placing else "won-by-twist" if owner == before.player else "given-by-twist"
    if _spent_line_arrived(turn):
        yield "spent-line"
    if any(verdict.outcome == "contested" for verdict in (*turn.placed, *turn.twisted)):
        yield "contested"
    if not after.result:
        if not after.must_play:
            yield "free-choice"
        return
    if cell != 5 and not turn.twists:
        yield "won-before-twist"
    if after.won and after.faces("X") == after.faces("O"):
        yield "tie-break"
    if "." not in after.marks:
        yield "full-cube"


def _spent_line_arrived(turn: Turn) -> bool:
    """A spent line that stays where it lay is not counted again."""
    lay = {verdict.line for verdict in turn.placed if verdict.outcome == "spent"}
    won = dict(turn.after.won)
    return any(v.outcome == "spent" and v.face not in won and v.line not in lay for v in turn.twisted)


CUBE = Game("The cube game", range(2, 3), LEVELS, HOUSE_RULES, _play, _EVENTS)
