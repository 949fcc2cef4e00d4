"""Whether the best of some fits is sure enough to be the cube, and if not, what to show next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from calibration.colour_names import reworded
from calibration.model import Calibration
from companion.cube.facelets import COLOUR_NAMES, COLOURS, FACE_AT, PLACES, dot, face_of
from companion.cube.validity import problems
from companion.scan.fitting import MARGIN, MOST_OVERRULED, Fit
from companion.scan.looks import Look
from companion.scan.marks import cube_marks
from companion.scan.pieces import MOST_CUBES
from companion.scan.schemes import MIRROR_LOG_ODDS
from vision.readings import CENTRE, softmax

_MIRROR_DOUBT = "This is either a cube seen in a mirror, or one whose colours run the other way round."
_SURE = 0.99
_SURE_OF_MIRROR = 0.95
_MOST_CANDIDATES = MOST_CUBES * 3 // 4  # fewer than are found, so that it knows when it has left out a close one
_SAME_READING = 0.1
_NAMED_CENTRE = 0.4  # probability; a colour that is none of the six has less of each
_TOUCHED = [[face for normal, face in FACE_AT.items() if dot(piece, normal) > 0] for piece, _ in PLACES]


@dataclass(frozen=True)
class Assembly:
    """`doubt` is None when the cube is known. Otherwise `colours` and `marks` are a best guess with "?" in it."""

    colours: str
    marks: str
    doubt: str | None  # why not, and what to show next
    show: str | None  # the face that would help most
    faces: tuple[Look | None, ...]  # in the order WRGYOB, turned as in the net
    calibration: Calibration  # with this cube's palette and scheme
    colours_known: bool = False  # even if the markers are in doubt, or whether the picture is mirrored
    doubts_only_mirror: bool = False
    mirror_log_odds: float = MIRROR_LOG_ODDS
    # The likeliest cubes of this scheme with their probabilities, best first. Empty if nothing fits.
    candidates: tuple[tuple["Assembly", float], ...] = ()

    @property
    def lists_all(self) -> bool:
        """Whether the candidates are all the cubes that fit, and not some of too many."""
        return sum(chance for _, chance in self.candidates) > _SURE


def verdict(ranked: Sequence[Fit]) -> Assembly:
    """From fits ranked best first."""
    return replace(_decision(ranked), mirror_log_odds=_mirror_log_odds(ranked), candidates=_candidates(ranked))


def _decision(ranked: Sequence[Fit]) -> Assembly:
    best = ranked[0]
    others = [fit for fit in ranked[:_MOST_CANDIDATES] if _is_another_cube(fit, best)]
    pieces = _pieces(best)
    rivals = [fit for fit in others if _pieces(fit) != pieces]
    certain, unseen = _outweighs(best, rivals), _unseen(best)
    if best.overruled > MOST_OVERRULED or (not certain and best.overruled > MARGIN / 2):
        as_read = _as_read(best)
        reasons = "" if unseen else reworded("; ".join(problems(as_read)[:3]), best.calibration.scheme)
        why = f"No real cube looks like this ({reasons})" if reasons else "These faces do not fit together"
        return _asking(best, unseen or _most_different(best.colours, as_read), why)
    if not certain:
        # Where a rival reads every cell the same and only turns a face, seeing that face alone again cannot help.
        turned = not unseen and abs(rivals[0].overruled - best.overruled) < _SAME_READING
        face = unseen or _most_different(best.colours, rivals[0].colours)
        return _asking(best, face, "More than one cube fits", " with a neighbour" if turned else "")
    found = replace(_with_marks(ranked), colours=best.colours, colours_known=True)
    images = (fit for fit in others if fit.mirrored != best.mirrored)
    if not found.doubt and not _outweighs(best, images, _SURE_OF_MIRROR):
        return replace(found, doubt=_MIRROR_DOUBT, doubts_only_mirror=True)
    return found


def too_few(looks: Sequence[Look], calibration: Calibration) -> Assembly:
    """From fewer than five looks."""
    centres = {look: calibration.names(look)[CENTRE] for look in reversed(looks)}
    named = {COLOURS[names.argmax()]: look for look, names in centres.items() if names.max() > _NAMED_CENTRE}
    missing = [face for face in COLOURS if face not in named]
    *first, last = (calibration.colour_names[face] for face in missing)
    all_named = all(names.max() > _NAMED_CENTRE for names in centres.values())
    wanted = f"{', '.join(first)} and {last}" if all_named else "the others"
    doubt = f"Not enough faces have been seen: show {wanted}." if looks else "No cube was found: show all six faces."
    faces = tuple(named.get(face) for face in COLOURS)
    colours = "".join(_read(look, calibration) for look in faces)
    return Assembly(colours, "?" * 54, doubt, missing[0] if all_named else None, faces, calibration)


def _with_marks(ranked: Sequence[Fit]) -> Assembly:
    best = ranked[0]
    rivals = [fit for fit in ranked if _cube(fit) == _cube(best) and _marks_clash(fit.marks, best.marks)]
    if not _outweighs(best, rivals):
        face = _most_different(best.marks, rivals[0].marks)
        return _asking(best, face, "The markers fit more than one way round", " with a neighbour")
    best = replace(best, marks=cube_marks(best.faces, best.calibration))
    if "*" in best.marks:
        doubt = "Whose sticker is whose can be told only from the moves. `companion retrace` works those out."
        return Assembly(best.colours, best.marks, doubt, None, best.faces, best.calibration)
    if "?" in best.marks:
        return _asking(best, _unseen(best) or COLOURS[best.marks.index("?") // 9], "Not every marker is clear")
    return Assembly(best.colours, best.marks, None, None, best.faces, best.calibration)


def _mirror_log_odds(ranked: Sequence[Fit]) -> float:
    best = ranked[0]
    lead = best.score - next((fit.score for fit in ranked if fit.mirrored != best.mirrored), best.score - MARGIN)
    return lead if best.mirrored else -lead


def _candidates(ranked: Sequence[Fit]) -> tuple[tuple[Assembly, float], ...]:
    best = ranked[0]
    if best.overruled > MOST_OVERRULED:
        return ()
    close = [fit for fit in ranked if fit.score > best.score - MARGIN and _cube(fit)[1] == _cube(best)[1]]
    marks = cache(lambda faces: cube_marks(faces, best.calibration))
    likeliest: dict[tuple[str, str], Fit] = {}
    for fit in close[:_MOST_CANDIDATES]:
        likeliest.setdefault((fit.colours, marks(fit.faces)), fit)
    cubes = [Assembly(*cube, None, None, fit.faces, best.calibration) for cube, fit in likeliest.items()]
    chances = softmax(np.array([fit.score for fit in (*likeliest.values(), *close[_MOST_CANDIDATES:])]))
    return tuple(zip(cubes, chances[: len(cubes)].tolist(), strict=True))


def _cube(fit: Fit) -> tuple[str, dict[str, str]]:
    """What makes two fits the same cube. Whether to say pink or red is no reason to refuse it."""
    displaced = {place: name for place, name in fit.calibration.scheme.items() if name in COLOUR_NAMES.values()}
    return fit.colours, displaced


def _is_another_cube(fit: Fit, best: Fit) -> bool:
    """Single faces of a solved cube fit every arrangement, so the usual one stands until it is contradicted."""
    return fit.colours != best.colours or (bool(best.calibration.scheme) and _cube(fit) != _cube(best))


def _pieces(fit: Fit) -> set[tuple[int, ...]]:
    """Where each colour is, in terms of the looks alone. Other names, letters or a mirror leave this as it is."""
    source = dict(zip(COLOURS, fit.sources, strict=True))
    return {
        (source[colour], source[face_of(facelet)], *sorted(source[face] for face in _TOUCHED[facelet]))
        for facelet, colour in enumerate(fit.colours)
    }


def _outweighs(best: Fit, rivals: Iterable[Fit], sure: float = _SURE) -> bool:
    return 1 / (1 + sum(np.exp(fit.score - best.score) for fit in rivals)) > sure


def _marks_clash(a: str, b: str) -> bool:
    return any(p != q and "?" not in (p, q) for p, q in zip(a, b, strict=True))


def _unseen(fit: Fit) -> str | None:
    return COLOURS[fit.faces.index(None)] if None in fit.faces else None


def _most_different(a: str, b: str) -> str:
    differences = np.array([p != q for p, q in zip(a, b, strict=True)]).reshape(6, 9)
    return COLOURS[int(differences.sum(1).argmax())]


def _read(look: Look | None, calibration: Calibration) -> str:
    return "".join(COLOURS[name] for name in calibration.names(look).argmax(1)) if look else "?" * 9


def _as_read(fit: Fit) -> str:
    return "".join(_read(look, fit.calibration) for look in fit.faces)


def _asking(fit: Fit, face: str, why: str, how: str = "") -> Assembly:
    doubt = f"{why}: show the {fit.calibration.colour_names[face]} face{how}."
    return Assembly(_as_read(fit), fit.marks, doubt, face, fit.faces, fit.calibration)
