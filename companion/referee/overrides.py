"""How the referee goes on when the players have changed the log."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import reduce

from companion.referee.lattice.game import GameLattice
from companion.referee.lattice.odds import Odds
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Settled
from companion.referee.observing.moments import Moment
from companion.referee.reckoning import Reckoning
from companion.rules.cube import IllegalMove

_LIKELY, _SURE = 0.5, 0.97  # chances: that the cube is ahead of a tap, and that it is as the log has it
_MOMENTS = 600  # that are kept; a minute or two with the cube in view


class Overrides:
    """To put an early turn right, players undo the later ones too, tap the right move, and leave the cube as it is.

    So an undo sets the reckoning aside, with the moments from then on, and a tap takes it up again.
    """

    def __init__(self) -> None:
        self._aside: tuple[Reckoning, Settled] | None = None  # with the log that it had
        self._since: list[Moment] = []

    def watch(self, odds: Odds[Hypothesis], logged: Settled | None) -> None:
        """Call on every step."""
        is_as_logged = logged and odds.best.cube == logged.cube and odds.of_best > _SURE
        if self._aside and not is_as_logged and len(self._since) < _MOMENTS:
            self._since.append(odds.view.moment)
        else:
            self._aside, self._since = None, []

    def undone(self, reckoning: Reckoning, before: Settled, logged: Settled) -> Reckoning:
        """The one to go on with, now that the log has gone back from `before`."""
        self._aside = self._aside or (reckoning, before)
        return Reckoning(deepcopy(reckoning.appearance), _afresh(logged, reckoning, chances.STILL_AHEAD))

    def changed(self, reckoning: Reckoning, before: Settled, logged: Settled) -> Reckoning:
        """The same, after a tapped move or any other change."""
        (kept, its_log), since = self._aside or (reckoning, before), self._since
        self._aside, self._since = None, []
        for moment in since:
            kept.step(moment, its_log, {})
        if onward := _onward(logged, kept.lattice.account.odds):
            taken_back = chances.STILL_AS_SEEN if kept is reckoning else 1 / chances.STILL_AHEAD
            kept.lattice.retell([(logged, taken_back), *onward])
            return Reckoning(kept.appearance, kept.lattice)
        return Reckoning(reckoning.appearance, _afresh(logged, reckoning, chances.STILL_AS_SEEN))


def _afresh(logged: Settled, reckoning: Reckoning, still_as_seen: float) -> GameLattice:
    """The cube is as the log has it now, or at those odds as it was last seen."""
    odds = reckoning.lattice.account.odds
    as_seen = [(Faulty.of(logged, odds.best.cube, "out-of-view"), still_as_seen)] * (odds.best.cube != logged.cube)
    return GameLattice(logged.position.rules, [(logged, 1.0), *as_seen], odds.mirrored)


def _onward(logged: Settled, odds: Odds[Hypothesis]) -> list[tuple[Settled, float]]:
    """The believed games with the tapped move put in, if they are likely to go on from it."""
    games = [(game, each.chance) for each in odds.listed for game in _replayed(logged, each.hypothesis)]
    return games if sum(chance for game, chance in games if game.cube != logged.cube) > _LIKELY else []


def _replayed(logged: Settled, believed: Hypothesis) -> Iterator[Settled]:
    """A tapped move was missed, or was taken for another. The turns from there on come after it."""
    later = [turn for turn in believed.turns if turn.after.turns >= logged.position.turns]
    if believed.is_legal and later and later[0].after.turns == logged.position.turns:
        for turns in (later[1:], later):
            with suppress(IllegalMove):
                game = reduce(Settled.after, (turn.move for turn in turns), logged)
                if game.position.colours == believed.position.colours:
                    yield game
                    return
