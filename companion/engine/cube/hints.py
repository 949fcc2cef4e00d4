"""The hard level's move, with the reason that a teacher would give for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.cube.facelets import COLOUR_NAMES
from companion.engine.cube.levels import HARD_BUDGET, candidates
from companion.engine.cube.search import PROVED, Search
from companion.rules.cube import Move, Position, play


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str  # a sentence or two, addressed to the mover


def hint(position: Position, seed: int = 0, colours: Mapping[str, str] = COLOUR_NAMES) -> Hint:
    """`colours` names the faces. Raises IllegalMove once the game is over."""
    moves = candidates(position, seed)
    found = Search(position).best(moves, HARD_BUDGET)
    after = play(position, found.move).after
    taken = [colours[face] for face, player in after.won[len(position.won) :] if player == position.player]
    if found.value >= PROVED:
        return Hint(found.move, "It wins the game." if after.result else "It wins by force.")
    if found.value <= -PROVED:
        return Hint(found.move, "Every move loses against best play, and this one holds out longest.")
    return Hint(found.move, f"It takes {' and '.join(taken)}." if taken else "It leaves you the best chances.")
