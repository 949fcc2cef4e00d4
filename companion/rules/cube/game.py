"""A position, and how one turn leads to the next."""

from dataclasses import dataclass, replace

from companion.cube.facelets import (
    COLOUR_NAMES,
    NET_TOP,
    SOLVED,
    UNMARKED,
    VIEWS,
    face_of,
    on_face,
    with_facelet,
)
from companion.cube.twists import Twist
from companion.errors import Refusal
from companion.rules.cube.lines import Line, Verdict, judge_lines, still_in_line
from companion.rules.cube.moves import CORNER_CELLS, HouseRules, Move, moves_onto, twists_for


class IllegalMove(Refusal):
    """Its code is `ended`, `wrong-top`, `wrong-face`, `occupied`, `wrong-grip` or `opening`."""


def other(player: str) -> str:
    return "O" if player == "X" else "X"


@dataclass(frozen=True)
class Position:
    rules: HouseRules = HouseRules()  # noqa: RUF009 (frozen, so safe to share)
    colours: str = SOLVED
    marks: str = UNMARKED
    turns: int = 0
    must_play: str | None = None
    won: tuple[tuple[str, str], ...] = ()  # face and player, in the order won; in one scoring the mover's come first
    spent: frozenset[Line] = frozenset()
    result: str | None = None  # X, O or draw
    is_conceded: bool = False

    @property
    def player(self) -> str:
        """Who moves next."""
        return "XO"[self.turns % 2]

    @property
    def bars_centres(self) -> bool:
        return self.rules.opening == "no-centre" and self.marks == UNMARKED

    def faces(self, player: str) -> int:
        return sum(owner == player for _, owner in self.won)


@dataclass(frozen=True)
class Turn:
    """All that happened in one turn."""

    before: Position
    move: Move
    placed: tuple[Verdict, ...]  # the scoring after the placement
    twists: tuple[Twist, ...]  # as made: none after an outright win
    twisted: tuple[Verdict, ...]  # the scoring after the twists
    landed: int  # the new marker's facelet
    after: Position


def legal_moves(position: Position) -> list[Move]:
    """One move for each different cell and twists."""
    if position.result:
        return []
    empty = [f for f in range(54) if position.marks[f] == "." and position.must_play in (None, face_of(f))]
    moves = [move for facelet in empty for move in moves_onto(facelet, position.rules)]
    return [move for move in moves if move.cell != 5] if position.bars_centres else moves


def play(position: Position, move: Move) -> Turn:
    """Raises IllegalMove."""
    _check(position, move)
    mover, landed = position.player, move.facelet
    now, placed = score(replace(position, marks=with_facelet(position.marks, landed, mover)))
    outright = now.faces(mover) >= position.rules.faces and position.rules.third_face == "at-once"
    twists = () if outright else twists_for(move, position.rules)
    for twist in twists:
        spent = still_in_line(now.spent, twist)
        now = replace(now, colours=twist.apply(now.colours), marks=twist.apply(now.marks), spent=spent)
        landed = twist.carry(landed)
    now, twisted = score(now) if twists else (now, ())
    result = outcome(now)
    must_play = None if result else required_face(now, face_of(landed))
    after = replace(now, turns=now.turns + 1, must_play=must_play, result=result)
    return Turn(position, move, placed, twists, twisted, landed, after)


def concede(position: Position, player: str) -> Position:
    """At any time, whoever's turn it is."""
    if position.result:
        raise IllegalMove("ended", "The game is over.")
    return replace(position, result=other(player), must_play=None, is_conceded=True)


def required_face(position: Position, landing: str) -> str | None:
    """The landing face, unless it is won or full, which frees the choice."""
    return None if landing in dict(position.won) or "." not in on_face(position.marks, landing) else landing


def _check(position: Position, move: Move) -> None:
    face = COLOUR_NAMES[move.face]
    if position.result:
        raise IllegalMove("ended", "The game is over.")
    if (move.face, move.top) not in VIEWS:
        raise IllegalMove("wrong-top", f"The {COLOUR_NAMES[move.top]} face is not next to the {face} face.")
    if position.must_play and move.face != position.must_play:
        raise IllegalMove("wrong-face", f"This move must be on {COLOUR_NAMES[position.must_play]}, not on {face}.")
    if position.marks[move.facelet] != ".":
        raise IllegalMove("occupied", f"That cell of the {face} face has a marker already.")
    if move.cell == 5 and position.bars_centres:
        raise IllegalMove("opening", "By the house rules, the first marker may not go on a centre.")
    if position.rules.grip == "fixed" and move.cell in CORNER_CELLS and move.top != NET_TOP[move.face]:
        top = COLOUR_NAMES[NET_TOP[move.face]]
        raise IllegalMove("wrong-grip", f"With the fixed grip, a corner of {face} is played with {top} on top.")


def score(position: Position) -> tuple[Position, tuple[Verdict, ...]]:
    """The position with the faces that its lines win, and the verdict on each line."""
    verdicts = judge_lines(position.marks, dict(position.won), position.spent, position.player)
    scoring = sorted((v for v in verdicts if v.outcome == "scored"), key=lambda v: v.player != position.player)
    if not scoring:
        return position, verdicts
    won = position.won + tuple(dict.fromkeys((v.face, v.player) for v in scoring))
    return replace(position, won=won, spent=position.spent | {v.line for v in scoring}), verdicts


def outcome(position: Position) -> str | None:
    x, o = position.faces("X"), position.faces("O")
    if max(x, o) < position.rules.faces and "." in position.marks:
        return None
    if x != o:
        return "X" if x > o else "O"
    return position.won[0][1] if position.won else "draw"
