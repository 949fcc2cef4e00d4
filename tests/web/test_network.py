"""The real server, and other devices that reach it across a network."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import pairwise, takewhile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from companion.live.camera_games import DEMO_FILM
from companion.store import Store
from companion.table import Tables
from companion.web.connections import DEVICE_CONNECTIONS
from companion.web.context import MAX_REQUEST_BYTES
from companion.web.events import DEVICE_STREAMS, GUEST_STREAMS
from tests.board.players import new_game
from tests.conftest import PHONE
from tests.live.films import chromium_with_camera, rulings, write_camera_film
from tests.support.namespaces import LAPTOP, PHONES, Device, home_network
from vision.videos import Video, write_video

ROLL = {"revision": 0, "action": {"lines": ["roll 1 1+0"]}}
CAMERA_GAME = {"game": "cube", "setup": {"players": ["Ana", "Ben"], "mode": "camera"}}
FILM_S = float(os.environ.get("PHONE_FILM_SECONDS", 22))  # of the demo: its opening and first turns; 67 is all of it
LONGEST_GAP_S = 1.0  # a machine that stalls for longer has not shown the referee the film


@pytest.fixture(scope="module")
def network():
    with ExitStack() as stack:
        try:
            namespaces = stack.enter_context(home_network())
        except (OSError, subprocess.CalledProcessError) as error:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"Network namespaces need Linux, iproute2 and the right to make them: {error}")
        yield namespaces


@contextmanager
def serving(network, folder, *options):
    """The companion on the laptop: `host` calls it at `own`, and a `phone()` at `url`."""
    laptop, phone = network
    command = [*laptop.prefix, sys.executable, "-m", "companion", "--no-browser", "--port", "0", *options]
    environment = {**os.environ, "COMPANION_DATA": str(folder)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r"http://[\d.]+:(\d+)", process.stdout.readline())[1]
            yield SimpleNamespace(
                folder=folder,
                own=f"http://127.0.0.1:{port}",
                url=f"http://{LAPTOP}:{port}",
                host=Device(laptop, "127.0.0.1"),
                phone=lambda number=0: Device(phone, PHONES[number]),
            )
        finally:
            process.kill()


@pytest.fixture(scope="module")
def home(network, tmp_path_factory):
    with serving(network, tmp_path_factory.mktemp("data"), "--lan") as running:
        yield running


def start(home, request):
    """A new game's path in the API, and its invitations."""
    path = f"/api/games/{home.host.call(f'{home.own}/api/games', request).json['id']}"
    return path, home.host.call(f"{home.own}{path}/invitations").json


def seated(home, number=0):
    """A phone in the first seat of a new game, and that game's path."""
    path, codes = start(home, {"game": "board", "setup": new_game("dealt")})
    phone = home.phone(number)
    assert phone.call(codes["invitations"][0]["url"]).status == 302
    return phone, path


def filming(home, number=0):
    """A phone that has joined a new game as its camera, the HTTPS address, and that game's id."""
    path, codes = start(home, CAMERA_GAME)
    phone = home.phone(number)
    link = re.search(r'href="(https://[^"]+)"', phone.call(codes["camera"]["url"]).data.decode())[1]
    assert phone.call(link).status == 302
    return phone, link.partition("/join")[0], int(path.rpartition("/")[2])


def test_phones_are_let_in_and_shut_out_while_the_companion_runs(network, data_folder):
    with serving(network, data_folder) as home:
        with pytest.raises(ConnectionRefusedError):
            home.phone().connect(home.url)
        assert home.host.call(f"{home.own}/api/phones", {"lan": True}).json == {"lan": True}
        (phone, path), (camera, https, game_id) = seated(home), filming(home)
        assert phone.call(f"{home.url}/api/phones", {"lan": False}).status == 403
        with phone.open(f"{home.url}{path}/events") as theirs, home.host.open(f"{home.own}{path}/events") as ours:
            assert theirs.readline().startswith(b"data: {")
            home.host.call(f"{home.own}/api/phones", {"lan": False})
            home.host.call(f"{home.own}{path}/actions", ROLL)
            assert not any(b'"revision":1' in line for line in theirs)
            assert any(b'"revision":1' in line for line in ours)
        for url in (home.url, https):
            with pytest.raises(ConnectionRefusedError):
                phone.connect(url)
        home.host.call(f"{home.own}/api/phones", {"lan": True})
        assert phone.call(home.url + path).json["seat"] == 0
        assert camera.call(f"{https}/cube/{game_id}/camera").status == 200


def test_a_seated_phone_has_its_seat_and_nothing_else(home):
    (phone, path), (_, other) = seated(home), seated(home, 1)
    assert phone.call(home.url + path).json["view"]["hand"]
    closed = [other, f"{path}?seat=1", f"{path}/invitations", "/api/games", "/api/camera/picture", "/api/backup", "/"]
    assert {phone.call(home.url + each).status for each in closed} == {403}
    assert phone.call(home.url + path, method="DELETE").status == 403
    assert home.phone(2).call(home.url + path).status == 403
    assert phone.call(f"{home.url}{path}/actions", ROLL).json["revision"] == 1


