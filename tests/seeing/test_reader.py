import re
from dataclasses import replace

import numpy as np
import pytest

from companion.cube.facelets import COLOURS, NORMALS, SOLVED, UNMARKED, VIEWS, with_facelet
from companion.scan.looks import TURNED, glances
from tests.support.stills import CORNER_VIEW, PEN, PRINTED, photo, played_cube
from vision import encoding, quads
from vision.reader import FaceReader
from vision.synth import hands, optics, rooms
from vision.synth.faces import face_picture, random_make
from vision.synth.finishes import Finish
from vision.synth.markers import SLAPDASH
from vision.synth.scenes import random_scene
from vision.synth.solid import AXES, Pose, draw_cube, facing
from vision.synth.stickers import Form, Sticker, dot

CUBE = played_cube(3)


@pytest.fixture(scope="module")
def reader():
    return FaceReader()


def read_as_in_net(faces, pose, face):
    """The colours and marks of the reading that lies on a face, turned to match it."""
    truth = pose.quad(face)
    gaps = {(f, k): np.abs(np.roll(f.quad, -k, axis=0) - truth).max() for f in faces for k in range(4)}
    found, turn = min(gaps, key=gaps.get)
    assert gaps[found, turn] < 0.12 * pose.width
    return tuple("".join(text[cell] for cell in TURNED[turn]) for text in (found.colour_text(), found.mark_text()))


def truth(cube, face):
    return tuple(text[9 * face : 9 * face + 9] for text in cube)


@pytest.mark.parametrize("body", ["black", "white", "stickerless"])
@pytest.mark.parametrize("markers", [PRINTED, PEN], ids=["printed", "pen"])
@pytest.mark.parametrize("face", [1, 2])
def test_reads_colours_and_markers_at_any_roll(reader, body, markers, face):
    image, pose = photo(*CUBE, face=face, roll=0.7 * face, body=body, markers=markers, seed=4)
    assert read_as_in_net(reader.read(image), pose, face) == truth(CUBE, face)


@pytest.mark.parametrize(("shape", "size"), [("disc", 0.35), ("ring", 0.35), ("bolt", 0.5)])
def test_a_small_sticker_is_seen_though_it_is_well_off_the_middle_of_its_tile(reader, shape, size):
    kinds = (Sticker(Form(shape, size), (140, 50, 120)),) * 2
    for face in range(1, 6):
        image, _ = photo(SOLVED, "X" * 54, face=face, markers=kinds, slop=SLAPDASH, width=120, seed=face)
        assert reader.read(image)[0].marks[:, 0].max() < 0.5


def test_a_logo_under_a_lamp_that_turns_white_to_orange_is_no_sticker_once_its_face_is_known_to_be_white(reader):
    (look,) = glances(reader.read(photo(SOLVED, face=0, tilt=(0, 0, 0), seed=6, gains=(0.3, 0.65, 1))[0]))
    assert look.marks[4, 0] < 0.1 and look.on_white().marks[4, 0] > 0.9


def test_a_logos_rings_change_with_a_sticker_and_not_with_the_lamp_or_the_way_up(reader):
    def rings(marks=UNMARKED, **view):
        image, _ = photo(SOLVED, marks, face=0, tilt=(0, 0, 0), markers=(dot((60, 60, 60), 0.3),) * 2, seed=3, **view)
        (face,) = reader.read(image)
        return face.rings

    logo = rings()
    assert logo.min() < 0.9
    assert np.linalg.norm(rings(roll=1.2, gains=(0.55, 0.7, 0.8), width=130) - logo) < 0.07
    assert np.linalg.norm(rings(with_facelet(UNMARKED, 4, "X")) - logo) > 0.2


@pytest.mark.parametrize("around", ["....", "XOXO"], ids=["alone", "among markers"])
def test_a_sticker_on_a_logo_is_told_from_the_logo_whatever_is_around_it(reader, around):
    def is_marked(centre, seed):
        marks = f"{around}{centre}{around}".ljust(54, ".")
        image, _ = photo(SOLVED, marks, face=0, markers=(dot((190, 90, 30), 0.4),) * 2, seed=seed)
        return reader.read(image)[0].marks[4, 0] < 0.5

    with_logos = [seed for seed in range(20) if random_make(np.random.default_rng(seed), "black").logo is not None]
    bare, marked = (np.mean([is_marked(centre, seed) for seed in with_logos]) for centre in ".X")
    assert bare < 0.15 and marked > 0.85  # one of these logos is a cross


@pytest.mark.parametrize(
    "finish",
    [Finish(cap=1.15), Finish(centre=1.1, chamfer=1), Finish(bevel=0.16, relief=(1.3, 0.6))],
    ids=["round centre", "large centre", "bevels"],
)
def test_the_shape_of_a_tile_is_not_taken_for_a_sticker(reader, finish):
    pictures = (photo(SOLVED, finish=finish, seed=seed)[0] for seed in range(8))
    assert np.mean([reader.read(image)[0].marks[:, 0].min() for image in pictures]) > 0.8


@pytest.mark.parametrize(("others", "centre"), [(".", "."), ("X", "?")])
def test_a_doubtful_centre_is_taken_for_bare_only_on_a_face_with_no_other_marker(reader, others, centre):
    (face,) = reader.read(photo(SOLVED, others.ljust(54, "."), face=0, tilt=(0, 0, 0))[0])
    face.marks[4] = 0.4, 0.3, 0.3, 0
    assert face.mark_text()[4] == centre


