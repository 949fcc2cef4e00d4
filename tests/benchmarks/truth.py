"""What the referee's first two steps made of a rendered film, beside what the renderer drew."""

from collections import Counter

import numpy as np

from companion.cube.facelets import PLACES
from companion.cube.twists import TWISTS
from companion.referee import Referee, cubes, poses
from vision import quads
from vision.holds import SPOTS_OF

MIDDLES = np.array([(2 * np.array(piece) + normal) / 3 for piece, normal in PLACES])
TOLD_WITHIN = 4  # frames after a twist has ended


def true_pose(face, shot, script):
    """That which lays the face's cells nearest to where the renderer drew them."""
    drawn = shot.pose.pixels(MIDDLES)
    drawn = drawn * (-1, 1) + (script.size[0], 0) if script.mirrored else drawn
    apart = drawn[poses.FACELETS[:, SPOTS_OF[face.hold]]] - quads.on_face(face.quad, quads.CELL_CENTRES)
    return int(np.where(script.mirrored == poses.MIRRORED, np.square(apart).sum((1, 2)), np.inf).argmin())


def views(frames):
    """By frame, as the lattice got it, or None if it got nothing."""
    referee = Referee()
    for faces, seconds in frames:
        referee.see(faces, seconds)
        view = referee._account.odds.view
        yield view if view.moment.seconds == seconds else None


def looks(script, seen, shots):
    """Each look as it ended, with the codes of the cells that it was of: before any twist under way, and after."""
    found = {}
    for view, shot in zip(seen, shots, strict=True):
        beat = shot.beat
        cube = cubes.pack(beat.colours, beat.marks)
        both = cubes.as_array([cube, cubes.twist(cube, beat.twist) if beat.twist else cube])
        for sighting in view.current if view and beat.touch is None else ():
            found[sighting.name] = sighting, both[:, sighting.facelets[true_pose(sighting.look, shot, script)]]
    return list(found.values())


def twists(script, story, frames, seen, shots):
    """A count of how each twist in view was told, by the names in `TwistFits`."""
    told = {k: int(view.moment.twist.argmax()) for k, view in enumerate(seen) if view and view.moment.twist is not None}
    count = Counter()
    for beat in (beat for beat in story.beats if beat.twist):
        ends = int(beat.start * script.rate), int((beat.start + beat.seconds) * script.rate) + 2
        turning = next((told.pop(k) for k in range(ends[0] + 3, ends[1] + TOLD_WITHIN) if k in told), None)
        if all(frames[k][0] for k in ends):
            before, after = (true_pose(frames[k][0][0], shots[k], script) for k in ends)
            index = TWISTS.index(beat.twist)
            count[_kind(poses.TURNINGS[index, before], turning, poses.BEFORE[:, index, after] == before)] += 1
            count["missed_and_slipped"] += turning is None and before != after
    return count + Counter(spurious=len(told))


def _kind(made, told, explains):
    if told is None:
        return "missed"
    (axis, layer, way), (its_axis, its_layer, its_way) = (np.unravel_index(each, (3, 3, 2)) for each in (made, told))
    (has_stayed, is_carried), apart = explains, (abs(layer - its_layer), way != its_way)
    kinds = {(0, False): "right", (0, True): "opposite", (1, False): "beside"} if has_stayed else {}
    kinds = {(2, True): "carried_for_far", (1, True): "carried_for_middle"} if is_carried else kinds
    return kinds.get(apart, "other") if axis == its_axis else "other"
