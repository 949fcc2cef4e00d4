"""Which look is which face, and which way up: the search over both, down to legal cubes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import permutations
from typing import NamedTuple

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import COLOURS, tops
from companion.scan.looks import TURNED, Look
from companion.scan.marks import marks_of
from companion.scan.pieces import along_face, legal_cubes, rotation_bounds
from vision.arrays import Array
from vision.readings import CENTRE, spell

MARGIN = 9.0  # natural log of the odds beyond which a rival is not worth finding
MOST_OVERRULED = 17.0  # about three cells that were read with confidence
HOPELESS = 40.0  # overruled score beyond which a fit is too far off to learn colours from
_MISREAD = 0.002  # the least probability that any colour has of any cell
_WRONG_NEIGHBOUR = 0.03
_ASSIGNMENTS = 12
_LAYOUTS = 40
_FAILURES_EACH, _FAILURES_IN_ALL = 4, 12
_NEIGHBOURS = np.array([[COLOURS.index(top) for top in tops(face)] for face in COLOURS])
_SIDES_TURNED = (np.arange(4) + np.arange(4)[:, None]) % 4


@dataclass(frozen=True)
class Fit:
    """A legal cube, and the looks laid on it. Scores are log odds against looks of nothing in particular."""

    colours: str
    marks: str  # "?" where unsure or unseen, "*" for a sticker whose owner is not known
    score: float
    faces: tuple[Look | None, ...]  # turned as in the net
    sources: tuple[int, ...]  # each face's position among the looks that were given
    overruled: float  # the score given up by reading cells as other than their likeliest colour
    neighbours_overruled: float  # likewise, for the centres that were seen beside each face
    calibration: Calibration  # by which the looks were read
    mirrored: bool  # whether they were turned back from a mirror image


class _Candidate:
    """A look's evidence in each of its four rotations. None stands for a face that was not shown."""

    def __init__(self, look: Look | None, calibration: Calibration) -> None:
        self.look = look
        names = calibration.names(look) if look else np.full((9, 6), 1 / 6)
        marks = marks_of(look, calibration) if look else "?" * 9
        self.cells = cell_scores(names)
        self.sides = side_scores(calibration.by_place(look.beside) if look else np.zeros((4, 6)))
        self.marks = ["".join(marks[cell] for cell in cells) for cells in TURNED]
        self.best_cells = self.cells[0].max(1).sum() - self.cells[0, CENTRE].max()  # the centre aside
        # The centre's and the neighbours' say, by face and rotation. Of rotations that look alike, only the best stays.
        scores = self.cells[0, CENTRE, :, None] + _neighbour_scores(self.sides) + (np.log(look.frames) if look else 0)
        pattern = np.array([list(spell(names, COLOURS, 0.8)), list(marks)])[:, TURNED]
        alike = (pattern[:, :, None] == pattern[:, None]).all((0, 3))
        best_alike = np.where(alike, scores[:, None], -np.inf).argmax(2)
        self.rotation_scores = np.where(best_alike == np.arange(4), scores, -np.inf)


def cell_scores(names: Array) -> Array:
    """A face's probabilities as scores, by rotation, cell and colour."""
    return np.log(6 * (names + _MISREAD) / (1 + 6 * _MISREAD))[TURNED]


def side_scores(beside: Array) -> Array:
    """What was seen of a face's neighbours as scores, by side and colour."""
    seen = beside.sum(1, keepdims=True)
    return np.log(_WRONG_NEIGHBOUR + 4 * beside / (seen + 1e-9)) * np.minimum(seen, 1)


def _neighbour_scores(sides: Array) -> Array:
    """By face and rotation."""
    return sides[_SIDES_TURNED, _NEIGHBOURS[:, None]].sum(2)


def score_bound(cells: Array, sides: Array) -> float:
    """A score that no legal cube can beat, centres aside, from the six faces' `cell_scores` and `side_scores`."""
    neighbours = sum(along_face(_neighbour_scores(sides[face])[face], face) for face in range(6))
    return float((rotation_bounds(cells) + neighbours).max())


