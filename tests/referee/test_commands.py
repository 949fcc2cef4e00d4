"""`companion retrace` and `companion follow`, on rendered pictures."""

import json
from dataclasses import replace
from itertools import islice

import cv2
import pytest

from companion.cube.facelets import SOLVED
from companion.cube.twists import twisted
from tests.cube_game.stand_ins import SHORT_GAME, frame, turns_of
from tests.support.hands import NAMED, SCRAMBLED
from tests.support.stills import CORNER_VIEW, DOTS, PRINTED, photo
from vision.synth.stickers import Form, Sticker
from vision.videos import write_video


@pytest.fixture
def photographed(tmp_path):
    def photographed(position, **look):
        paths = [tmp_path / f"{face}.png" for face in range(6)]
        for face, path in enumerate(paths):
            cv2.imwrite(str(path), photo(position.colours, position.marks, face=face, roll=1.6 * face, **look)[0])
        return paths

    return photographed


RED_SHAPES = [Sticker(Form(shape, 0.65), (35, 30, 190)) for shape in ("star", "square")]


@pytest.mark.parametrize("markers", [PRINTED, DOTS, RED_SHAPES], ids=["printed", "dots", "red shapes"])
def test_the_record_retraced_from_six_photos_replays_to_that_position(cli, photographed, tmp_path, markers):
    position = turns_of(SHORT_GAME[:10])[-1].after
    (record := tmp_path / "game.txt").write_text(cli("retrace", *photographed(position, markers=markers)).stdout)
    last = json.loads(cli("check", record, "--json").stdout.splitlines()[-1])
    assert (last["turn"], last["colours"], last["marks"]) == (10, position.colours, position.marks)
    assert last["won"] == {"W": "X", "B": "X"}


def test_a_cube_that_no_game_leads_to_gets_one_sentence(cli, photographed):
    position = replace(turns_of(SHORT_GAME[:4])[-1].after, colours=SCRAMBLED)
    result = cli("retrace", *photographed(position), "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No legal game from a solved cube" in result.stderr


def test_follow_prints_each_position_with_its_twist(cli, tmp_path):
    twists = ["R", "U", "F'"]
    positions = [twisted(SOLVED, map(NAMED.get, islice(twists, made))) for made in range(4)]
    images = [photo(colours, tilt=CORNER_VIEW)[0] for colours in positions]
    write_video(clip := tmp_path / "twists.mp4", (image for image in images for _ in range(8)), 8)
    lines = [json.loads(line) for line in cli("follow", clip, "--json").stdout.splitlines()]
    assert [line["colours"] for line in lines] == positions
    assert [line["twists"] for line in lines] == [None, *([twist] for twist in twists)]


def test_follow_says_so_when_it_never_finds_a_cube(cli, tmp_path):
    write_video(clip := tmp_path / "room.mp4", [frame()] * 5, 10)
    result = cli("follow", clip, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No cube was made out" in result.stderr


def test_a_face_that_was_never_shown_is_not_taken_to_be_bare(cli, photographed):
    position = turns_of(SHORT_GAME[:3])[-1].after
    paths = photographed(replace(position, marks="." * 53 + "X"))
    result = cli("scan", "--cube", *paths[:5], "--json")
    assert (result.exit_code, json.loads(result.stdout)["show"]) == (1, "B")
