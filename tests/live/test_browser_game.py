"""A whole game, from a film that Chromium takes for its webcam, through the real tracker and referee."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from companion.live.camera_games import DEMO_FILM
from companion.live.services import LiveServices
from tests.live.films import chromium_with_camera, rulings, write_camera_film

SLOWEST = 5  # times as long as the film: on a busy machine Chromium plays it more slowly
LONGEST_GAP_S = 1.0  # a machine that stalls for longer has not shown the referee the film


@pytest.fixture
def services(tables):
    with LiveServices(tables) as running:
        yield running


@pytest.fixture
def film(tmp_path):
    path = tmp_path / "camera.mjpeg"
    yield path, write_camera_film(DEMO_FILM, path)
    path.unlink()


@pytest.fixture
def browser(browser, film):
    with chromium_with_camera(browser.browser_type, film[0]) as chromium:
        yield chromium


def test_a_new_user_gets_the_log_of_the_referee_command(open_page, tables, services, camera_game, film, cli):
    page = open_page(f"/cube/{camera_game.id}", permissions=["camera"])
    try:
        expect(page.locator("#prompt h1")).to_contain_text("Ana wins", timeout=1000 * film[1] * SLOWEST)
        assert "Ana wins" in page.evaluate("spoken")[-1]
        page.close()
        cli("referee", DEMO_FILM)
        assert rulings(tables.game(camera_game.id)) == rulings(tables.game(camera_game.id + 1))
    except AssertionError:
        times = [sighting.seconds for sighting in services.games.recording(camera_game.id).sightings]
        if (gap := max(later - earlier for earlier, later in pairwise(times))) > LONGEST_GAP_S:
            pytest.skip(f"The film plays in real time, and this machine missed {gap:.1f} s of it at once.")
        raise
