"""What the cube may be when the players have changed the log."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce

from companion.referee.lattice.explaining import Explained
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Settled
from companion.rules.cube import IllegalMove, Position

_LIKELY = 0.5


def after_override(logged: Settled, before: Position, odds: Odds[Hypothesis], is_undo: bool) -> Explained:
    """As the log has it now, or as it was last seen. `before` is the position that the log had."""
    if odds.best.cube == logged.cube:
        return [(logged, 1.0)]
    as_seen = Faulty.of(logged, odds.best.cube, "out-of-view")
    if is_undo:
        return [(logged, 1.0), (as_seen, chances.STILL_AHEAD)]
    onward = [(game, each.chance) for each in odds.listed for game in _onward(logged, before, each.hypothesis)]
    if sum(chance for game, chance in onward if game.cube != logged.cube) > _LIKELY:
        return [(logged, chances.STILL_AS_SEEN), *onward]
    return [(logged, 1.0), (as_seen, chances.STILL_AS_SEEN)]


def _onward(logged: Settled, before: Position, believed: Hypothesis) -> Iterator[Settled]:
    """A tapped move was missed, or was taken for another. The turns that were still to be ruled come after it."""
    unruled = [turn for turn in believed.turns if turn.before.turns >= before.turns]
    if believed.is_legal and unruled and unruled[0].before == before and logged.position.turns == before.turns + 1:
        for turns in (unruled[1:], unruled):
            with suppress(IllegalMove):
                game = reduce(Settled.after, (turn.move for turn in turns), logged)
                if game.position.colours == believed.position.colours:
                    yield game
                    return
