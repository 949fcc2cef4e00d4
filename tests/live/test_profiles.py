"""Saving a calibration under a name."""

from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

import pytest

from calibration import profiles
from vision.errors import VisionError

CALIBRATION = profiles.load(Path(__file__).parents[2] / "fixtures", "profile-format-1")


@pytest.mark.parametrize("name", ["रसोई", "ห้องครัว", "ශ්\u200dරී", "台所 2"])
def test_a_name_may_be_in_any_script(tmp_path, name):
    profiles.save(tmp_path, name, CALIBRATION)
    assert profiles.names(tmp_path) == [name]
    assert profiles.load(tmp_path, name).palette


def test_both_spellings_of_an_accent_name_one_profile(tmp_path):
    profiles.save(tmp_path, normalize("NFD", "Salón"), CALIBRATION)
    assert profiles.exists(tmp_path, normalize("NFC", "Salón"))


def test_a_profile_keeps_its_cubes_colour_scheme(tmp_path):
    profiles.save(tmp_path, "purple", replace(CALIBRATION, scheme={"O": "purple"}))
    assert (CALIBRATION.scheme, profiles.load(tmp_path, "purple").scheme) == ({}, {"O": "purple"})
    profiles.save(tmp_path, "odd", replace(CALIBRATION, scheme={"O": "tartan"}))
    with pytest.raises(VisionError, match="damaged"):
        profiles.load(tmp_path, "odd")


def test_the_table_page_tells_of_a_damaged_profile(open_page, tables, data_folder):
    (data_folder / "profiles").mkdir()
    (data_folder / "profiles" / "kitchen.json").write_bytes(b"\xff{")
    page = open_page(f"/cube/{tables.create('cube', {'mode': 'camera', 'profile': 'kitchen'}).id}")
    page.locator("#camera").get_by_text("The profile kitchen is damaged").wait_for()
