"""Cubes of any six colours, from rendered photos."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.model import Calibration
from companion.cube.facelets import SOLVED
from companion.scan.assembly import assemble, gather, indices
from companion.scan.draft import Draft
from companion.scan.looks import glances
from tests.support.stills import CORNER_VIEW, photo, played_cube
from vision.reader import FaceReader

CUBE = played_cube(5)
JAPANESE = {"Y": "blue", "B": "yellow"}
OTHER_WAY_ROUND = {"R": "orange", "O": "red"}


@pytest.fixture(scope="module")
def looks_at():
    reader = FaceReader()

    def looks_at(cube, scheme, faces=(3, 0, 5, 1, 4, 2), **look):
        looks = []
        for face in faces:
            for glance in glances(reader.read(photo(*cube, face=face, roll=1.5 * face, scheme=scheme, **look)[0])):
                looks = gather(looks, glance)
        return looks

    return looks_at


def result(found):
    return found.doubt, found.colours, found.marks, found.calibration.scheme


@pytest.mark.parametrize(
    "scheme",
    [
        JAPANESE,
        {"O": "purple"},
        {"O": "pink"},
        {"R": "pink", "B": "purple"},
        {"W": "black"},
        JAPANESE | {"R": "pink"},
        {"R": "green", "G": "yellow", "Y": "red"},
    ],
    ids=str,
)
def test_any_six_colours_are_rebuilt_and_then_named_by_place(looks_at, scheme):
    found = assemble(looks_at(CUBE, scheme, body="stickerless"))
    assert result(found) == (None, *CUBE, scheme)
    assert found.mirror_log_odds < 0
    names = np.concatenate([found.calibration.names(look) for look in found.faces])
    assert names[np.arange(54), indices(CUBE[0])].min() > 0.8
    assert Draft.of(found).calibration().scheme == scheme


def test_a_palette_that_the_namer_has_shifted_is_the_usual_cube(looks_at):
    red_as_orange_and_orange_as_yellow = np.eye(6)[[0, 4, 2, 3, 3, 5]] * 0.994 + 0.001
    looks = [replace(look, names=look.names @ red_as_orange_and_orange_as_yellow) for look in looks_at(CUBE, {})]
    assert result(assemble(looks)) == (None, *CUBE, {})


def test_a_solved_cube_shows_its_arrangement_at_its_corners(looks_at):
    looks = looks_at((SOLVED,), JAPANESE, tilt=CORNER_VIEW, width=220)
    assert assemble(looks).calibration.scheme == JAPANESE


def test_a_solved_cube_with_purple_keeps_its_other_five_colours_in_place(looks_at):
    found = assemble(looks_at((SOLVED,), {"O": "purple"}))
    assert (found.doubt, found.colours, found.calibration.scheme) == (None, SOLVED, {"O": "purple"})


@pytest.mark.parametrize("unseen", [0, 1])
def test_a_colour_that_was_never_seen_keeps_its_usual_name(looks_at, unseen):
    found = assemble(looks_at((SOLVED,), {}, faces=[face for face in range(6) if face != unseen]))
    assert (found.colours, found.calibration.scheme) == (SOLVED, {})


def test_a_request_is_in_the_cubes_own_colours(looks_at):
    assert assemble(looks_at(CUBE, JAPANESE, faces=range(5))).doubt.endswith("show the yellow face.")
    assert assemble(looks_at(CUBE, {"O": "purple"}, faces=(0, 4))).doubt.endswith("show the others.")


def test_a_profile_of_another_cube_is_set_aside(looks_at):
    assert result(assemble(looks_at(CUBE, {}), Calibration(scheme={"O": "purple"}))) == (None, *CUBE, {})


def test_a_mirror_is_supposed_only_for_a_cube_that_is_usual_or_known(looks_at):
    looks = [look.mirrored() for look in looks_at(CUBE, {"O": "purple", "R": (35, 25, 175)})]
    assert "mirror" in assemble(looks).doubt
    assert result(assemble(looks, mirrored=True)) == (None, *CUBE, {"O": "purple"})
    assert result(assemble(looks, Calibration(scheme={"O": "purple"}))) == (None, *CUBE, {"O": "purple"})


def test_a_cube_is_not_taken_as_pictured_while_its_red_may_be_an_orange_and_the_picture_mirrored(looks_at):
    looks = [look.mirrored() for look in looks_at(CUBE, {"O": "purple"})]  # this maker's red is a bright scarlet
    assert "mirror" in assemble(looks).doubt


def test_scan_says_when_it_supposed_a_mirror_and_can_be_told_not_to(cli, tmp_path):
    files = [tmp_path / f"{face}.png" for face in range(6)]
    for face, file in enumerate(files):
        cv2.imwrite(str(file), photo(*CUBE, face=face, scheme=OTHER_WAY_ROUND)[0])
    supposed = cli("scan", "--cube", "--json", *files)
    assert json.loads(supposed.stdout)["mirrored"]
    assert "--not-mirrored" in supposed.stderr
    told = cli("scan", "--cube", "--json", "--not-mirrored", *files)
    assert json.loads(told.stdout) == {"colours": CUBE[0], "marks": CUBE[1], "scheme": OTHER_WAY_ROUND}
