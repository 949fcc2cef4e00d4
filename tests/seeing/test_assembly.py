from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, SOLVED, UNMARKED, tops, with_facelet
from companion.cube.twists import TWISTS, twisted
from companion.cube.validity import CORNERS
from companion.scan.looks import glances
from companion.scan.survey import Survey
from tests.support.simulation import Eye
from tests.support.stills import CORNER_VIEW, photo, played_cube
from vision.reader import FaceReader


def surveyed(pictures):
    survey = Survey()
    for faces in pictures:
        survey.add(glances(faces))
    return survey.conclude()


def shown(colours, marks=UNMARKED, faces=COLOURS, seed=0, **eye):
    """One reading for each face, in any order and any way up, each under its own light."""
    rng, eye = Random(seed), Eye(seed, **eye)
    for face in rng.sample(faces, len(faces)):
        eye.regrip()
        reading = eye.look_at(colours, marks, (face, rng.choice(tops(face))))
        yield [
            replace(reading, colours=(reading.colours * eye.rng.normal(1, 0.06, 3) * rng.uniform(0.7, 1)).clip(0, 1))
        ]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("mirrored", [False, True])
def test_six_faces_in_any_order_and_rotation(seed, mirrored):
    cube = played_cube(seed)
    found = surveyed(shown(*cube, seed=seed, noise=0.4, mirrored=mirrored))
    assert (found.doubt, found.colours, found.marks) == (None, *cube)
    assert (found.mirror_log_odds > 0) == mirrored


def test_heavy_noise_gives_the_right_cube_or_a_request_and_never_a_wrong_cube():
    right = 0
    for seed in range(25):
        cube = played_cube(seed, turns=4)
        found = surveyed(shown(*cube, seed=seed, noise=(0.7, 1.0, 1.3)[seed % 4 % 3], faces=COLOURS[seed % 3 == 0 :]))
        assert found.doubt or (found.colours, found.marks) == cube
        right += not found.doubt
    assert right >= 5


def test_five_faces_are_enough_when_they_leave_one_sixth():
    cubes = [twisted(SOLVED, Random(seed).choices(TWISTS, k=30)) for seed in range(10)]
    results = [surveyed(shown(cube, faces="WRGOB", noise=0.3)) for cube in cubes]
    for cube, found in zip(cubes, results, strict=True):
        assert found.show == "Y" if found.doubt else found.colours == cube
    assert {found.show for found in results} == {None, "Y"}


def test_an_unseen_face_of_a_marked_cube_is_asked_for():
    assert surveyed(shown(*played_cube(1), faces="WRGOB", noise=0.3)).show == "Y"


def test_too_few_faces_names_the_rest():
    found = surveyed(shown(played_cube(1)[0], faces="WRGG", noise=0.3))
    assert found.doubt == "Not enough faces have been seen: show yellow, orange and blue."


def test_a_twisted_corner_is_named_and_not_mended():
    cube = played_cube(2)[0]
    a, b, c = CORNERS[3]
    cube = with_facelet(with_facelet(with_facelet(cube, a, cube[b]), b, cube[c]), c, cube[a])
    assert "a corner is twisted" in surveyed(shown(cube, noise=0.2)).doubt


def test_a_marker_on_a_solved_face_needs_a_neighbour_to_place_it():
    marks = with_facelet(UNMARKED, 18, "X")
    assert "with a neighbour" in surveyed(shown(SOLVED, marks, noise=0.2)).doubt
    reader = FaceReader()
    views = [photo(SOLVED, marks, face=face, tilt=CORNER_VIEW, width=220)[0] for face in range(6)]
    found = surveyed(map(reader.read, views))
    assert (found.doubt, found.colours, found.marks) == (None, SOLVED, marks)


def test_a_face_that_fits_two_ways_up_needs_a_neighbour_to_place_it():
    cube, reader = "GYGOWBYOBWYRYRBORGRWORGOOGGYWWYYGWOYYBBWOWRRBWGORBBRGB", FaceReader()
    doubt = surveyed(shown(cube, noise=0.2)).doubt
    assert doubt == "More than one cube fits: show the yellow face with a neighbour."
    found = surveyed(reader.read(photo(cube, face=face, tilt=CORNER_VIEW, width=220)[0]) for face in range(6))
    assert (found.doubt, found.colours) == (None, cube)


def test_a_cell_misread_with_confidence_is_put_right_by_the_other_53():
    cube = played_cube(4)[0]
    pictures = list(shown(cube, noise=0.2))
    (face,) = pictures[0]
    other = next(cell for cell in range(9) if face.names[cell].argmax() != face.names[0].argmax())
    cells = np.array([other, *range(1, 9)])
    pictures[0] = [replace(face, colours=face.colours[cells], names=face.names[cells])]
    assert surveyed(pictures).colours == cube


def test_every_cube_that_still_fits_is_a_candidate():
    cube = "GYGOWBYOBWYRYRBORGRWORGOOGGYWWYYGWOYYBBWOWRRBWGORBBRGB"
    first, second, *_ = surveyed(shown(cube, noise=0.2)).candidates
    assert cube in (first[0].colours, second[0].colours)
    assert (first[1], second[1]) == pytest.approx((0.5, 0.5), abs=0.05)


def test_faces_from_two_positions_leave_no_candidate():
    before, after = played_cube(1)[0], played_cube(2)[0]
    found = surveyed([*shown(before, faces="WRG", noise=0.2), *shown(after, faces="YOB", noise=0.2)])
    assert found.doubt.startswith("No real cube looks like this")
    assert found.candidates == ()


BLUE_INK, BLACK_INK = np.array([1, 0.75, 0.5]), np.full(3, 0.6)  # over the cube's white
IN_PLAY = with_facelet(with_facelet(UNMARKED, 10, "X"), 30, "O")


@pytest.mark.parametrize(
    ("others", "chances", "ink", "expected"),
    [
        (IN_PLAY, (0.01, 0, 0, 0.99), BLACK_INK, "."),  # a round logo is no dot among crosses and rings
        (IN_PLAY, (0.3, 0, 0.7, 0), BLUE_INK, "."),
        (UNMARKED, (0.1, 0, 0.9, 0), BLUE_INK, "."),
        (UNMARKED, (0.4, 0, 0, 0.6), BLUE_INK, "."),
        (IN_PLAY, (0.15, 0.85, 0, 0), BLACK_INK, "X"),
        (IN_PLAY, (0.02, 0, 0.98, 0), BLACK_INK, "O"),
        (UNMARKED, (0.01, 0.99, 0, 0), BLACK_INK, "X"),
        (IN_PLAY, (0, 0.5, 0.5, 0), BLACK_INK, "?"),
    ],
)
def test_the_white_centre_is_judged_beside_the_other_markers(others, chances, ink, expected):
    pictures = list(shown(played_cube(1)[0], others, noise=0.2))
    (white,) = (face for (face,) in pictures if face.names[4].argmax() == 0)
    for (face,) in pictures:
        face.dots[:] = BLACK_INK * white.colours[4]
    white.marks[4], white.dots[4] = np.add(chances, 1e-4), ink * white.colours[4]
    found = surveyed(pictures)
    assert (found.marks, found.doubt is None) == (with_facelet(others, 4, expected), expected != "?")
