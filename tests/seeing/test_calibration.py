import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration import profiles
from calibration.advice import weaknesses
from calibration.likeness import Cells, Likeness
from calibration.markers import Markers
from calibration.model import Calibration
from calibration.palette import Palette, Sample
from tests.support.stills import DOTS, photo, played_cube
from vision.errors import VisionError

FIXTURES = Path(__file__).parents[2] / "fixtures"
COLOURS = np.array([(220, 225, 225), (35, 25, 170), (70, 160, 20), (30, 205, 215), (25, 105, 235), (170, 70, 15)]) / 255
NAMES = np.array([0, 1, 2, 3, 4, 5, 1, 4, 0])
CLEAR = np.ones(9)
DOT = np.array([0.001, 0, 0, 0.999])
BLACK, PURPLE = np.array([0.1, 0.1, 0.1]), np.array([0.7, 0.25, 0.55])


@pytest.mark.parametrize("light", [(1, 1, 1), (0.5, 0.5, 0.5), (0.75, 1, 1.25), (1.2, 1, 0.8), (1.5, 1.5, 1.5)])
def test_cells_are_named_under_a_light_never_seen(light):
    names = Palette(COLOURS).name((COLOURS[NAMES] * light).clip(0, 1), CLEAR)
    assert names[np.arange(9), NAMES].min() > 0.95


def test_a_cell_that_did_not_show_is_unknown():
    assert Palette(COLOURS).name(COLOURS[NAMES], np.arange(9) > 0)[0] == pytest.approx(np.full(6, 1 / 6), abs=1e-5)


def test_the_palette_follows_a_drifting_light():
    palette, lamp = Palette(COLOURS), np.array([0.3, 0.5, 0.7])
    for step in np.linspace(0, 1, 40):
        palette = palette.adapted(Sample(COLOURS[NAMES] * lamp ** min(2 * step, 1), CLEAR, NAMES))
    assert palette.colours == pytest.approx(COLOURS * lamp, abs=0.02)


def dots(*colours, form=0):
    count = len(colours)
    return Cells(
        np.tile(DOT[1:], (count, 1)), np.tile(20 * np.eye(8)[form], (count, 1)), np.array(colours), np.ones((count, 3))
    )


def knowing(markers, player, cells):
    return markers.with_kind(player, Likeness().seen_as(Cells(*(each[0] for each in cells)), 0))


def odds_of_x(markers, cells):
    _, x, o = markers.evidence(np.zeros(len(cells.colours)), cells).T
    return x / o


@pytest.mark.parametrize("expected", [(), (BLACK, PURPLE)])
@pytest.mark.parametrize(("first", "second"), [(BLACK, PURPLE), (PURPLE, BLACK)])
def test_a_sticker_is_nobodys_until_it_is_played_whatever_a_profile_holds(first, second, expected):
    markers = Markers(expected=expected)
    assert odds_of_x(markers, dots(first)) == 1
    like_it, unlike_it = odds_of_x(knowing(markers, "X", dots(first)), dots(first * 1.1, second))
    assert 4 < like_it < 10 and unlike_it < 0.5


def test_two_stickers_of_one_colour_are_told_apart_by_their_forms():
    markers = knowing(knowing(Markers(), "X", dots(PURPLE)), "O", dots(PURPLE, form=1))
    assert odds_of_x(markers, dots(PURPLE)) > 100 and odds_of_x(markers, dots(PURPLE, form=1)) < 0.01


def test_advice_names_what_is_weak():
    assert weaknesses(Calibration(Palette(COLOURS), Markers(expected=(BLACK, PURPLE)))) == []
    close = COLOURS.copy()
    close[4] = (30, 40, 190) / np.array(255)
    blue = COLOURS[5] / COLOURS[0]
    advice = weaknesses(Calibration(Palette(close), Markers(expected=(BLACK, blue))))
    assert [line.split(".")[0] for line in advice] == [
        "Red and orange are too close under this lamp",
        "These stickers do not show on blue",
    ]


def test_a_profile_of_format_1_opens_and_is_saved_again_with_the_same_values(tmp_path):
    calibration = profiles.load(FIXTURES, "profile-format-1")
    assert calibration.palette.colours[1].tolist() == [0.14, 0.1, 0.67]
    assert [dot.tolist() for dot in calibration.markers.expected] == [BLACK.tolist(), PURPLE.tolist()]
    profiles.save(tmp_path, "Salón 2", calibration)
    assert profiles.names(tmp_path) == ["Salón 2"]
    assert json.loads((tmp_path / "Salón 2.json").read_bytes()) == json.loads(
        (FIXTURES / "profile-format-1.json").read_bytes()
    ) | {"format": 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"format": 3}', "newer release"), ("{", "damaged"), ('{"format":1,"colours":{},"dots":[]}', "damaged")],
)
def test_a_bad_profile_is_explained(tmp_path, text, message):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(VisionError, match=message):
        profiles.load(tmp_path, "a")


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", "NUL", "x" * 41, "a.", "a ", "a\n"])
def test_a_profiles_name_stays_a_name(tmp_path, name):
    with pytest.raises(VisionError, match="name"):
        profiles.save(tmp_path, name, Calibration(Palette(COLOURS)))


def test_calibrate_learns_colours_and_both_dots_from_photos(cli, tmp_path, data_folder):
    files = [tmp_path / f"{face}.png" for face in range(6)]
    for face, file in enumerate(files):
        cv2.imwrite(str(file), photo(*played_cube(3), face=face, markers=DOTS)[0])
    assert cli("calibrate", "--name", "desk", *files).output.startswith("Saved the profile desk.")
    assert len(profiles.load(data_folder / "profiles", "desk").markers.expected) == 2
    assert "Add --replace" in cli("calibrate", "--name", "desk", *files).stderr
    assert cli("calibrate", "--name", "desk", "--replace", *files).exit_code == 0
    result = cli("calibrate", "--name", "half", *files[:3])
    assert (result.exit_code, profiles.names(data_folder / "profiles")) == (1, ["desk"])


def test_calibrate_watches_a_camera_until_it_knows_the_cube(cli, data_folder):
    result = cli("calibrate", "--source", FIXTURES.parent / "companion" / "demo.webm", "--json")
    assert json.loads(result.stdout)["profile"] == "default"
    assert profiles.load(data_folder / "profiles", "default").palette.colours[0].min() > 0.5
