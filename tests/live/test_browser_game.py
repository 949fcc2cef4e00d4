"""A whole game, from a film in place of Chromium's webcam, through the real tracker and referee."""

import pytest
from playwright.sync_api import expect

from companion.live.services import LiveServices
from companion.table.entries import Remark
from tests.live.film_clock import demo_frames, serve_by_the_film, show_film
from tests.live.films import FILM_PATIENCE_MS, rulings


@pytest.fixture
def services(tables, monkeypatch):
    monkeypatch.setattr("companion.live.reader.CameraReader.picture", lambda _: None)  # it is tested elsewhere
    serve_by_the_film(monkeypatch)
    with LiveServices(tables) as running:
        yield running


def test_a_new_user_gets_the_log_of_the_referee_command(open_page, tables, camera_game, refereed_demo):
    tables.note(camera_game.id, Remark("The camera is off until the film is ready.", "camera-off"))
    page = open_page(f"/cube/{camera_game.id}", permissions=["camera"])
    show_film(page, demo_frames())
    page.get_by_role("button", name="Use the camera").click()
    expect(page.locator("#prompt h1")).to_contain_text("Ana wins", timeout=FILM_PATIENCE_MS)
    assert "Ana wins" in page.evaluate("spoken")[-1]
    assert rulings(tables.game(camera_game.id)) == rulings(refereed_demo.game)
