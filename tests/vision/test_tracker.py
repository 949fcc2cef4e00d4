"""Following one cube through a video."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from companion.film import Script, shots
from tests.support.stills import photo, played_cube
from vision.poser import Poser
from vision.reader import FaceReader
from vision.tracker import FaceTracker

COLOURS = played_cube(3)[0]
GREEN = 2


def test_a_face_keeps_its_number_and_first_corner_through_a_half_turn():
    tracker = FaceTracker()
    seen = [tracker.read(photo(COLOURS, roll=step * 0.15)[0], step / 8)[0] for step in range(22)]
    assert len({(face.track, face.colour_text()) for face in seen}) == 1


@pytest.mark.parametrize("has_frames", [False, True])
def test_a_stall_leaves_less_doubt_of_how_the_cube_is_held_than_as_long_out_of_sight(has_frames):
    tracker, before, after = FaceTracker(), photo(COLOURS)[0], photo(COLOURS, roll=0.2)[0]
    tracker.read(before, 0)
    for step in range(1, 8) if has_frames else ():
        tracker.read(np.zeros_like(before), step / 15)
    slip = tracker.read(after, 8 / 15)[0].slip
    assert slip > 0.7 if has_frames else slip < 0.3


def test_a_face_that_changed_in_a_stall_is_read_afresh():
    tracker, later = FaceTracker(), photo(played_cube(4)[0])[0]
    tracker.read(photo(COLOURS)[0], 0)
    assert sorted(tracker.read(later, 0.25)[0].colour_text()) == sorted(FaceTracker().read(later, 0)[0].colour_text())


def test_a_face_is_read_again_only_when_it_has_changed(monkeypatch):
    reads, read_quads = [], FaceReader.read_quads
    monkeypatch.setattr(FaceReader, "read_quads", lambda *given: reads.append(1) or read_quads(*given))
    tracker, (image, _) = FaceTracker(), photo(COLOURS)
    first = [tracker.read(image, step / 20)[0].colour_text() for step in range(6)]
    assert len(reads) < 3
    assert tracker.read(photo(played_cube(4)[0])[0], 0.3)[0].colour_text() != first[-1]


def test_a_face_that_was_read_in_a_quick_move_is_read_again_at_rest(monkeypatch):
    read_at, read_quads = [], FaceReader.read_quads
    monkeypatch.setattr(FaceReader, "read_quads", lambda *given: read_at.append(step) or read_quads(*given))
    tracker, (image, _) = FaceTracker(), photo(COLOURS, width=110)
    for step in range(24):  # a reading that is a second old is made afresh, and the first is so at the last move
        tracker.read(np.roll(image, 14 * min(max(step - 11, 0), 4), axis=1), step / 15)
    assert read_at[:2] == [0, 15] and read_at[2:] == [18]


def test_a_cube_that_never_moves_gives_way_to_one_that_does():
    spare = cv2.resize(photo(played_cube(4)[0])[0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    held = cv2.resize(photo(COLOURS)[0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    tracker, nothing = FaceTracker(), np.zeros_like(held)
    frames = [nothing] * 3 + [np.roll(held, 3 * step, axis=1) for step in range(18)] + [nothing] * 12
    seen = [tracker.read(np.hstack([spare, right]), step / 6) for step, right in enumerate(frames)]
    assert seen[2][0].quad.max(0)[0] < spare.shape[1] < seen[20][0].quad.min(0)[0]
    assert not any(seen[21:])


def test_the_games_cube_is_seen_where_a_spare_once_lay():
    spare, held = (
        cv2.resize(photo(each)[0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        for each in (played_cube(4)[0], COLOURS)
    )
    tracker, nothing = FaceTracker(), np.zeros_like(held)
    moving = [(spare, np.roll(held, 3 * step, axis=1)) for step in range(18)]
    frames = [(spare, nothing)] * 3 + moving + [(nothing, nothing)] * 20 + [(held, nothing)] * 6
    seen = [tracker.read(np.hstack(pair), step / 6) for step, pair in enumerate(frames)]
    assert seen[20][0].quad.min(0)[0] > spare.shape[1] > seen[-1][0].quad.max(0)[0]


def test_a_cube_is_found_at_once_in_a_picture_of_another_shape():
    tracker, (image, pose) = FaceTracker(), photo(COLOURS)
    tracker.read(image, 0)
    (face,) = tracker.read(np.vstack([np.zeros_like(image), image]), 1 / 6)
    assert np.allclose(face.quad.mean(0) - (0, len(image)), pose.quad(GREEN).mean(0), atol=0.05 * pose.width)


def test_a_tiny_picture_is_read_in_its_own_pixels():
    image, pose = photo(COLOURS)
    scale = 24 / pose.width
    (face,) = FaceTracker().read(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), 0)
    assert np.allclose(face.quad.mean(0), scale * pose.quad(GREEN).mean(0), atol=2)


def followed(script, seconds):
    tracker = FaceTracker()
    return [(shot, tracker.read(shot.image, shot.seconds)) for shot in islice(shots(script), round(15 * seconds))]


def test_each_side_keeps_its_hold_while_the_cube_is_turned_over():
    sides = defaultdict(set)
    for _, faces in followed(Script(1, size=(320, 240)), 7)[15:]:
        for face in faces:
            if face.sureness * face.trust > 0.9:
                sides[face.hold].add("WRGYRB"[face.names[4].argmax()])  # red and orange are easily confused
    assert len(sides) >= 4 and all(len(centres) == 1 for centres in sides.values())


def test_the_layer_that_turns_is_seen_and_its_cells_are_not_read():
    seen = followed(Script(2, moves=("G1",), out_of_view=0, seat="shoulder", size=(400, 300)), 9)
    turning = [faces for shot, faces in seen if shot.turn and 0.5 < abs(shot.turn.angle) < 1.1]
    at_rest = [faces for shot, faces in seen[15:] if not shot.turn and not shot.beat.moving]
    assert np.mean([faces[0].motion[0] < 0.5 for faces in turning]) > 0.5
    assert np.mean([faces[0].motion[0] > 0.5 for faces in at_rest]) > 0.9
    across_the_front = [faces for shot, faces in seen if shot.turn and shot.turn.axis == 0 and faces in turning]
    assert across_the_front and all(faces[0].clarity.sum() < 6 for faces in across_the_front)


def test_the_nearer_of_a_cube_and_its_mirror_image_is_followed_whichever_came_first():
    cube = cv2.resize(photo(COLOURS)[0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    size = cube.shape[1::-1]
    image = cv2.warpAffine(cv2.flip(cube, 1), cv2.getRotationMatrix2D(np.divide(size, 2), 0, 0.7), size)
    tracker = FaceTracker()
    pairs = [(np.zeros_like(cube), image)] * 2 + [(cube, image)] * 8
    seen = [tracker.read(np.hstack(pair), step / 6) for step, pair in enumerate(pairs)]
    assert seen[1][0].quad.min(0)[0] > size[0] > max(faces[0].quad.max(0)[0] for faces in seen[5:])


def test_what_could_only_be_a_squashed_cube_is_let_go(monkeypatch):
    image, tracker, settle = photo(COLOURS)[0], FaceTracker(), Poser.settle
    assert tracker.read(image, 0)

    def squashed(*arguments):
        posed = settle(*arguments)
        middle = posed and posed.place.centre
        return posed and replace(posed, outline=(posed.outline - middle) * (1, 0.65) + middle, sureness=1, error=0.01)

    monkeypatch.setattr(Poser, "settle", squashed)
    assert not [tracker.read(np.roll(image, 8 * step, axis=1), step / 6) for step in range(1, 7)][-1]