class _Layout(NamedTuple):
    """A candidate for each face, and how far each is turned once that has been chosen."""

    least_cost: float  # minus a score that none of its cubes can beat
    chosen: tuple[int, ...]
    turns: tuple[int, ...] = ()
    centres: float = 0.0  # the part of the score that comes from centres and neighbours


def fits(
    looks: Sequence[Look], calibration: Calibration, mirrored: bool = False, prior: float = 0.0, floor: float = -np.inf
) -> list[Fit]:
    """The best cube and its close rivals, best first. Scores include `prior`, and any under `floor` may be left out."""
    turned_back = [look.mirrored() for look in looks] if mirrored else looks
    candidates = [_Candidate(look, calibration) for look in (*turned_back, None)]
    queue = sorted(_assignments(candidates))
    found: dict[tuple[str, str], Fit] = {}
    failures: Counter[tuple[int, ...]] = Counter()  # layouts that came nowhere near, by assignment
    filled = 0
    while queue and filled < _LAYOUTS and failures.total() < _FAILURES_IN_ALL and prior - queue[0].least_cost > floor:
        layout = heappop(queue)
        if not layout.turns:
            for turned in _turnings(candidates, layout.chosen):
                heappush(queue, turned)
        elif failures[layout.chosen] < _FAILURES_EACH:
            for fit in _fillings(candidates, layout, calibration, mirrored, prior):
                floor = max(floor, fit.score - MARGIN)
                if (rival := found.get((fit.colours, fit.marks))) is None or rival.score < fit.score:
                    found[fit.colours, fit.marks] = fit
            filled += 1
            failures[layout.chosen] += all(fit.overruled > MOST_OVERRULED for fit in found.values())
    return sorted(found.values(), key=lambda fit: -fit.score)


def _assignments(candidates: Sequence[_Candidate]) -> list[_Layout]:
    """The likeliest ways to give each of the six centres a different candidate."""
    gains, ways = np.array([c.best_cells + c.rotation_scores.max(1) for c in candidates]), _ways(len(candidates))
    costs = -np.take_along_axis(gains.T, ways, 1).sum(0)
    best = np.argpartition(costs, _ASSIGNMENTS)[:_ASSIGNMENTS]
    return list(map(_Layout, costs[best].tolist(), map(tuple, ways.T[best].tolist())))


@cache
def _ways(candidates: int) -> Array:
    """By face and way, the candidate that it gets."""
    return np.fromiter(permutations(range(candidates), 6), np.dtype((np.uint8, 6))).T.copy()


def _turnings(candidates: Sequence[_Candidate], chosen: tuple[int, ...]) -> Iterator[_Layout]:
    """The most promising of the 4,096 ways to turn six faces."""
    centres = sum(along_face(candidates[k].rotation_scores[face], face) for face, k in enumerate(chosen))
    bounds = (rotation_bounds(np.stack([candidates[k].cells for k in chosen])) + centres).ravel()
    best = np.argpartition(-bounds, _LAYOUTS)[:_LAYOUTS]
    turns = np.transpose(np.unravel_index(best, (4,) * 6)).tolist()
    for bound, turn, centre in zip(bounds[best].tolist(), turns, np.ravel(centres)[best].tolist(), strict=True):
        yield _Layout(-bound, chosen, tuple(turn), centre)


def _fillings(
    candidates: Sequence[_Candidate], layout: _Layout, calibration: Calibration, mirrored: bool, prior: float
) -> Iterator[Fit]:
    """The best legal cubes that a layout's pieces can make."""
    laid = [(candidates[k], turn) for k, turn in zip(layout.chosen, layout.turns, strict=True)]
    marks = "".join(c.marks[turn] for c, turn in laid)
    faces = tuple(c.look and c.look.turned(turn) for c, turn in laid)
    ideal = sum(c.cells[0].max(1).sum() - c.cells[0, CENTRE, face] for face, (c, _) in enumerate(laid))
    crossed = sum(c.sides.max(1).sum() - _neighbour_scores(c.sides)[f, turn] for f, (c, turn) in enumerate(laid))
    for colours, score in legal_cubes(np.concatenate([c.cells[turn] for c, turn in laid])).items():
        total = score + layout.centres + prior
        yield Fit(colours, marks, total, faces, layout.chosen, ideal - score, crossed, calibration, mirrored)
