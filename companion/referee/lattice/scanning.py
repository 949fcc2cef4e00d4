"""Reading the whole cube afresh, from the looks that the beam could not account for."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, product, takewhile

import numpy as np

from companion.cube.facelets import COLOUR_NAMES, COLOURS, SOLVED, with_facelet
from companion.referee import cubes
from companion.referee.appearance.sightings import Sighting
from companion.referee.appearance.views import View
from companion.referee.cubes import WHITE_CENTRE, Cube
from companion.scan.assembly import Assembly, assemble, gather
from companion.scan.looks import Look
from vision.arrays import Array
from vision.readings import unusual_share

_KEPT = 60  # looks from which a cube is rebuilt; older ones are likely of another position
_FACES_TRIED = 9  # the most in one scan: six, and a few that were of an earlier position
_TRIES_AS_BEFORE = 12  # after which the camera may have been changed for one that mirrors, or does not
_A_TWIST = 0.6  # the chance from which a twist counts against the cube's being calm
_CALM = 4.0  # seconds with no more than one twist; a cube that is being twisted gives only slow, useless scans
_EVERY = 0.5  # seconds between two scans, which are slow
_MOST_UNSURE = 4  # markers, beyond which the unsure cells are taken to be bare
_UNUSUAL = 0.5  # the chance that a face is of none of the usual colours
_PLAINLY_BARE = 0.9  # the probability under which a marker is tried on the white centre
_FORM_AS_COLOUR = 0.35  # the difference in colour that a unit of form is worth


class Scanner:
    def __init__(self) -> None:
        self.assembly: Assembly | None = None
        self.sightings: deque[Sighting] = deque(maxlen=_KEPT)
        self._scanned: set[tuple[float, int]] = set()  # the steady looks that the last scan had
        self._accounted_for: set[tuple[float, int]] = set()
        self._scanned_at, self._tries = -np.inf, 0
        self._twists = -np.inf, -np.inf  # when the last two were seen; one alone may be a mistake

    def watch(self, view: View, is_accounted_for: bool) -> None:
        if view.moment.twist is not None and view.moment.twist.sum() > _A_TWIST:
            self._twists = self._twists[1], view.moment.seconds
        if is_accounted_for and view.steady:
            self.sightings.clear()
            self.assembly, self._accounted_for, self._tries = None, view.steady, 0
        else:
            ended = (sighting for sighting in view.ended if sighting.name not in self._accounted_for)
            self.sightings.extend(sighting for sighting in ended if sighting.is_scannable)

    def scan(self, view: View, mirrored: bool | None = None) -> Assembly | None:
        """The cube as the latest looks show it, if there is a steady look that the last scan did not have."""
        now = view.moment.seconds
        if view.steady <= self._scanned or 0 <= now - self._scanned_at < _EVERY or 0 <= now - self._twists[0] < _CALM:
            return None
        self._scanned, self._scanned_at = view.steady, now
        current = (sighting for sighting in view.current if sighting.is_scannable)
        latest = takewhile(lambda each: each.look.end >= self._twists[0], (*current, *reversed(self.sightings)))
        looks = _faces(latest)
        self._tries += (may_be_whole := len(looks) >= len(COLOURS))
        mirrored = mirrored if self._tries <= _TRIES_AS_BEFORE else None
        self.assembly = assemble(looks, view.calibration, mirrored, hasty=not may_be_whole)
        return self.assembly


def _faces(newest_first: Iterable[Sighting]) -> list[Look]:
    """As many as can be tried. A face that is shown again in other lights must not crowd out the rest."""
    looks: list[Look] = []
    known: list[Sighting] = []  # those that no other face could be taken for
    for sighting in newest_first:
        more = gather(looks, sighting.look)
        if len(more) > len(looks) and any(map(sighting.repeats, known)):
            continue
        if len(more) > _FACES_TRIED:
            break
        looks = more
        if sighting.is_steady and not sighting.has_few_colours:
            known.append(sighting)
    return looks


def is_plainly_solved(found: Assembly) -> bool:
    """One plain face in two lights passes for two, so all six must be seen, and an unusual colour must look so."""
    if (found.doubt and not found.doubts_only_mirror) or found.colours != SOLVED:
        return False
    return all(
        look and (name in COLOUR_NAMES.values() or np.average(unusual_share(look.names)) > _UNUSUAL)
        for look, name in zip(found.faces, found.calibration.colour_names.values(), strict=True)
    )


def readings(found: Assembly) -> Iterator[Cube]:
    """The cubes that a scan may mean, the plainest first: its stickers may be either player's, and a marker a logo."""
    colours, marks = found.colours, found.marks
    unsure = [facelet for facelet, mark in enumerate(marks) if mark == "?"]
    choices = dict.fromkeys(unsure, ".XO") if len(unsure) <= _MOST_UNSURE else {}
    if marks[WHITE_CENTRE] in "XO*":
        choices[WHITE_CENTRE] = marks[WHITE_CENTRE] + "."
    elif (white := found.faces[0]) and white.marks[WHITE_CENTRE, 0] < _PLAINLY_BARE:
        choices[WHITE_CENTRE] = ".XO"
    for chosen in islice(product(*choices.values()), 3**_MOST_UNSURE):
        variant = marks.replace("?", ".")
        for facelet, mark in zip(choices, chosen, strict=True):
            variant = with_facelet(variant, facelet, mark)
        yield from (cubes.pack(colours, owned) for owned in _with_owners(found, variant))


def _with_owners(found: Assembly, marks: str) -> list[str]:
    """Stickers of unknown kinds fall into two groups, either of which may be X's."""
    unowned = [facelet for facelet, mark in enumerate(marks) if mark == "*"]
    if not unowned:
        return [marks]
    places = np.array([_place(found, facelet) for facelet in unowned])
    places -= places.mean(0)
    along = places @ np.linalg.svd(places)[2][0]
    order = np.array(unowned)[np.argsort(along)].tolist()
    # X has as many as O or one more, unless some cannot be seen. Then the groups part where they are furthest apart.
    even = max((len(marks) - marks.count(".") + 1) // 2 - marks.count("X"), 0)
    widest = 1 + int(np.diff(np.sort(along)).argmax()) if len(order) > 1 else 0
    groups = order[:even], order[::-1][:even], order[:widest], order[widest:]
    return [*{"".join(m if m != "*" else "XO"[f not in x] for f, m in enumerate(marks)): None for x in groups}]


def _place(found: Assembly, facelet: int) -> Array:
    """Its sticker's colour and form, as a point that lies near those of its kind."""
    look, cell = found.faces[facelet // 9], facelet % 9
    assert look, "a sticker was seen there"
    form = look.forms[cell] / (np.linalg.norm(look.forms[cell]) + 1)
    return np.append(found.calibration.stickers(look).colours[cell], _FORM_AS_COLOUR * form)
