"""Which look is which face, and which way up: the search over both, down to legal cubes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.model import Calibration
from companion.cube.facelets import COLOURS, tops
from companion.scan.looks import TURNED, Look
from companion.scan.pieces import along_face, legal_cubes, rotation_bounds
from vision.arrays import Array
from vision.encoding import MARK_PRIOR
from vision.readings import spell

MARGIN = 9.0  # natural log of the odds beyond which a rival is not worth finding
HOPELESS = 40.0  # overruled score at which the looks are plainly not of one cube, and searching stops
_MISREAD = 0.002  # the least probability that any colour has of any cell
_WRONG_NEIGHBOUR = 0.03
_ASSIGNMENTS = 12
_ARRANGEMENTS = 40
_SURE_MARK = 0.9
_NEIGHBOURS = np.array([[COLOURS.index(top) for top in tops(face)] for face in COLOURS])


@dataclass(frozen=True)
class Fit:
    """A legal cube, and the looks laid on it. Scores are log odds against looks of nothing in particular."""

    colours: str
    marks: str  # "?" where unsure or unseen, "*" for a dot whose owner is not known
    score: float
    faces: tuple[Look | None, ...]  # turned as in the net
    overruled: float  # the score given up by reading cells as other than their likeliest colour


class _Candidate:
    """A look's evidence in each of its four rotations. None stands for a face that was not shown."""

    def __init__(self, look: Look | None, calibration: Calibration) -> None:
        self.look = look
        names = calibration.names(look) if look else np.full((9, 6), 1 / 6)
        marks = _marks(look, calibration) if look else "?" * 9
        self.table = np.log(6 * (names + _MISREAD) / (1 + 6 * _MISREAD))[TURNED]
        self.marks = ["".join(marks[cell] for cell in cells) for cells in TURNED]
        spelt = spell(names, COLOURS, 0.8)
        self._patterns = [("".join(spelt[cell] for cell in TURNED[k]), self.marks[k]) for k in range(4)]
        self.worth = self.table[0].max(1).sum() - self.table[0, 4].max() + (np.log(look.frames) if look else 0)

    def rotation_scores(self, face: int) -> Array:
        """The centre's and the neighbours' say on each rotation. Of rotations that look alike, only the best stays."""
        scores = np.full(4, self.table[0, 4, face])
        if self.look:
            seen = self.look.beside.sum(1, keepdims=True)
            odds = np.log(_WRONG_NEIGHBOUR + 4 * self.look.beside / (seen + 1e-9)) * np.minimum(seen, 1)
            scores += [np.roll(odds, -k, axis=0)[np.arange(4), _NEIGHBOURS[face]].sum() for k in range(4)]
            scores += np.log(self.look.frames)
        best = {self._patterns[k]: k for k in np.argsort(scores)}
        return np.where(np.isin(np.arange(4), list(best.values())), scores, -np.inf)


def _marks(look: Look, calibration: Calibration) -> str:
    chances = calibration.marks(look) * MARK_PRIOR[:3]
    marks = spell(chances / chances.sum(1, keepdims=True), ".XO", _SURE_MARK)
    if calibration.markers.dots:
        return marks
    return "".join(
        "*" if mark in "XO" and dot else mark for mark, dot in zip(marks, look.marks.argmax(1) == 3, strict=True)
    )


def fits(looks: Sequence[Look], calibration: Calibration, floor: float = -np.inf) -> list[Fit]:
    """The best cube and its close rivals, best first. Cubes that score under `floor` may be left out."""
    candidates = [_Candidate(look, calibration) for look in (*looks, None)]
    arrangements = []
    for chosen in _assignments(candidates):
        extras = sum(along_face(c.rotation_scores(face), face) for face, c in enumerate(chosen)) + np.zeros((4,) * 6)
        bounds = rotation_bounds(np.stack([c.table for c in chosen])) + extras
        for flat in np.argsort(-bounds, axis=None)[:_ARRANGEMENTS]:
            turns = np.unravel_index(flat, bounds.shape)
            arrangements.append(
                (float(bounds[turns]), float(extras[turns]), list(zip(chosen, map(int, turns), strict=True)))
            )
    found: dict[tuple[str, str], Fit] = {}
    for tried, (bound, extra, laid) in enumerate(sorted(arrangements, key=lambda entry: -entry[0])[:_ARRANGEMENTS]):
        if bound <= floor or (tried > 3 and all(fit.overruled > HOPELESS for fit in found.values())):
            break
        table = np.concatenate([c.table[turn] for c, turn in laid])
        marks = "".join(c.marks[turn] for c, turn in laid)
        faces = tuple(c.look and c.look.turned(turn) for c, turn in laid)
        ideal = table.max(1).sum() - table[np.arange(4, 54, 9), np.arange(6)].sum()
        for colours, score in legal_cubes(table).items():
            if (colours, marks) not in found or found[colours, marks].score < score + extra:
                found[colours, marks] = Fit(colours, marks, score + extra, faces, ideal - score)
                floor = max(floor, score + extra - MARGIN)
    return sorted(found.values(), key=lambda fit: -fit.score)


def _assignments(candidates: Sequence[_Candidate]) -> list[tuple[_Candidate, ...]]:
    """The likeliest ways to give each of the six centres a different candidate."""
    beam: list[tuple[float, tuple[_Candidate, ...]]] = [(0.0, ())]
    for face in range(6):
        grown = [
            (score + c.worth + c.table[0, 4, face], (*chosen, c))
            for score, chosen in beam
            for c in candidates
            if c not in chosen
        ]
        beam = sorted(grown, key=lambda entry: -entry[0])[:200]
    return [chosen for _, chosen in beam[:_ASSIGNMENTS]]