def test_between_orange_and_yellow_lies_an_amber_that_is_not_guessed(reader):
    """A face of nothing but the one colour, so that there is no other to judge it by."""
    readings = []
    for green in range(110, 231, 8):
        image, pose = photo(SOLVED, face=4, scheme={"O": (20, green, 235)})
        readings.append(read_as_in_net(reader.read(image), pose, 4)[0][4])
    assert re.fullmatch(r"O+\?+Y+", "".join(readings))


@pytest.mark.parametrize(
    "scheme",
    [{"R": (30, 26, 145), "O": (16, 12, 228)}, {"R": (105, 5, 245), "O": (25, 55, 250)}],
    ids=["scarlet orange", "magenta red"],
)
def test_fluorescent_colours_that_a_camera_shifts_are_told_apart(reader, scheme):
    image, pose = photo("WRGYOBRBO" * 6, scheme=scheme)
    assert read_as_in_net(reader.read(image), pose, 2)[0] == "WRGYOBRBO"


@pytest.mark.parametrize("scheme", [{"O": "purple"}, {"R": "pink"}, {"B": "purple"}, {"W": "black"}])
def test_a_colour_that_is_none_of_the_six_is_unsure(reader, scheme):
    image, pose = photo("WRGYOBRBO" * 6, body="stickerless", scheme=scheme, seed=2)
    assert read_as_in_net(reader.read(image), pose, 2)[0] == "WRGYOBRBO".replace(*scheme, "?")


def test_doubt_about_one_cell_withholds_the_others_that_are_only_likely(reader):
    (face,) = reader.read(photo(SOLVED)[0])
    red = np.array([0.99] * 7 + [0.8, 0.8])
    names = np.outer(red, np.eye(6)[1]) + np.outer(1 - red, np.eye(6)[4])
    assert replace(face, names=names).colour_text() == "RRRRRRRRR"
    names[0, [1, 4]] = 0.5
    assert replace(face, names=names).colour_text() == "?RRRRRR??"


@pytest.mark.parametrize("width", [42, 90, 300, 450])
def test_finds_faces_from_cells_of_14_pixels_to_frame_filling(reader, width):
    image, pose = photo(CUBE[0], width=width, tilt=(0, 0, 0))
    assert read_as_in_net(reader.read(image), pose, 2)[0] == truth(CUBE, 2)[0]


@pytest.mark.parametrize("width", [150, 440])
def test_a_solved_stickerless_face_is_one_face_and_not_nine(reader, width):
    image, pose = photo(SOLVED, body="stickerless", width=width, tilt=(0, 0, 0))
    (face,) = reader.read(image)
    assert read_as_in_net([face], pose, 2) == ("G" * 9, "." * 9)


def test_reads_three_faces_of_a_corner_view(reader):
    image, pose = photo(*CUBE, tilt=CORNER_VIEW, width=220)
    faces = reader.read(image)
    assert [read_as_in_net(faces, pose, face) for face in (0, 1, 2)] == [truth(CUBE, face) for face in (0, 1, 2)]


def test_a_finger_makes_a_cell_covered_and_its_marker_unsure(reader):
    image, pose = photo(CUBE[0], tilt=(0, 0, 0))
    tip = quads.on_face(pose.quad(2), quads.CELL_CENTRES)[5]
    hands.draw_limbs(image, [hands.Limb(np.array([tip, tip + np.array([200, 30])]), 52)], np.array([120, 150, 205]))
    (face,) = reader.read(image)
    assert (face.covered > 0.6).sum() == 1
    assert read_as_in_net([face], pose, 2)[1] == ".....?..."


@pytest.mark.parametrize("order", [2, 4, 5])
def test_other_sizes_of_cube_are_not_faces(reader, order):
    rng = np.random.default_rng(order)
    make, canvas = random_make(rng, "black"), rooms.room(rng, (640, 480))
    picture = face_picture(make, rng.integers(6, size=(order, order)), [None] * order**2)
    draw_cube(canvas, Pose(facing(2), np.array([320, 240]), 260), lambda _: picture, make.plastic, np.zeros(3))
    assert reader.read(optics.photograph(canvas, optics.Camera(np.ones(3)), rng)) == []


@pytest.mark.parametrize("seed", range(8))
def test_keyboards_and_charts_are_not_faces(reader, seed):
    rng = np.random.default_rng(seed)
    canvas = rooms.room(rng, (640, 480))
    rooms.draw_grid(canvas, rng, np.array([320, 240]), 45)
    assert reader.read(optics.photograph(canvas, optics.Camera(np.ones(3)), rng)) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 2), (17, 17)])
def test_absurd_shapes_have_no_faces(reader, shape):
    assert reader.read(np.zeros((*shape, 3), np.uint8)) == []


def test_the_shape_code_is_the_same_from_every_corner_and_can_be_undone():
    quad = np.array([[-30.0, -25], [20, -15], [30, 25], [-20, 15]])
    for turn in range(4):
        assert encoding.shape_code(np.roll(quad, turn, axis=0)) == pytest.approx(encoding.shape_code(quad))
    back = encoding.shape_quad(encoding.shape_code(quad))
    assert any(np.allclose(np.roll(back, turn, axis=0), quad) for turn in range(4))


def test_the_renderer_is_seeded_and_lays_faces_out_as_the_rules_do():
    first, again = (random_scene(np.random.default_rng(5)).image for _ in range(2))
    assert np.array_equal(first, again)
    for face, (right, down, out) in zip(COLOURS, AXES.tolist(), strict=True):
        top = next(top for top in COLOURS if NORMALS[top] == tuple(-step for step in down))
        assert NORMALS[face] == tuple(out) == tuple(np.cross(down, right))
        assert VIEWS[face, top] == tuple(range(9 * COLOURS.index(face), 9 * COLOURS.index(face) + 9))
