"""When a bare cube is pieced together, and from which views. `mosaic` does the piecing."""

from companion.referee import cubes, poses
from companion.referee.appearance.views import View
from companion.referee.cubes import Cube
from companion.referee.lattice.beam import Beam
from companion.referee.lattice.mosaic import Mosaic
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import Bare

_EVERY = 0.5  # seconds between two tries at a whole cube, which are slow
_MOST_VIEWS = 100  # since the last sure one, after which the cube is as good as lost
_BRIEFLY = 5.0  # seconds out of view, beyond which little is left of the last sure cube
_PIECED = 0.3  # the chance that a mosaic's cubes include the true one


class Piecing:
    def __init__(self) -> None:
        self._mosaic: Mosaic | None = None  # for as long as the cube is lost
        self._sure: Odds[Bare] | None = None  # the last step that bore out the last sure position
        self._since: list[View] = []  # those after it, until the mosaic has had them
        self._pieced_at = 0.0

    def offer(self, beam: Beam[Bare], odds: Odds[Bare], last: Cube | None) -> None:
        """Call on every step. `last` is the last sure position."""
        view = odds.view
        if odds.accounts_for_all and odds.best.cube == last and view.steady:
            self._mosaic, self._sure, self._since = None, odds, []
            return
        self._since.append(view)
        if not self._mosaic and (beam.lost > 0.5 or len(self._since) > _MOST_VIEWS):
            if self._sure and sum(each.moment.blind for each in self._since) < _BRIEFLY:
                self._mosaic = Mosaic(self._sure.poses, self._sure.best.cube)
            else:
                self._mosaic, self._since = Mosaic(poses.spread(beam.mirrored)), [view]
        if mosaic := self._mosaic:
            while self._since:
                mosaic.step(self._since.pop(0))
            if view.steady and not 0 <= view.moment.seconds - self._pieced_at < _EVERY:
                self._pieced_at, found = view.moment.seconds, mosaic.cubes(view.current)
                if found and (beam.lost > 0.5 or cubes.colours_of(odds.best.cube) not in found):
                    shares = [(Bare.at(colours), _PIECED * share) for colours, share in found.items()]
                    beam.explain(shares, mosaic.mirror_log_odds)
