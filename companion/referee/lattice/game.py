"""A game's lattice: a start, and the looks since. Where the beam does not account for them, more is offered to it."""

import math
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from companion.cube.facelets import SOLVED
from companion.referee import cubes
from companion.referee.appearance.views import View
from companion.referee.cubes import Cube
from companion.referee.lattice.beam import Beam, Rival, Width
from companion.referee.lattice.eclipse import Eclipse
from companion.referee.lattice.explaining import Explained, Known, explanations
from companion.referee.lattice.footing import Footing
from companion.referee.lattice.gap import Gap
from companion.referee.lattice.hindsight import Hindsight
from companion.referee.lattice.odds import Odds
from companion.referee.lattice.scanning import Scanner, is_plainly_solved
from companion.referee.lattice.searching import WideSearch, offer_games, offer_rare_leaps, offer_twins
from companion.referee.lattice.seats import Seats
from companion.referee.lattice.showing import Showing
from companion.referee.lattice.tempo import Tempo
from companion.referee.lattice.witness import Witness
from companion.referee.model import chances
from companion.referee.model.branches import Branch
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Settled, Twisting
from companion.referee.model.reflecting import twin
from companion.referee.model.retrace import Retracer
from companion.referee.observing.moments import Moment
from companion.rules.cube import HouseRules, Position
from companion.scan.assembly import Assembly

_WIDTH = Width(kept=500, extended=16, twisted=130, favour=20)  # hypotheses, as many as a frame has time for
_NEAR = 0.25, 6_000  # the chance of each further action, and how many cubes, in the search for faults
_LONG_GAP = 3.0  # seconds unseen, after which the beam may lack a whole turn
_DEEP_TRIES = 4  # after which play has gone on too far for a search of every game
_NO_DOUBT = 1e-4  # the chance of the mirror, or of none, under which a scan does not try it
_RESUMED, _OVERRIDDEN = 1.0, 1e-3  # odds of being lost, at a restart and after a tap


@dataclass(frozen=True)
class Account:
    """What the lattice makes of a game on one frame."""

    odds: Odds[Hypothesis]
    is_borne_out: bool = True  # enough of the cube has fitted since a gap for several turns or a fault to be told
    ways: Sequence[Hypothesis] | None = ()  # the legal histories of the best cube, where it matters; None until known
    progress: float | None = None  # of a retracing
    scan: Assembly | None = None  # the last reading of the whole cube, while the looks are not accounted for
    colours: Assembly | None = None  # one that has just been made, and can teach the cube's colours
    haste: float = 1.0  # how many times as fast as usual the players are
    eclipsed: Sequence[Rival[Hypothesis]] = ()  # the games that were in the running before the fault that is best now
    witness: Witness = field(default_factory=Witness)