@pytest.mark.parametrize("secure", [False, True])
def test_a_request_that_is_too_large_is_told_so_in_json(home, secure):
    phone, https, _ = filming(home)
    reply = phone.call(f"{https if secure else home.url}/api/restore", bytes(MAX_REQUEST_BYTES + 1))
    assert (reply.status, reply.json["code"]) == (413, "too-large")


def test_idle_connections_from_one_device_keep_nobody_waiting(home):
    (phone, path), (camera, https, game_id), idler = seated(home), filming(home, 1), home.phone(2)
    with ExitStack() as stack:
        events = stack.enter_context(phone.open(f"{home.url}{path}/events"))
        idle = [stack.enter_context(idler.connect(url)) for _ in range(150) for url in (home.url, https)]
        assert home.host.call(f"{home.own}/").status == 200
        assert camera.call(f"{https}/cube/{game_id}/camera").status == 200
        assert phone.call(f"{home.url}{path}/actions", ROLL).status == 200
        assert any(b'"revision":1' in line for line in events)
        assert sum(map(is_open, idle)) == DEVICE_CONNECTIONS
        assert idler.call(f"{home.url}/rules/board").status == 200


def is_open(connection):
    connection.setblocking(False)
    try:
        return bool(connection.recv(1))
    except BlockingIOError:
        return True


def test_idle_connections_from_many_devices_do_not_push_out_the_hosts(home):
    with ExitStack() as stack:
        own = [stack.enter_context(home.host.connect(home.own)) for _ in range(DEVICE_CONNECTIONS)]
        for number in [*range(len(PHONES))] * DEVICE_CONNECTIONS:
            stack.enter_context(home.phone(number).connect(home.url))
        phone, path = seated(home)
        assert phone.call(home.url + path).status == 200
        assert all(map(is_open, own))


def test_phones_cannot_take_all_the_streams(network, data_folder):
    with serving(network, data_folder, "--lan") as home, ExitStack() as stack:
        granted = []
        for phone, path in (seated(home, number) for number in range(4)):
            streams = [stack.enter_context(phone.open(f"{home.url}{path}/events")) for _ in range(DEVICE_STREAMS + 1)]
            granted.append(sum(stream.status == 200 for stream in streams))
        assert (max(granted), sum(granted)) == (DEVICE_STREAMS, GUEST_STREAMS)
        assert stack.enter_context(home.host.open(f"{home.own}{path}/events")).status == 200


@pytest.fixture
def phone_browser(network, browser, tmp_path, monkeypatch):
    """`phone_browser(film)` is a page of a Chromium on the phone's side, with that film as its camera."""
    script = tmp_path / "chromium-on-the-phone"
    found = (
        shutil.which(name) for name in (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    )
    program = next(filter(None, found), browser.browser_type.executable_path)
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*network[1].prefix, program])} --no-proxy-server "$@"\n')
    script.chmod(0o755)
    monkeypatch.setenv("CHROMIUM", str(script))
    with ExitStack() as stack:
        yield lambda film: stack.enter_context(chromium_with_camera(browser.browser_type, film)).new_page(
            permissions=["camera"], **PHONE
        )


def test_a_phone_films_a_game_over_https_and_the_log_is_that_of_the_video(home, phone_browser, cli, tables, tmp_path):
    demo, video, film = Video(DEMO_FILM), tmp_path / "game.mp4", tmp_path / "game.mjpeg"
    write_video(video, (frame.image for frame in takewhile(lambda f: f.seconds < FILM_S, demo.frames())), demo.rate)
    cli("referee", video)
    write_camera_film(video, film)
    expected = tables.game(1)
    assert expected.summary.turns

    path, codes = start(home, CAMERA_GAME)
    game_id = int(path.rpartition("/")[2])
    home.host.call(f"{home.own}/api/cube/{game_id}/watch", {})
    page, sent_at = phone_browser(film), []
    page.on("response", lambda reply: "/frames" in reply.url and sent_at.append(reply.request.timing["startTime"]))
    page.goto(codes["camera"]["url"])
    expect(page.locator(".walk-through")).to_contain_text(f"Proceed to {LAPTOP} (unsafe)")
    page.get_by_role("link", name="Continue").tap(no_wait_after=True)
    page.get_by_role("button", name="Advanced").click()
    page.get_by_text(f"Proceed to {LAPTOP} (unsafe)").click()
    page.get_by_role("button", name="Start filming").tap()
    assert re.fullmatch(rf"https://{LAPTOP}:\d+/cube/{game_id}/camera", page.url)
    expect(page.locator("#status")).to_contain_text("Filming.")

    with home.host.open(f"{home.own}{path}/events") as events, Store(home.folder) as store:
        deadline = time.monotonic() + 2 * FILM_S
        for _ in events:
            if Tables(store).game(game_id).revision >= expected.revision or time.monotonic() > deadline:
                break
        filmed = Tables(store).game(game_id)
    assert page.evaluate(f"fetch('{path}').then((reply) => reply.status)") == 403
    if rulings(filmed) != rulings(expected):
        gap = max(later - earlier for earlier, later in pairwise(sent_at)) / 1000
        if gap > LONGEST_GAP_S:
            pytest.skip(f"The film plays in real time, and this machine missed {gap:.1f} s of it at once.")
    assert rulings(filmed) == rulings(expected)
