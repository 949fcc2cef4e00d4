"""What was due and what was done, side by side, for a turn or a fault.

Each side is the cube before any twist, with a cell to ring and the twists to draw, as the mover held it.
"""

from collections.abc import Sequence

from companion.cube.facelets import NET_TOP, NORMALS, dot, face_of, right_of, with_facelet
from companion.cube.twists import TWISTS_BY_NAME, Twist, twisted, undoing
from companion.rules.cube import Move, Turn, legal_moves, play
from companion.rules.cube.moves import moves_onto, twists_for
from companion.rules.cube.record import read_move
from companion.store import Json
from companion.table.cube import words
from companion.table.cube.entries import Fault
from companion.table.cube.history import Item
from companion.table.cube.state import CubeState
from companion.table.cube.stories import twist_json


def ruling(item: Item) -> Json | None:
    """None for any other entry. A fault's `seen` is the cube as it left it."""
    if item.type == "move" and item.after.last:
        due, done, seen = *_of_turn(item.before, item.after.last), None
    elif isinstance(fault := item.what, Fault):
        due, done = _of_fault(item.before, fault)
        seen = fault.colours and {"colours": fault.colours, "marks": fault.marks}
    else:
        return None
    player = item.before.position.player
    return {"player": player, "name": item.before.names[player], "due": due, "done": done, "seen": seen}


def _of_turn(state: CubeState, turn: Turn) -> tuple[Json, Json]:
    move, colours = turn.move, state.colour_names
    marks = with_facelet(turn.before.marks, move.facelet, turn.before.player)
    twists = _twists(turn.twists, move)
    text = f"{words.placement(turn, state.names, colours)} {twists.capitalize()}. {words.landing(turn, colours)}"
    return _move_due(state, move), _side(state, text, marks, move, turn.twists)


def _of_fault(state: CubeState, fault: Fault) -> tuple[Json, Json]:
    position = state.position
    untouched = _side(state, _marker_due(state), position.marks, is_due=True)
    if fault.twists is None or fault.marks is None:
        cube = fault.colours and {"colours": fault.colours, "marks": fault.marks}
        return untouched, untouched | {"text": fault.text, "must_play": None} | (cube or {})
    made = [TWISTS_BY_NAME[name] for name in fault.twists]
    marks = twisted(fault.marks, undoing(made))
    changed = [facelet for facelet in range(54) if marks[facelet] != position.marks[facelet]]
    changed.sort(key=lambda facelet: marks[facelet] != position.player)
    moves = [_likeliest(state, facelet, made) for facelet in changed]
    said = [_change(state, move, marks[move.facelet]) for move in moves[:3]] or ["No marker is placed."]
    move = moves[0] if moves else None
    held = move or Move(face := position.must_play or "G", 5, NET_TOP[face])
    done = _side(state, " ".join([*said, f"{_twists(made, held).capitalize()}."]), marks, move, made)
    if fault.kind in ("missing-marker", "moved-marker"):
        lost = next((each for each in moves if marks[each.facelet] == "."), move)
        return _side(state, "Every marker stays on its cell.", position.marks, lost), done
    if fault.planned:
        return _move_due(state, read_move(fault.planned)), done
    return _move_due(state, move) if move and move in legal_moves(position) else untouched, done


def _move_due(state: CubeState, move: Move) -> Json:
    position = state.position
    marks, twists = with_facelet(position.marks, move.facelet, position.player), play(position, move).twists
    text = f"{_marker_due(state)} From the ringed cell: {_twists(twists, move)}."
    return _side(state, text, marks, move, twists, is_due=True)


def _likeliest(state: CubeState, facelet: int, made: Sequence[Twist]) -> Move:
    """Of a corner's two ways, the one whose layers were turned."""

    def likeness(move: Move) -> list[int]:
        pairs = zip(twists_for(move, state.position.rules), made, strict=False)
        return [2 * (due == twist) + (due == twist.inverse()) for due, twist in pairs]

    return max(moves_onto(facelet, state.position.rules), key=likeness)


def _side(
    state: CubeState,
    text: str,
    marks: str,
    move: Move | None = None,
    twists: Sequence[Twist] = (),
    is_due: bool = False,
) -> Json:
    position = state.position
    face = face_of(move.facelet) if move else position.must_play or "G"
    return {
        "text": text,
        "colours": position.colours,
        "marks": marks,
        "must_play": position.must_play if is_due else None,
        "cell": move and move.facelet,
        "face": face,
        "top": move.top if move else NET_TOP[face],
        "twists": [twist_json(twist, state.colour_names) for twist in twists],
    }


def _marker_due(state: CubeState) -> str:
    position = state.position
    where = state.colour_names[position.must_play] if position.must_play else "any face"
    return f"One {position.player} on {'an edge or a corner' if position.bars_centres else where}."


def _change(state: CubeState, move: Move, mark: str) -> str:
    cell = words.cell(move, state.colour_names)
    return f"The {state.position.marks[move.facelet]} is gone from {cell}." if mark == "." else f"An {mark} on {cell}."


def _twists(twists: Sequence[Twist], held: Move) -> str:
    return ", then ".join(_as_held(twist, held) for twist in twists) or "no twist"


def _as_held(twist: Twist, held: Move) -> str:
    """By its layer, so that a right twist and a wrong one can be compared."""
    axes = {
        right_of(held.face, held.top): (("left column", "middle column", "right column"), ("down", "up")),
        held.top: (("bottom row", "middle row", "top row"), ("right", "left")),
        held.face: (("back layer", "middle layer", "front layer"), ("anticlockwise", "clockwise")),
    }
    side, (layers, ways) = next(
        (side, names) for face, names in axes.items() if (side := dot(NORMALS[twist.face], NORMALS[face]))
    )
    return f"{layers[1 if twist.middle else 1 + side]} {ways[twist.clockwise == (side > 0)]}"
