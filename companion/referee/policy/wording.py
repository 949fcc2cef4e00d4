"""The referee's sentences, in the words of the rules page, with the players' names and the cube's real colours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.cube.facelets import NORMALS, dot, face_of, right_of
from companion.cube.twists import Twist
from companion.cube.validity import PIECE_OF
from companion.referee.model.hypotheses import Faulty, Mistake, Twisting
from companion.referee.model.stages import Way
from companion.rules.cube import Position, other
from companion.rules.cube.moves import twists_for
from companion.rules.cube.wording import twist_names

WAY_LETTERS = "AB"


@dataclass(frozen=True)
class Wording:
    players: Mapping[str, str]
    colours: Mapping[str, str]
    scheme: Mapping[str, str] = field(default_factory=dict)  # those of them that are not the usual ones

    def next_turn(self, position: Position) -> str:
        where = self.colours[position.must_play] if position.must_play else "any face"
        return f"{self.players[position.player]} plays on {where}."

    def twist(self, twist: Twist) -> str:
        """As a column or a row, so it says how to hold the cube."""
        front, axis = "R" if twist.face in "GB" else "G", NORMALS[twist.face]
        if side := dot(axis, NORMALS["W"]):
            places, ways = ("bottom row", "middle row", "top row"), ("right", "left")
        else:
            side = dot(axis, NORMALS[right_of(front, "W")])
            places, ways = ("left column", "middle column", "right column"), ("down", "up")
        layer, way = places[1 if twist.middle else 1 + side], ways[twist.clockwise == (side > 0)]
        return f"With {self.colours[front]} toward you and {self.colours['W']} on top, turn the {layer} {way}."

    def due(self, turn: Twisting) -> str:
        if turn.made:
            return f"One twist left. {self._rest(turn)}"
        first, *others = (self._whole(way, turn.position) for way in turn.ways)
        name = self.players[turn.position.player]
        return f"{name} twists. A, {first}. Or B, {others[0]}." if others else f"{name} twists, {first}."

    def cell(self, colours: str, facelet: int) -> str:
        """Named so that it can be found however the cube is held."""
        face, piece = self.colours[face_of(facelet)], PIECE_OF.get(facelet)
        if piece is None:
            return f"the {face} centre"
        beside = " and ".join(self.colours[face_of(each)] for each in piece if each != facelet)
        kind = "edge" if len(piece) == 2 else "corner"
        return f"the {self.colours[colours[facelet]]} {kind} cell of the {face} face, next to the {beside} side"

    def marker(self, mark: str, article: str) -> str:
        return f"{article} {mark}" if self.players[mark] == mark else f"{self.players[mark]}'s {mark}"

    def fault(self, fault: Faulty) -> str:
        position = fault.position
        mover, waiting = self.players[position.player], self.players[other(position.player)]
        sentences: dict[Mistake, str] = {
            "opening": "By the house rules, the first marker may not go on a centre.",
            "wrong-face": "That marker is on the wrong face. "
            f"This move must be on {self.colours[position.must_play or 'W']}.",
            "wrong-player": f"That is {waiting}'s marker, and it is {mover}'s turn.",
            "occupied": f"That cell had {waiting}'s marker already.",
            "two-markers": f"Two markers were placed, and {mover} has only one in a turn.",
            "wrong-twist": _wrong_twist(fault),
            "twist-left-out": f"The next marker is down, but {mover} has not finished twisting.",
            "stray-twist": _stray_twist(fault),
            "missing-marker": "A marker has come off.",
            "moved-marker": "A marker has moved to another cell.",
            "out-of-view": "No legal turns lead to this cube, so something went wrong while I could not see it.",
        }
        return sentences.get(fault.mistake, "The cube does not match the game.")

    def _whole(self, way: Way, position: Position) -> str:
        names = twist_names(way.move, position.rules.second_twist == "held")
        return f"with {self.colours[way.move.top]} on top: {', then '.join(names)}"

    def _rest(self, turn: Twisting) -> str:
        (move, left), rules = turn.ways[0], turn.position.rules
        if len(twists_for(move, rules)) == 1:  # one outer layer was turned in place of the middle one
            return self.twist(left[0])
        return twist_names(move, rules.second_twist == "held")[1].capitalize() + "."


def _stray_twist(fault: Faulty) -> str:
    if fault.base.is_after_centre:
        return "A marker on a centre takes no twist."
    if fault.turns and fault.made[:1] == fault.turns[-1].twists[-1:]:
        return "The last twist was made twice."
    return "The cube has been twisted without a new marker."


def _wrong_twist(fault: Faulty) -> str:
    earlier = fault.earlier
    while isinstance(earlier, Faulty):
        earlier = earlier.earlier
    ways = [earlier.made + way.left for way in earlier.ways] if isinstance(earlier, Twisting) else []
    return max((_slip(fault.made, way) for way in ways), default=(0, 0, "That was the wrong twist."))[2]


def _slip(made: Sequence[Twist], way: Sequence[Twist]) -> tuple[int, int, str]:
    """How many twists were right, how natural the slip is, and what it was."""
    right = next((k for k, pair in enumerate(zip(made, way, strict=False)) if pair[0] != pair[1]), len(way))
    wrong = made[right] if right < len(made) else None
    if right < len(way) and wrong == way[right].inverse():
        return right, 2, "That twist went the wrong way."
    if right and wrong == way[right - 1]:
        return right, 1, "That twist was made twice."
    return right, 0, "The wrong layer was turned." if right < len(way) else "That was a twist too many."
