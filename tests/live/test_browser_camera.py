"""The browser as the camera, in a Chromium with two made-up webcams."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import companion.web
from companion.live.lending import Cameras
from companion.live.services import LiveServices
from tests.cube_game.stand_ins import PATIENCE_S, eventually
from tests.live.phones import camera_cookie
from tests.support.screens import in_menu
from vision.readings import FaceReading

# Makes the picture small, keeps each track that the page opens, and throws the error named in `failure`.
SPY = """
Object.assign(window, { tracks: [], failure: null });
const open = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (open) navigator.mediaDevices.getUserMedia = async ({ video }) => {
  if (window.failure) throw new DOMException("", window.failure);
  const stream = await open({ video: { ...video, width: 160, height: 120, frameRate: 8 } });
  tracks.push(stream.getVideoTracks()[0]);
  return stream;
};
"""
FACE = FaceReading(np.array([(40.0, 30), (100, 30), (100, 90), (40, 90)]), *np.zeros((6, 9)))
FILMING = "tracks.filter((track) => track.readyState === 'live').map((track) => track.label)"


@pytest.fixture
def services(tables, rig, referee, monkeypatch):
    monkeypatch.setattr("tests.cube_game.stand_ins.Blind.read", lambda *_: [FACE])
    monkeypatch.setattr("companion.web.camera.READS_PER_SECOND", 5)  # as many as the made-up webcams give
    for limit in ("STALL_S", "GONE_S"):  # a busy machine must not pass for a camera that has stopped
        monkeypatch.setattr(f"companion.live.browser_feed.{limit}", PATIENCE_S)
    with LiveServices(tables, Cameras(tables.store.folder, new_feed=rig), referee) as running:
        yield running


@pytest.fixture
def page(open_page, camera_game):
    page = open_page(f"/cube/{camera_game.id}", permissions=["camera"], script=SPY)
    expect_running(page)
    return page


def expect_running(page):
    expect(page.locator("#camera")).to_have_attribute("data-state", "running")


def button(page, name):
    return page.get_by_role("button", name=name)


def has_said(page, words):
    return any(words in sentence for sentence in page.evaluate("spoken"))


def test_a_camera_is_chosen_by_name_and_remembered(page, rig):
    expect(page.locator("#camera-name")).to_have_text("fake_device_0")
    button(page, "Choose the camera").click()
    page.get_by_role("dialog").get_by_role("button", name="fake_device_1").click()
    expect(page.locator("#camera-name")).to_have_text("fake_device_1")
    expect(page.locator(".camera-preview canvas")).to_have_js_property("width", 160)
    eventually(lambda: page.evaluate(FILMING) == ["fake_device_1"])
    page.reload()
    expect(page.locator("#camera-name")).to_have_text("fake_device_1")
    assert rig.opened == []
    page.evaluate("localStorage.camera = JSON.stringify({ id: 'gone', name: 'Desk camera' })")
    page.reload()
    expect(page.locator("#camera-warning")).to_contain_text("The camera that was chosen is not there")
    assert page.evaluate(FILMING) == []


def test_a_browser_without_an_offscreen_canvas_films_and_one_without_a_worker_says_so(open_page, camera_game):
    page = open_page("/static/logo.svg", permissions=["camera"])
    page.context.add_init_script(SPY)
    source = (Path(companion.web.__file__).parent / "static/js/camera/jpeg.js").read_text(encoding="utf-8")
    older = f"delete globalThis.OffscreenCanvas; delete AbortSignal.timeout; {source}"
    page.context.route("**/jpeg.js", lambda route: route.fulfill(body=older, content_type="text/javascript"))
    page.goto(f"/cube/{camera_game.id}")
    expect(page.locator("#camera-picture")).to_have_js_property("width", 160)
    page.context.route("**/sender.js", lambda route: route.abort())
    page.reload()
    eventually(lambda: has_said(page, "This browser cannot film here"))


def test_a_camera_that_is_listed_and_not_found_is_one_that_the_system_refuses(open_page, camera_game):
    page = open_page(f"/cube/{camera_game.id}", permissions=["camera"], script=f"{SPY} failure = 'NotFoundError';")
    expect(page.locator("#camera-warning")).to_contain_text("The system is keeping the camera from this browser")
    expect(button(page, "Try again")).to_be_visible()


def test_a_tab_beside_the_game_keeps_the_screen_awake_until_the_game_is_deleted(page, client):
    page.context.add_init_script("""if (navigator.wakeLock) navigator.wakeLock.request = async () => {
      window.awake = true;
      return { release: () => (window.awake = false) };
    };""")
    rules = page.context.new_page()
    rules.goto("/rules/cube")
    eventually(lambda: rules.evaluate("window.awake"))
    client.delete("/api/games/1")
    eventually(lambda: page.evaluate(FILMING) == [] and not rules.evaluate("window.awake"))


def test_a_refusal_is_explained_and_play_starts_once_it_is_lifted(open_page, camera_game):
    page = open_page(f"/cube/{camera_game.id}", permissions=[], script=f"{SPY} failure = 'NotAllowedError';")
    expect(page.locator("#camera-warning")).to_contain_text("The camera was refused")
    expect(button(page, "Try again")).to_be_visible()
    page.evaluate("failure = null")
    page.context.grant_permissions(["camera"])
    expect_running(page)


def test_a_camera_that_is_unplugged_and_then_busy_is_spoken_of_until_it_is_back(page):
    page.evaluate("failure = 'NotFoundError'; tracks[0].stop(); tracks[0].dispatchEvent(new Event('ended'))")
    eventually(lambda: has_said(page, "has been unplugged"))
    page.evaluate("failure = 'NotReadableError'")
    eventually(lambda: has_said(page, "Another program is using the camera"))
    page.evaluate("failure = null")
    eventually(lambda: has_said(page, "The camera is back."))


def test_the_camera_stays_off_after_a_reload(page, services):
    in_menu(page, "Turn the camera off").click()
    eventually(lambda: page.evaluate(FILMING) == [])
    with page.expect_response("**/resume"):
        page.reload()
    expect(button(page, "Use the camera")).to_be_visible()
    assert (services.cameras.usual.listener, page.evaluate("tracks.length")) == (None, 0)
    button(page, "Use the camera").click()
    expect_running(page)


def test_another_page_asks_before_it_takes_the_camera_and_the_game_says_so(page, services, tables):
    other = page.context.new_page()
    other.goto("/calibrate")
    expect(other.get_by_role("dialog")).to_contain_text("refereeing the game between Ana and Ben")
    button(other, "Cancel").click()
    assert services.games.refereeing(1)
    other.goto(f"/cube/{tables.create('cube', {'mode': 'camera'}).id}")
    button(other, "Take the camera").click()
    expect_running(other)
    eventually(lambda: has_said(page, "The referee has stopped.") and page.evaluate(FILMING) == [])


def test_a_phone_takes_over_as_the_camera(page, open_page, camera_game, monkeypatch):
    phone = open_page("/static/logo.svg", phone=True, guest=True, permissions=["camera"])
    phone.context.add_cookies([{**camera_cookie(camera_game), "url": phone.url.split("/static")[0]}])
    phone.goto(f"/cube/{camera_game.id}/camera")
    button(phone, "Start filming").click()
    expect(phone.locator("#status")).to_contain_text("Filming.")
    eventually(lambda: page.evaluate(FILMING) == [])
    button(phone, "Stop").click()
    monkeypatch.setattr("companion.live.browser_feed.STALL_S", 0.1)
    eventually(lambda: has_said(page, "The phone's picture has stopped."))


def test_the_first_tap_unlocks_speech_and_a_report_can_be_looked_through(page, data_folder):
    page.evaluate("""() => {
      window.unlocked = [];
      speechSynthesis.speak = () => unlocked.push("speech");
      navigator.wakeLock.request = async () => void unlocked.push("screen");
    }""")
    expect(page.locator("#camera-picture")).to_have_js_property("width", 160)
    button(page, "It got this wrong").click()
    expect(page.get_by_role("dialog")).to_contain_text("Nothing has been sent")
    expect(page.locator(".flip-book img")).to_have_js_property("naturalWidth", 240)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save a copy").click()
    (saved,) = (data_folder / "reports").iterdir()
    assert download.value.path().read_bytes() == saved.read_bytes()
    assert sorted(page.evaluate("unlocked")) == ["screen", "speech"]
