"""A game, from a film in place of Chromium's webcam, through the real tracker and referee."""

import json

import pytest
from playwright.sync_api import expect

from companion.live.services import LiveServices
from companion.table.cube import REFEREE
from companion.table.entries import Remark
from tests.live.film_clock import FILM_RATE, demo_frames, serve_by_the_film, show_film
from tests.live.films import FILM_PATIENCE_MS, rulings

TURNS_FILMED = 3


@pytest.fixture
def services(tables, monkeypatch):
    monkeypatch.setattr("companion.live.reader.CameraReader.picture", lambda _: None)  # it is tested elsewhere
    serve_by_the_film(monkeypatch)
    with LiveServices(tables) as running:
        yield running


def test_a_game_filmed_in_the_browser_ends_with_the_log_of_the_referee_command(
    open_page, tables, camera_game, refereed_demo
):
    """From a stored position. `test_network.py` films the opening."""
    times = [
        event["t"] for event in map(json.loads, refereed_demo.result.stdout.splitlines()) if event["event"] == "turn"
    ]
    for step in refereed_demo.game.steps[:-TURNS_FILMED]:
        tables.act(camera_game.id, tables.game(camera_game.id).revision, step.what, REFEREE)
    stored = tables.note(camera_game.id, Remark("The camera is off until the film is ready.", "camera-off"))
    page = open_page(f"/cube/{camera_game.id}", permissions=["camera"])
    show_film(page, demo_frames()[int(times[-TURNS_FILMED - 1] * FILM_RATE) :])
    page.get_by_role("button", name="Use the camera").click()
    expect(page.locator("#prompt h1")).to_contain_text("Ana wins", timeout=FILM_PATIENCE_MS)
    assert "Ana wins" in page.evaluate("spoken")[-1]
    assert rulings(tables.game(stored.id))[len(rulings(stored)) :] == rulings(refereed_demo.game)[-TURNS_FILMED:]