class GameLattice:
    def __init__(self, rules: HouseRules, start: Explained | None = None, mirrored: float | None = None) -> None:
        """Without a start, any cube may open the game. Without `mirrored`, the cube has not been seen lately."""
        is_fresh = mirrored is None
        unseen = math.inf if is_fresh else 0.0
        self._opening = Settled.at(Position(rules))
        lost = _RESUMED if is_fresh else _OVERRIDDEN
        self._beam = Beam[Hypothesis](start or [(self._opening, 1.0)], lost, _WIDTH, mirrored)
        self._gap, self._search = Gap(unseen), WideSearch[Hypothesis](unseen)
        self._scanner, self._opening_scanner, self._retracer = Scanner(), Scanner(), Retracer()
        self._tempo, self._seats, self._showing, self._may_be_unusual = Tempo(), Seats(), Showing(), False
        self._beam.at_hand = self._seats.at_hand
        self._hindsight, self._footing, self._eclipse = Hindsight(), Footing(self._opening), Eclipse()
        self._explaining: tuple[Assembly, Generator[None, None, Explained]] | None = None  # a scan, and the work on it
        self.account = Account(Odds(self._beam, View(Moment(0.0))), self._gap.is_closed)

    def forget_looks(self) -> None:
        self._scanner = Scanner()

    def retell(self, games: Explained) -> None:
        """Goes on from those in place of its own, which have the same twists. What it has seen still counts."""
        self._beam.replace(games)
        self._gap, self._eclipse, self._explaining = Gap(self._gap.seconds), Eclipse(), None
        self.account = Account(Odds(self._beam, self.account.odds.view), self._gap.is_closed)
        self._footing.retell(self.account.odds)

    def reflect(self, exchanged: str) -> None:
        offer_twins(self._beam, self.account.odds.listed, partial(twin, exchanged=exchanged))

    def step(self, view: View, logged: Settled | None, told: Mapping[Cube, Branch[Hypothesis]]) -> Account:
        """`logged` is the last sure position, and `told` what the players have been asked to make of each cube."""
        self._retracer.begin_frame()
        view = replace(view, moment=self._tempo.paced(view.moment))
        self._beam.thinking = thinking = self._tempo.thinking
        self._seats.see(view.moment)
        self._beam.step(view, told)
        odds, colours = Odds(self._beam, view), None
        if not (logged and logged.position.result):
            odds = self._look_back(self._search_further(odds, logged), logged)
            colours = self._scan_solved(odds, logged) or self._scan(odds, logged)
            odds = self._explain(odds)
        if discount := self._showing.discount(odds):
            self._beam.discount(*discount)
            odds = Odds(self._beam, view)
        if self._eclipse.watch(self._beam, odds, self._footing.firm, self.account.witness):
            odds = Odds(self._beam, view)
        odds, ways = self._retrace(odds, logged)
        self._tempo.watch(odds)
        self._seats.learn(odds)
        self._gap.watch(odds, (logged or self._opening).position)
        witness = self.account.witness.after(odds)
        self._footing.watch(odds, self._gap.is_closed, witness)
        is_borne_out = self._is_borne_out(odds)
        self.account = Account(
            odds,
            is_borne_out,
            ways,
            self._retracer.progress,
            self._scanner.assembly,
            colours,
            thinking.haste,
            self._eclipse.rivals,
            witness,
        )
        return self.account

    def _is_borne_out(self, odds: Odds[Hypothesis]) -> bool:
        return self._gap.is_closed and not self._footing.is_leap(odds.best)

    def _search_further(self, odds: Odds[Hypothesis], logged: Settled | None) -> Odds[Hypothesis]:
        search, is_ahead = self._search, logged is not None and odds.best.position != logged.position
        is_due = search.is_due(odds.view, odds.accounts_for_all and (self._is_borne_out(odds) or not is_ahead))
        if not (is_due or (odds.lost > 0.5 and odds.view.steady and not search.deep_tries)):
            return odds
        if logged is None and self._beam.lost > 0.5 and not any(each.markers for each in odds.sightings):
            return odds  # a scrambled cube, which only a scan can tell
        if self._beam.lost > 0.5 and search.deep_tries:
            self._beam.reopen_mirror(chances.MIRROR_SWITCHED)
        roots, support = self._footing.roots(logged, search.missed), partial(self._footing.support, logged=logged)
        nearest = [(root.history, root.chance) for root in roots[:2]]
        search.widen(self._beam, nearest, *_NEAR, support, beyond=odds.accounts_for_all)
        offer_rare_leaps(self._beam, self._footing.unruled(logged), _NEAR[0])
        is_open = self._beam.lost > 0.5 or (roots[0].missed > _LONG_GAP and not (odds.fits_all and self._gap.is_closed))
        if is_open and search.deep_tries < _DEEP_TRIES:
            search.deep_tries += 1
            offer_games(self._beam, roots, support)
        return Odds(self._beam, odds.view)

    def _look_back(self, odds: Odds[Hypothesis], logged: Settled | None) -> Odds[Hypothesis]:
        if revisions := self._hindsight.revisions(odds, logged, self._gap.is_closed):
            own, *theirs = self._footing.support([odds.best, *revisions]).tolist()
            borne = zip(revisions.items(), theirs, strict=True)
            self._beam.revise({rival: lead * min(support / own, 1) for (rival, lead), support in borne})
            return Odds(self._beam, odds.view)
        return odds

    def _scan_solved(self, odds: Odds[Hypothesis], logged: Settled | None) -> Assembly | None:
        """Each face of a solved cube of unusual colours fits the usual one, so only a scan of them all can tell."""
        if not is_unplayed(logged) or odds.best.position.colours != SOLVED:
            return None
        self._opening_scanner.watch(odds.view, is_accounted_for=False)
        self._may_be_unusual |= logged is not None and not odds.accounts_for_all
        self._may_be_unusual |= any(sighting.has_unusual_colour for sighting in odds.sightings)
        found = self._opening_scanner.scan(odds.view) if self._may_be_unusual else None
        is_news = found and found.calibration.scheme != odds.view.calibration.scheme
        return found if found and is_news and is_plainly_solved(found) else None

    def _scan(self, odds: Odds[Hypothesis], logged: Settled | None) -> Assembly | None:
        is_as_logged = logged is not None and odds.best.position == logged.position
        self._scanner.watch(odds.view, odds.accounts_for_all and is_as_logged and self._gap.is_closed)
        if not self._scanner.assembly:  # the looks that went into the scan have been let go
            self._explaining = None
        if odds.lost <= 0.5 and self._gap.is_closed:
            return None
        is_open = is_unplayed(logged) or _NO_DOUBT < odds.mirrored < 1 - _NO_DOUBT
        found = self._scanner.scan(odds.view, None if is_open else odds.mirrored > 0.5)
        if found and not self._explaining:
            bases = self._footing.bases(logged)
            known = Known(self._opening.start.rules, bases, is_unplayed(logged), self._scanner.sightings)
            self._explaining = found, explanations(found, known, self._retracer)
        return found

    def _explain(self, odds: Odds[Hypothesis]) -> Odds[Hypothesis]:
        if not self._explaining:
            return odds
        found, work = self._explaining
        try:
            next(work)
        except StopIteration as finished:
            self._explaining = None
            if finished.value:
                self._beam.explain(finished.value, found.mirror_log_odds)
                self._gap.scanned(finished.value[0][0], found.colours_known)
                return Odds(self._beam, odds.view)
        return odds

    def _retrace(
        self, odds: Odds[Hypothesis], logged: Settled | None
    ) -> tuple[Odds[Hypothesis], Sequence[Hypothesis] | None]:
        """The beam keeps one history of a cube. Where that is a fault or several turns, there may be others."""
        best = odds.best
        if logged is None or odds.of_best < 0.5 or (best.is_legal and best.position.turns < logged.position.turns + 2):
            return odds, () if odds.of_best >= 0.5 else None
        if is_unplayed(logged) and is_unplayed(best):  # before the first move, any cube will do
            self._beam.reinterpret(Settled.at(Position(best.start.rules, cubes.colours_of(best.cube))))
            return Odds(self._beam, odds.view), ()
        cube = best.base.cube if isinstance(best, Twisting) else best.cube  # its last marker may be a misreading
        for root in self._footing.bases(logged)[:2]:
            if (retracing := self._retracer.retrace(root, cube)).histories or not retracing.is_done:
                break
        if retracing.histories and not best.is_legal:
            self._beam.reinterpret(retracing.histories[0])
            odds = Odds(self._beam, odds.view)
        return odds, retracing.histories if retracing.is_done else None


def is_unplayed(history: Hypothesis | None) -> bool:
    return history is None or not cubes.count_markers(history.cube)
