"""A whole cube from looks at its faces, or what to show next. It would rather ask than be wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from calibration.model import Calibration
from calibration.palette import Sample
from companion.cube.facelets import COLOURS, on_face
from companion.scan.fitting import HOPELESS, MARGIN, MOST_OVERRULED, Fit, fits
from companion.scan.looks import MIRRORED, Look
from companion.scan.schemes import MIRROR_LOG_ODDS, Guess, guesses, mirror_doubt, naming_doubt
from companion.scan.sorting import Sorting, sort_by_centres
from companion.scan.verdict import Assembly, too_few, verdict
from vision.arrays import Array

__all__ = ["MIRROR_LOG_ODDS", "Assembly", "assemble", "gather", "indices", "samples"]

_MOST_LOOKS = 9
_LEARNING_ROUNDS = 2
_WELL_NAMED = 0.01  # log odds for other names
_SAME_NAME = 0.15  # probability that two cells have one name; a colour that is none of the six gives a sixth
_SAME_COLOUR = 0.11  # distance in the chroma plane, on average over a face and doubled for its worst cell


def assemble(
    looks: Sequence[Look], calibration: Calibration | None = None, mirrored: bool | None = None, hasty: bool = False
) -> Assembly:
    """Solves colours, order and rotation together, learning this cube's palette and scheme on the way.

    `mirrored` says whether the pictures are mirror images, if that is known. If it is `hasty`, looks that make no cube
    of the expected colours are not tried on other schemes, which is slow.
    """
    calibration = calibration or Calibration()
    looks = looks[:_MOST_LOOKS]
    if len(looks) < len(COLOURS) - 1:
        return too_few(looks, calibration)
    mirrors = {False: 0.0, True: MIRROR_LOG_ODDS} if mirrored is None else {mirrored: 0.0}
    ranked, sorting = _fitted(looks, [Guess(calibration, way, odds) for way, odds in mirrors.items()])
    is_given_up = hasty and ranked[0].overruled > MOST_OVERRULED
    if not is_given_up and not _is_as_expected(ranked[0], sorting, len(looks), mirrored):
        ranked = _of_any_scheme(looks, calibration, mirrors, ranked, sorting)
    return verdict(ranked)


def _fitted(looks: Sequence[Look], ways: Sequence[Guess]) -> tuple[list[Fit], Sorting]:
    """The fits of guesses that share a scheme, best first, made again with the palette that the best one implies."""
    ranked = _ranked(looks, ways)
    for _ in range(_LEARNING_ROUNDS):
        best = ranked[0]
        sorting = Sorting.of(best.faces, indices(best.colours).reshape(6, 9))
        if best.overruled > HOPELESS:
            break
        learned = replace(best.calibration, palette=sorting.palette)
        ranked = _ranked(looks, [replace(way, calibration=learned) for way in ways])
        if ranked[0].colours == best.colours:
            break
    return ranked, sorting


def _ranked(looks: Sequence[Look], ways: Sequence[Guess]) -> list[Fit]:
    found: list[Fit] = []
    for way in ways:
        floor = max((fit.score for fit in found), default=-np.inf) - MARGIN
        found += fits(looks, way.calibration, way.mirrored, way.prior, floor)
    return _best_first(found)


def _is_as_expected(best: Fit, sorting: Sorting, looks: int, mirrored: bool | None) -> bool:
    """Whether the scheme that was tried first leaves nothing to explain. Misnamed colours can pass for a mirror."""
    return (
        best.overruled + best.neighbours_overruled < MARGIN / 2
        and (all(best.faces) or looks < len(COLOURS))
        and best.mirrored == bool(mirrored)
        and naming_doubt(sorting, best.calibration.scheme) < _WELL_NAMED
        and (mirrored is not None or mirror_doubt(sorting, best.calibration.scheme) < _WELL_NAMED)
    )


def _of_any_scheme(
    looks: Sequence[Look], known: Calibration, mirrors: dict[bool, float], expected: list[Fit], sorting: Sorting
) -> list[Fit]:
    """The fits of the likeliest schemes, or those of the expected one if no other does well."""
    sortings = [sort_by_centres(looks)]
    if expected[0].overruled < HOPELESS:
        sortings.append(_as_pictured(sorting) if expected[0].mirrored else sorting)
    tried = [[fit for way in guesses(each, known, mirrors) for fit in _fitted(looks, [way])[0]] for each in sortings]
    ranked = max(map(_best_first, tried), key=lambda found: found[0].score if found else -np.inf)
    most_overruled = min(expected[0].overruled + MARGIN / 2, MOST_OVERRULED)
    return ranked if ranked and ranked[0].overruled < most_overruled else expected


def _best_first(found: Iterable[Fit]) -> list[Fit]:
    return sorted(found, key=lambda fit: -fit.score)


def _as_pictured(sorting: Sorting) -> Sorting:
    faces = tuple(look and look.mirrored() for look in sorting.faces)
    return replace(sorting, faces=faces, colours=sorting.colours[:, MIRRORED])


def indices(colours: Iterable[str]) -> Array:
    return np.array([COLOURS.index(colour) for colour in colours])


def samples(faces: Sequence[Look | None], colours: str) -> list[Sample]:
    pairs = zip(COLOURS, faces, strict=True)
    return [Sample(look.colours, look.clarity, indices(on_face(colours, face))) for face, look in pairs if look]


def gather(known: Sequence[Look], look: Look) -> list[Look]:
    """The looks with one more, which is merged into any that shows the same face. The best seen come first."""
    gaps = {(k, turn): _gap(old, look.turned(turn)) for k, old in enumerate(known) for turn in range(4)}
    alike = sorted((place for place, gap in gaps.items() if gap < _SAME_COLOUR), key=gaps.__getitem__)
    looks = [*known, look]
    if alike:
        k, turn = alike[0]
        old = known[k]
        looks[k] = old.joined(looks.pop().turned(turn))
        if sum(place[0] == k for place in alike) > 1:  # a symmetric face does not say how their neighbours line up
            sides = max(old.beside, look.turned(turn).beside, key=lambda beside: np.count_nonzero(beside.sum(1)))
            looks[k] = replace(looks[k], beside=sides)
    return sorted(looks, key=lambda each: -each.frames * each.squareness**2)[: 2 * _MOST_LOOKS]


def _gap(a: Look, b: Look) -> float:
    shared = np.minimum(a.clarity, b.clarity) > 0.7
    alike = (a.names * b.names).sum(1)
    if shared.sum() < 6 or a.mark_change(b).max() > 0.6 or (alike[shared] < _SAME_NAME).sum() > 2:
        return np.inf
    change = a.colour_change(b)[shared]
    return float(max(change.mean() * 1.4, change.max() / 2))
