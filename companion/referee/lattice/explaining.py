"""From a whole cube, read afresh, to the hypotheses that account for it."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np

from companion.cube.facelets import SOLVED, UNMARKED, with_facelet
from companion.referee import cubes
from companion.referee.appearance.disguises import as_scanned
from companion.referee.appearance.sightings import Sighting
from companion.referee.cubes import WHITE_CENTRE, Cube, Disguises
from companion.referee.lattice.scanning import readings
from companion.referee.lattice.weighing import costs_along
from companion.referee.model import chances
from companion.referee.model.history import Hypothesis
from companion.referee.model.hypotheses import Faulty, Settled
from companion.referee.model.nearness import nearest
from companion.referee.model.retrace import MOST_TURNS_BACKWARD, Retracer, backward
from companion.rules.cube import HouseRules, Position
from companion.scan.assembly import Assembly

_WORTH_RETRACING = 0.02  # a candidate's probability, under which only its likeliest markers are tried
_IN_DOUBT = 0.3  # the chance that a scan which asks for more has the cube among its candidates
_CLEARLY_BETTER = 3.0  # natural log of the odds

Explained = list[tuple[Hypothesis, float]]


@dataclass(frozen=True)
class Known:
    """What is known of the game before the cube is read."""

    rules: HouseRules
    bases: Sequence[Settled]  # from which the game may have gone on, the last ruling first
    is_unplayed: bool  # so that it may open, or have opened, on any cube
    sightings: Sequence[Sighting] = ()


def explanations(found: Assembly, known: Known, retracer: Retracer) -> Generator[None, None, Explained]:
    """Yields whenever a retracing needs more time."""
    explained: Explained = []
    if known.is_unplayed and not (found.colours_known or found.lists_all):
        return explained  # any cube may open a game, so the next looks would settle on the nearest of the wrong ones
    for candidate, chance in found.candidates:
        possible = sorted(readings(candidate), key=lambda cube: not _adds_up(cube))
        for cube in possible if chance > _WORTH_RETRACING else possible[:1]:
            disguises = as_scanned(candidate, cube) if chance > _WORTH_RETRACING else None
            if hypothesis := (yield from _legally(cube, known, retracer, disguises)):
                explained.append((hypothesis, chance * (1 if found.colours_known else _IN_DOUBT)))
                break
    are_marks_known = "?" not in with_facelet(found.marks, WHITE_CENTRE, ".")
    if not explained and found.colours_known and all(found.faces) and are_marks_known:
        cube = next(readings(found))
        explained.append((_unexplained(cube, known, retracer, as_scanned(found, cube)), 0.99))
    return explained


def _legally(
    cube: Cube, known: Known, retracer: Retracer, disguises: Disguises | None
) -> Generator[None, None, Hypothesis | None]:
    """Without `disguises`, it is not worth retracing."""
    if known.is_unplayed and cubes.marks_of(cube) == UNMARKED:
        return Settled.at(Position(known.rules, cubes.colours_of(cube)))
    if disguises is None:
        return None
    may_be_joined = known.is_unplayed and not _has_old_markers(cube, known)
    logged = known.bases[0]
    for base in (*known.bases, *[Settled.at(Position(known.rules, SOLVED))] * may_be_joined):
        while not (retracing := retracer.retrace(base, cube, disguises)).is_done:
            yield
        if retracing.histories:
            return max(retracing.histories, key=lambda history: _turns_shared(history, logged))
        if not retracing.is_exhaustive:  # nor would a search from further back be
            break
    if may_be_joined and _adds_up(cube):
        return _from_a_scramble(cube, known) if cubes.count_markers(cube) <= MOST_TURNS_BACKWARD else None
    return None


def _adds_up(cube: Cube) -> bool:
    """Whether it has as many of each marker as turns leave. To find that no game leads to a cube takes long."""
    marks = cubes.marks_of(cube)
    return marks.count("X") - marks.count("O") in (0, 1)


def _turns_shared(one: Hypothesis, other: Hypothesis) -> int:
    return sum(a.after == b.after for a, b in zip(one.turns, other.turns, strict=False))


def _has_old_markers(cube: Cube, known: Known) -> bool:
    """A rematch opens on the cube as the last game left it."""
    return cubes.colours_of(cube) == known.bases[0].position.colours != SOLVED


def _from_a_scramble(cube: Cube, known: Known) -> Hypothesis | None:
    """Many openings lead to the cube, so the looks from before its last twists have to choose."""
    if not (histories := list(backward(cube, known.rules))):
        return None
    cost_of = dict(zip(histories, costs_along(histories, known.sightings, chances.MIRRORED).sum(0), strict=True))
    best = min(cost_of, key=cost_of.__getitem__)
    rivals = (cost for history, cost in cost_of.items() if history.start != best.start)
    return best if min(rivals, default=np.inf) > cost_of[best] + _CLEARLY_BETTER else None


def _unexplained(cube: Cube, known: Known, retracer: Retracer, disguises: Disguises) -> Faulty:
    base, retracing = known.bases[0], retracer.retrace(known.bases[0], cube, disguises)
    runs = {run.cube: run for run in retracing.furthest}
    near = nearest(cube, runs) if retracing.is_exhaustive else None
    if near and not (known.is_unplayed and _has_old_markers(cube, known)):
        return Faulty.of(runs[near], cube, "out-of-view")
    if known.is_unplayed:
        bare = Settled.at(Position(known.rules, cubes.colours_of(cube)))
        return Faulty.of(bare, cube, "old-markers" if _has_old_markers(cube, known) else "untraced")
    return Faulty.of(base, cube, "out-of-view" if retracing.is_exhaustive else "untraced")
