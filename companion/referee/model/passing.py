"""The cubes that a history has passed through, any of which a look may have been of."""

from functools import lru_cache
from itertools import accumulate

from companion.cube.twists import Twist
from companion.referee import cubes
from companion.referee.cubes import Cube
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Twisting


def passed(history: Hypothesis, turns: int) -> list[Cube]:
    """In so many of its last turns, and since."""
    found = [cubes.pack(history.position.colours, history.position.marks), history.cube]
    for turn in history.turns[-turns:]:
        before = turn.before
        found += _stages(before.colours, before.marks, turn.move.facelet, before.player, turn.twists)
    while isinstance(history, Faulty):
        history = history.earlier
        found.append(history.cube)
    if isinstance(history, Twisting):
        undone = (twist.inverse() for twist in reversed(history.made))
        found += accumulate(undone, cubes.twist, initial=history.cube)
    return found


@lru_cache(1024)
def _stages(colours: str, marks: str, facelet: int, player: str, twists: tuple[Twist, ...]) -> tuple[Cube, ...]:
    cube = cubes.pack(colours, marks)
    return cube, *accumulate(twists, cubes.twist, initial=cubes.marked(cube, facelet, player))
