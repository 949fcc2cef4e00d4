"""The set-up page's check of the camera."""

from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.cube.facelets import SOLVED
from companion.cube.twists import Twist
from companion.live.setup_check import SetupCheck
from tests.cube_game.stand_ins import frame

TWISTED = Twist("R").apply(SOLVED)


@pytest.fixture
def follower(monkeypatch):
    """It is sure of whatever a test puts in its `colours`."""
    follower = SimpleNamespace(colours=None, holding=("G", "W"), scheme={}, see=lambda faces, seconds: [])
    monkeypatch.setattr("companion.live.setup_check.Follower", lambda: follower)
    return follower


def face(side=40, colour=(0.1, 0.8, 0.1), covered=0.0):
    quad = side * np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])
    return SimpleNamespace(quad=quad, colours=np.tile(colour, (9, 1)), covered=np.full(9, covered))


def watch(check, faces, start, end, rate=15):
    for seconds in np.arange(start, end, 1 / rate):
        check.see(frame(), faces, seconds)
    return check.describe()


@pytest.mark.parametrize(
    ("faces", "rate", "words"),
    [
        ([face(side=10)], 15, "Move the camera closer"),
        ([face(side=100)], 15, "further away"),
        ([face(colour=(0.05, 0.2, 0.05))], 15, "dark"),
        ([face(colour=(1, 1, 1))], 15, "Glare"),
        ([face(covered=0.5)], 15, "Fingers"),
        ([], 15, "out of sight"),
        ([face()], 3, "slowly"),
    ],
)
def test_each_weakness_gets_its_own_advice_until_it_is_put_right(follower, faces, rate, words):
    check = SetupCheck()
    (advice,) = watch(check, faces, 0, 4, rate)["advice"]
    assert words in advice
    assert watch(check, [face()], 4, 10)["advice"] == []


def test_it_is_not_called_ready_above_a_warning(follower):
    check, follower.colours = SetupCheck(), SOLVED
    watch(check, [face(side=10)], 0, 2)
    follower.colours = TWISTED
    watch(check, [face(side=10)], 2, 11)
    check.release(None)
    verdict = check.describe()
    assert (verdict["passed"], len(verdict["advice"]), "ready" in verdict["text"]) == (False, 1, False)


def test_the_ten_seconds_start_when_the_cube_is_found(follower):
    check = SetupCheck()
    watch(check, [face()], 0, 12)
    follower.colours = SOLVED
    watch(check, [face()], 12, 21)
    assert not check.is_done
    watch(check, [face()], 21, 23)
    check.release(None)
    assert check.is_done
    assert (check.describe()["passed"], "saw no twist" in check.describe()["text"]) == (False, True)


def test_the_drawn_cube_follows_and_the_page_gives_a_verdict(open_page, follower, monkeypatch):
    monkeypatch.setattr("companion.live.setup_check.TWISTING_S", 1000)
    monkeypatch.setattr("companion.live.setup_check._JUDGED_S", 1000)  # no advice about a test card that has no cube
    follower.colours = SOLVED
    page = open_page("/cube/new?mode=camera")
    page.get_by_role("button", name="Check the camera").click()
    drawn = page.locator("#check-cube .tile .letter")
    expect(drawn).to_have_text(list(SOLVED))
    follower.colours = TWISTED
    expect(drawn).not_to_have_text(list(SOLVED))
    monkeypatch.setattr("companion.live.setup_check.TWISTING_S", 0.01)
    expect(page.locator("#check-findings .good")).to_contain_text("followed 1 twist.")
