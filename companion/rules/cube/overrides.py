"""Accepting the cube as it is: the one change of position that is not a move."""

from dataclasses import dataclass, replace

from companion.cube.facelets import COLOURS
from companion.cube.validity import problems, stickers
from companion.errors import Refusal
from companion.rules.cube.game import IllegalMove, Position, outcome, required_face, score
from companion.rules.cube.lines import LINES, Line, judge_lines


@dataclass(frozen=True)
class Acceptance:
    """The players agree to go on from this cube, with `player` to move on `face`, or anywhere for None.

    `won` is their word on who holds which face, the first won first, for a game whose history is unknown.
    """

    colours: str
    marks: str
    player: str
    face: str | None = None
    won: tuple[tuple[str, str], ...] | None = None  # face and player


def require_real(colours: str) -> str:
    if reasons := problems(colours):
        raise Refusal("impossible-cube", f"No cube looks like this: {'; '.join(reasons)}.")
    return colours


def accept(position: Position, agreed: Acceptance) -> Position:
    """Unless the players say who holds what, faces stay won and the cube is scored as after any turn.

    It counts as a turn if the other player is next.
    """
    if position.result:
        raise IllegalMove("ended", "The game is over.")
    require_real(agreed.colours)
    if len(agreed.marks) != 54 or set(agreed.marks) - set("XO."):
        raise Refusal("impossible-cube", "The markers of a cube are 54 characters out of X, O and the full stop.")
    if agreed.player not in ("X", "O") or agreed.face not in (None, *COLOURS):
        raise Refusal("bad-request", f"The next player is X or O, and their face is one of {COLOURS}.")
    spent = _still_spent(position, agreed)
    now = replace(position, colours=agreed.colours, marks=agreed.marks, spent=spent)
    now = score(now)[0] if agreed.won is None else _held(now, agreed.won)
    result = outcome(now)
    must_play = required_face(now, agreed.face) if agreed.face and not result else None
    return replace(now, turns=now.turns + (agreed.player != now.player), must_play=must_play, result=result)


def _held(position: Position, won: tuple[tuple[str, str], ...]) -> Position:
    """The position with those faces won, after as many turns as it has markers.

    A line on an open face must be spent, or it would have won that face. A line on a face that its owner has
    won in the unknown turns is taken for the one that won it.
    """
    holders = dict(won)
    if len(holders) < len(won) or not (holders.keys() <= set(COLOURS) and set(holders.values()) <= {"X", "O"}):
        raise Refusal("bad-request", f"A face that is won is one of {COLOURS}, and is held once, by X or by O.")
    gained = set(won) - set(position.won)
    standing = judge_lines(position.marks, (), (), position.player)
    spent = {v.line for v in standing if v.face not in holders or (v.face, v.player) in gained}
    return replace(position, won=won, spent=position.spent | spent, turns=54 - position.marks.count("."))


def _still_spent(position: Position, agreed: Acceptance) -> frozenset[Line]:
    """The twists that led here are unknown, so each spent line is followed by the stickers under its markers."""
    places = {sticker: facelet for facelet, sticker in enumerate(stickers(agreed.colours))}
    carried = [places[sticker] for sticker in stickers(position.colours)]
    return frozenset(LINES).intersection(
        tuple(sorted(carried[facelet] for facelet in line))
        for line in position.spent
        if all(agreed.marks[carried[facelet]] == position.marks[facelet] for facelet in line)
    )
