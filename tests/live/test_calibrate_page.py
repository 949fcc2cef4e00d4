import pytest
from playwright.sync_api import expect

from calibration import profiles
from companion.live.camera_games import DEMO_FILM
from companion.live.lending import Cameras
from companion.live.services import LiveServices
from tests.cube_game.stand_ins import Rig
from tests.support.hosts import app_for


@pytest.fixture
def app(tables):
    with LiveServices(tables, Cameras(tables.store.folder, str(DEMO_FILM), Rig())) as services:
        yield app_for(tables, services)


def test_a_cell_is_changed_in_two_taps_and_only_a_real_cube_is_saved(open_page, data_folder):
    page = open_page("/calibrate", phone=True)
    expect(page.locator("#request")).to_contain_text("Compare this with your cube")

    def cells():
        return [cell.get_attribute("aria-label") for cell in page.locator("[data-cell]").all()]

    def recolour(name):
        page.locator('[data-cell="9"]').click()
        page.locator("#colours").get_by_role("button", name=name).click()

    before = cells()
    recolour("orange")
    expect(page.locator("#findings")).to_contain_text("there are 8 red cells, not 9")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    assert set(cells()) - set(before) == {"red face, cell 1: orange"}
    recolour("red")
    expect(page.locator("#findings")).to_have_text("Nothing is weak.")
    page.get_by_label("Profile name").fill("kitchen")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#request")).to_contain_text("Saved as kitchen")
    assert profiles.names(data_folder / "profiles") == ["kitchen"]
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("kitchen has been saved already")


def test_requests_out_of_turn_are_refused(client):
    assert client.get("/api/calibration").json["code"] == "not-found"
    client.post("/api/calibration", json={})
    assert "error" in client.post("/api/calibration/cell", json={"cell": 99, "colour": "R"}).json
    assert "error" in client.post("/api/calibration/profile", json={"name": "../up"}).json


def test_the_marker_sheet_is_served(client):
    assert client.get("/markers.pdf?paper=letter").data.startswith(b"%PDF")
