"""A whole cube from looks at its faces, or what to show next. It would rather ask than be wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.model import Calibration
from calibration.palette import Palette, Sample
from companion.cube.facelets import COLOUR_NAMES, COLOURS, UNMARKED, on_face
from companion.cube.validity import problems
from companion.scan.arranging import HOPELESS, MARGIN, Fit, fits
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import HIDDEN

_SURE = 0.99
MIRROR_LOG_ODDS = -4.5  # before anything is seen
_MOST_OVERRULED = 17.0  # about three cells that were read with confidence
_SAME_READING = 0.1
_MOST_LOOKS = 9
_LEARNING_ROUNDS = 2
_SAME_COLOUR = 0.11  # distance in the chroma plane, on average over a face and doubled for its worst cell


@dataclass(frozen=True)
class Assembly:
    """`doubt` is None when the cube is known. Otherwise `colours` and `marks` are a best guess with "?" in it."""

    colours: str
    marks: str
    doubt: str | None  # why not, and what to show next
    show: str | None  # the face that would help most
    faces: tuple[Look | None, ...]  # in the order WRGYOB, turned as in the net
    calibration: Calibration
    colours_known: bool = False  # even if the markers are in doubt
    mirror_log_odds: float = MIRROR_LOG_ODDS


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
    if shared.sum() < 6 or a.mark_change(b).max() > 0.6 or ((a.names * b.names).sum(1)[shared] < 0.2).sum() > 2:
        return np.inf
    change = a.colour_change(b)[shared]
    return float(max(change.mean() * 1.4, change.max() / 2))


def assemble(looks: Sequence[Look], calibration: Calibration | None = None) -> Assembly:
    """Solves colours, order and rotation together, learning this cube's palette on the way."""
    calibration = calibration or Calibration()
    looks = looks[:_MOST_LOOKS]
    if len(looks) < len(COLOURS) - 1:
        return _too_few(looks, calibration)
    ranked, mirror_log_odds = _both_ways_round(looks, calibration)
    for _ in range(_LEARNING_ROUNDS):
        best = ranked[0]
        if best.overruled > HOPELESS:
            break
        calibration = replace(calibration, palette=Palette.fit(samples(best.faces, best.colours)))
        ranked, mirror_log_odds = _both_ways_round(looks, calibration)
        if ranked[0].colours == best.colours:
            break
    return replace(_verdict(ranked, calibration), mirror_log_odds=mirror_log_odds)


def _both_ways_round(looks: Sequence[Look], calibration: Calibration) -> tuple[list[Fit], float]:
    """The fits, allowing that the camera mirrors its picture, and the log odds that it does."""
    plain = fits(looks, calibration)
    floor = plain[0].score - MARGIN - MIRROR_LOG_ODDS
    mirrored = fits([look.mirrored() for look in looks], calibration, floor)
    mirrored = [replace(fit, score=fit.score + MIRROR_LOG_ODDS) for fit in mirrored]
    ranked = sorted(plain + mirrored, key=lambda fit: -fit.score)
    return ranked, mirrored[0].score - plain[0].score if mirrored else -MARGIN


def _verdict(ranked: Sequence[Fit], calibration: Calibration) -> Assembly:
    best = ranked[0]
    rivals = [fit for fit in ranked if fit.colours != best.colours]
    certain, unseen = _outweighs(best, rivals), _unseen(best)
    if best.overruled > _MOST_OVERRULED or (not certain and best.overruled > MARGIN / 2):
        as_read = _as_read(best, calibration)
        reasons = [] if unseen else problems(as_read)[:3]
        why = f"No real cube looks like this ({'; '.join(reasons)})" if reasons else "These faces do not fit together"
        return _asking(best, calibration, unseen or _most_different(best.colours, as_read), why)
    if not certain:
        face = unseen or _most_different(best.colours, rivals[0].colours)
        # Where a rival reads every cell the same and only turns a face, seeing that face alone again cannot help.
        turned = not unseen and abs(rivals[0].overruled - best.overruled) < _SAME_READING
        return _asking(best, calibration, face, "More than one cube fits", " with a neighbour" if turned else "")
    return replace(_with_marks(ranked, calibration), colours=best.colours, colours_known=True)


def _with_marks(ranked: Sequence[Fit], calibration: Calibration) -> Assembly:
    best = ranked[0]
    rivals = [fit for fit in ranked if fit.colours == best.colours and _marks_clash(fit.marks, best.marks)]
    if not _outweighs(best, rivals):
        face = _most_different(best.marks, rivals[0].marks)
        return _asking(best, calibration, face, "The markers fit more than one way round", " with a neighbour")
    # Cells that were not seen are taken to be bare only on a cube that shows no sign of a marker anywhere.
    bare = all(look.marks[look.covered < HIDDEN, 0].min(initial=1) > 0.5 for look in best.faces if look)
    marks = UNMARKED if bare else best.marks
    if "*" in marks:
        doubt = "Whose dot is whose can be told only in a game, from the first move."
        return Assembly(best.colours, marks, doubt, None, best.faces, calibration)
    if "?" in marks:
        return _asking(best, calibration, _unseen(best) or COLOURS[marks.index("?") // 9], "Not every marker is clear")
    return Assembly(best.colours, marks, None, None, best.faces, calibration)


def _outweighs(best: Fit, rivals: Iterable[Fit]) -> bool:
    return 1 / (1 + sum(np.exp(fit.score - best.score) for fit in rivals)) > _SURE


def _marks_clash(a: str, b: str) -> bool:
    return any(p != q and "?" not in (p, q) for p, q in zip(a, b, strict=True))


def _unseen(fit: Fit) -> str | None:
    return COLOURS[fit.faces.index(None)] if None in fit.faces else None


def _most_different(a: str, b: str) -> str:
    differences = np.array([p != q for p, q in zip(a, b, strict=True)]).reshape(6, 9)
    return COLOURS[int(differences.sum(1).argmax())]


def _read(look: Look | None, calibration: Calibration) -> str:
    return "".join(COLOURS[name] for name in calibration.names(look).argmax(1)) if look else "?" * 9


def _as_read(fit: Fit, calibration: Calibration) -> str:
    return "".join(_read(look, calibration) for look in fit.faces)


def _asking(fit: Fit, calibration: Calibration, face: str | None, why: str, how: str = "") -> Assembly:
    doubt = f"{why}: show the {COLOUR_NAMES[face]} face{how}." if face else f"{why}: show every face again."
    return Assembly(_as_read(fit, calibration), fit.marks, doubt, face, fit.faces, calibration)


def _too_few(looks: Sequence[Look], calibration: Calibration) -> Assembly:
    by_centre = {_read(look, calibration)[4]: look for look in reversed(looks)}
    missing = [face for face in COLOURS if face not in by_centre]
    wanted = ", ".join(COLOUR_NAMES[face] for face in missing[:-1]) + " and " + COLOUR_NAMES[missing[-1]]
    doubt = f"Not enough faces have been seen: show {wanted}." if looks else "No cube was found: show all six faces."
    faces = tuple(by_centre.get(face) for face in COLOURS)
    return Assembly(
        "".join(_read(look, calibration) for look in faces), "?" * 54, doubt, missing[0], faces, calibration
    )
