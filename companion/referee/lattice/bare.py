"""The lattice of a cube without markers."""

from companion.cube.facelets import SOLVED
from companion.referee.appearance.views import View
from companion.referee.cubes import Cube, colours_of
from companion.referee.lattice.beam import Beam, Width
from companion.referee.lattice.odds import Odds
from companion.referee.lattice.piecing import Piecing
from companion.referee.lattice.scanning import Scanner
from companion.referee.lattice.searching import WideSearch, offer_twins
from companion.referee.model import chances
from companion.referee.model.bare import Bare
from companion.referee.model.reflecting import twin_colours
from companion.scan.assembly import Assembly

_WIDTH = Width(kept=1500, extended=60, twisted=150)  # cubes; wider than a game's, as any twist may follow any other
_NEAR, _FAR = (0.25, 8_000), (0.7, 60_000)  # the chance of each further twist, and how many cubes
_LONG_GAP, _TOO_LONG = 2.0, 16.0  # seconds of twisting for which the far search is needed, and is of no use


class BareLattice:
    def __init__(self) -> None:
        self._beam = Beam([(Bare.at(SOLVED), 1.0)], 1.0, _WIDTH)
        self._search, self._scanner, self._piecing = WideSearch[Bare](), Scanner(), Piecing()

    def reflect(self, odds: Odds[Bare], exchanged: str) -> None:
        offer_twins(self._beam, odds.listed, lambda each: Bare.at(twin_colours(colours_of(each.cube), exchanged)))

    def step(self, view: View, last: Cube | None, is_lost: bool) -> tuple[Odds[Bare], Assembly | None]:
        """`last` is the last sure position. `is_lost` says that it is not trusted, however well the beam does.

        Gives a reading of the whole cube too, if one has just been made.
        """
        beam, found = self._beam, None
        beam.step(view)
        odds = Odds(beam, view)
        self._scanner.watch(view, odds.accounts_for_all and odds.best.cube == last and not is_lost)
        if self._search.is_due(view, odds.accounts_for_all):
            roots, missed = [(Bare.at(SOLVED), chances.SOLVED_AGAIN if last else 1.0)], self._search.missed
            roots = [(Bare((last,)), 1.0), *roots] if last else roots
            self._search.widen(beam, roots, *(_FAR if _LONG_GAP < missed < _TOO_LONG else _NEAR))
        if (is_lost or beam.lost > 0.5) and (found := self._scanner.scan(view)) and found.candidates:
            shares = {each.colours: chance for each, chance in reversed(found.candidates)}
            beam.explain([(Bare.at(colours), share) for colours, share in shares.items()], found.mirror_log_odds)
        self._piecing.offer(beam, odds, last)
        return (odds if odds.accounts_for_all else Odds(beam, view)), found
