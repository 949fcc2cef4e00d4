"""Turns and positions in sentences, for captions, speech, logs and the terminal."""

from collections.abc import Mapping

from companion.cube.facelets import COLOUR_NAMES, NET_TOP, face_of
from companion.cube.validity import PIECE_OF
from companion.rules.cube import HouseRules, Move, Position, Turn, other
from companion.rules.cube.house import rules_as_written
from companion.rules.cube.lines import Verdict
from companion.rules.cube.wording import cell_name, twist_names

Names = Mapping[str, str]
"""By letter: the players' names in an argument called `names`, and the faces' real colours in `colours`."""

_HOUSE_RULES = {
    ("second-twist", "held"): "A corner's second twist turns the top or bottom layer, as you hold the cube.",
    ("grip", "fixed"): "Corners are played with {W} on top; {W} has {B} on top, and {Y} has {G}.",
    ("third-face", "after-twists"): "The winning marker is still twisted.",
    ("opening", "no-centre"): "The first marker may not go on a centre.",
    ("opening", "swap"): "After the first turn, the second player may take over X.",
    ("faces", "2"): "Two faces win.",
    ("faces", "1"): "The first face wins.",
}


def house_rules(rules: HouseRules, colours: Names) -> list[str]:
    """A sentence for each rule that is not the usual one."""
    return [_HOUSE_RULES[rule].format_map(colours) for rule in rules_as_written(rules).items() if rule in _HOUSE_RULES]


def cell(move: Move, colours: Names = COLOUR_NAMES) -> str:
    """With another top than the flat cube is drawn with, it goes by its neighbours, which are true of any picture."""
    grip = "" if move.cell == 5 else f" ({colours[move.top]} on top)"
    if move.cell == 5 or move.top == NET_TOP[move.face]:
        return f"the {cell_name(move.cell)} of {colours[move.face]}{grip}"
    piece, neighbours = _by_neighbours(move, colours)
    return f"the {piece} of {colours[move.face]} {neighbours}{grip}"


def _by_neighbours(move: Move, colours: Names) -> tuple[str, str]:
    first, *second = (colours[face_of(each)] for each in sorted(PIECE_OF[move.facelet]) if each != move.facelet)
    return ("corner", f"between {first} and {second[0]}") if second else ("edge", f"beside {first}")


def placement(turn: Turn, names: Names, colours: Names = COLOUR_NAMES) -> str:
    return f"{names[turn.before.player]} marks {cell(turn.move, colours)}."


def twists(turn: Turn) -> list[str]:
    """A name for each twist that was made, as the mover held the cube."""
    return twist_names(turn.move, held=turn.before.rules.second_twist == "held")[: len(turn.twists)]


def directions(turn: Turn, colours: Names) -> list[str]:
    """How to make the turn on a real cube: a sentence for the marker, and one for each twist."""
    move = turn.move
    where = f"{cell_name(move.cell)}{' edge' if move.cell % 2 == 0 else ''} with {colours[move.top]} on top"
    if move.cell != 5 and move.top != NET_TOP[move.face]:
        where = f"on the {' '.join(_by_neighbours(move, colours))}, and hold it with {colours[move.top]} on top"
    place = f"Put an {turn.before.player} on the {colours[move.face]} face, "
    place += "in the centre." if move.cell == 5 else f"{where}."
    match twists(turn):
        case [column, row] if turn.before.rules.second_twist == "landed":
            return [place, f"Turn that {column}.", f"Then follow the marker, and turn its {row}."]
        case [column, layer]:
            return [place, f"Turn that {column}.", f"Then turn the {layer}."]
        case [only]:
            return [place, f"Turn that {only}."]
        case _:
            return [place, "There is no twist."]


def faces_taken(before: Position, after: Position, names: Names, colours: Names = COLOUR_NAMES) -> list[str]:
    return [f"{names[player]} takes {colours[face]}." for face, player in after.won[len(before.won) :]]


def what_next(position: Position, names: Names, colours: Names = COLOUR_NAMES) -> str:
    """Who plays where, or how the game ended."""
    if position.is_conceded and position.result:
        return f"{names[other(position.result)]} concedes, and {names[position.result]} wins."
    if position.result == "draw":
        return "The cube is full and no face was taken: a draw."
    if position.result:
        faces = sorted((position.faces("X"), position.faces("O")), reverse=True)
        full = "" if faces[0] >= position.rules.faces else "The cube is full. "
        tie = ", for taking a face first" if faces[0] == faces[1] else ""
        return f"{full}{names[position.result]} wins, {faces[0]} to {faces[1]}{tie}."
    where = colours[position.must_play] if position.must_play else "any face"
    return f"{names[position.player]} plays on {where}."


def landing(turn: Turn, colours: Names = COLOUR_NAMES) -> str:
    return f"The marker lands on {colours[face_of(turn.landed)]}."


def verdict(judged: Verdict, names: Names, colours: Names = COLOUR_NAMES) -> str:
    """What a line did, or why it did nothing."""
    owner, face = names[judged.player], colours[judged.face]
    if judged.outcome == "scored":
        return f"{owner}'s line takes {face}."
    reason = {
        "spent": "it is spent, having taken a face already",
        "already-won": f"{face} was already won",
        "contested": "the mover has a line there too",
    }[judged.outcome]
    return f"{owner}'s line on {face} does not score: {reason}."


def clock(seconds: float) -> str:
    """A moment of a video, such as 1:07."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
