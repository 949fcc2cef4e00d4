"""The real server, and other devices that reach it across a network."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from http.client import HTTPException
from itertools import count
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect

from companion.store import Store
from companion.table import Tables
from companion.web.connections import DEVICE_CONNECTIONS
from companion.web.context import MAX_REQUEST_BYTES
from companion.web.events import DEVICE_STREAMS, GUEST_STREAMS
from tests.board.players import new_game
from tests.conftest import PHONE
from tests.cube_game.stand_ins import eventually
from tests.live.film_clock import demo_frames, show_film
from tests.live.films import rulings
from tests.support.chromium import give_up, launch, with_warning_pages
from tests.support.hosts import AS_HOST, keyed
from tests.support.namespaces import LAPTOP, PHONES, Device, home_network

PORTS = count(8642, 2)  # the laptop's network is the tests' own, so they are all free
ROLL = {"revision": 0, "action": {"lines": ["roll 1 1+0"]}}
CAMERA_GAME = {"game": "cube", "setup": {"players": ["Ana", "Ben"], "mode": "camera"}}
FILM_S = float(os.environ.get("PHONE_FILM_SECONDS", 22))  # of the demo: its opening and first turns; 67 is all of it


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
def serving(network, folder, *options, module="companion", port=None):
    """The companion on the laptop: `host` calls it at `own`, and a `phone()` at `url`."""
    laptop, phone = network
    command = [
        *laptop.prefix,
        sys.executable,
        "-m",
        module,
        "--no-browser",
        "--port",
        str(port or next(PORTS)),
        *options,
    ]
    environment = {**os.environ, "COMPANION_DATA": str(keyed(folder))}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r"http://[\d.]+:(\d+)", process.stdout.readline())[1])
            yield SimpleNamespace(
                folder=folder,
                own=f"http://127.0.0.1:{port}",
                url=f"https://{LAPTOP}:{port + 1}",
                plain=f"http://{LAPTOP}:{port}",
                host=Device(laptop, "127.0.0.1", AS_HOST),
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
    """A phone that has joined a new game as its camera, and that game's id."""
    path, codes = start(home, CAMERA_GAME)
    phone = home.phone(number)
    assert phone.call(codes["camera"]["url"]).status == 302
    return phone, int(path.rpartition("/")[2])


def test_phones_are_let_in_and_shut_out_while_the_companion_runs(network, data_folder):
    with serving(network, data_folder) as home:
        with pytest.raises(ConnectionRefusedError):
            home.phone().connect(home.url)
        assert home.host.call(f"{home.own}/api/phones", {"lan": True}).json["lan"]
        (phone, path), (camera, game_id) = seated(home), filming(home)
        assert phone.call(f"{home.url}/api/phones", {"lan": False}).status == 403
        with phone.open(f"{home.url}{path}/events") as theirs, home.host.open(f"{home.own}{path}/events") as ours:
            assert theirs.readline().startswith(b"data: {")
            home.host.call(f"{home.own}/api/phones", {"lan": False})
            home.host.call(f"{home.own}{path}/actions", ROLL)
            assert not any(b'"revision":1' in line for line in theirs)
            assert any(b'"revision":1' in line for line in ours)
        with pytest.raises(ConnectionRefusedError):
            phone.connect(home.url)
        home.host.call(f"{home.own}/api/phones", {"lan": True})
        assert phone.call(home.url + path).json["seat"] == 0
        assert camera.call(f"{home.url}/cube/{game_id}/camera").status == 200


def test_a_seated_phone_has_its_seat_and_nothing_else(home):
    (phone, path), (_, other) = seated(home), seated(home, 1)
    view = phone.call(home.url + path).json["view"]
    assert len(view["hand"]) == view["position"]["players"][0]["hand"]  # which is none if three pairs were dealt
    closed = [other, f"{path}?seat=1", f"{path}/invitations", "/api/games", "/api/camera/picture", "/api/backup", "/"]
    assert {phone.call(home.url + each).status for each in closed} == {403}
    assert phone.call(home.url + path, method="DELETE").status == 403
    assert home.phone(2).call(home.url + path).status == 403
    assert phone.call(f"{home.url}{path}/actions", ROLL).json["revision"] == 1


def test_nothing_crosses_the_network_as_plain_http(home):
    code = start(home, {"game": "board", "setup": new_game("dealt")})[1]["invitations"][0]["url"]
    with home.phone().open(code) as reply:
        assert (code.startswith(home.url), "; Secure" in reply.headers["Set-Cookie"]) == (True, True)
    with pytest.raises(ConnectionRefusedError):
        home.phone().connect(home.plain)
    with pytest.raises((ConnectionError, HTTPException)):
        home.phone().call(code.replace("https:", "http:"))


@pytest.mark.parametrize("secure", [False, True])
def test_a_request_that_is_too_large_is_told_so_in_json(home, secure):
    device, url = (home.phone(), home.url) if secure else (home.host, home.own)
    reply = device.call(f"{url}/api/import", bytes(MAX_REQUEST_BYTES + 1))
    assert (reply.status, reply.json["code"]) == (413, "too-large")


def test_idle_connections_from_one_device_keep_nobody_waiting(home):
    (phone, path), (camera, game_id), idler = seated(home), filming(home, 1), home.phone(2)
    with ExitStack() as stack:
        events = stack.enter_context(phone.open(f"{home.url}{path}/events"))
        idle = [stack.enter_context(idler.connect(home.url)) for _ in range(300)]
        assert home.host.call(f"{home.own}/").status == 200
        assert camera.call(f"{home.url}/cube/{game_id}/camera").status == 200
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
def phone_page(network, browser, tmp_path, monkeypatch):
    """A page of a Chromium on the phone's side."""
    script = tmp_path / "chromium-on-the-phone"
    program = with_warning_pages(browser.browser_type) or give_up("No whole Chromium could be found or downloaded.")
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*network[1].prefix, program])} --no-proxy-server "$@"\n')
    script.chmod(0o755)
    monkeypatch.setenv("CHROMIUM", str(script))
    with launch(SimpleNamespace(chromium=browser.browser_type)) as chromium:
        yield chromium.new_page(permissions=["camera"], **PHONE)


def test_a_phone_joins_by_its_codes_own_address_and_comes_back_after_a_restart(network, phone_page, tmp_path):
    page, port = phone_page, next(PORTS)
    with serving(network, tmp_path / "laptop", "--lan", port=port) as home:
        path, codes = start(home, {"game": "board", "setup": new_game("dealt")})
        with pytest.raises(Error, match="ERR_CERT"):
            page.goto(codes["invitations"][0]["url"])
        page.get_by_role("button", name="Advanced").click()
        page.get_by_text(f"Proceed to {LAPTOP} (unsafe)").click()
        expect(page.locator("#hand")).to_contain_text("Ana, your hand")
        hand = page.locator("#hand").text_content()
    expect(page.locator("#offline")).to_contain_text("cannot be reached")
    with serving(network, tmp_path / "laptop", port=port) as home:
        assert home.host.call(f"{home.own}/api/phones").json == {"lan": False, "awaited": [1]}
        home.host.call(f"{home.own}{path}/actions", ROLL)
        home.host.call(f"{home.own}/api/phones", {"lan": True})
        expect(page.locator("#log")).to_contain_text("Ana rolls 1")
        expect(page.locator("#hand")).to_have_text(hand)
        expect(page.locator("#offline")).to_be_hidden()


def test_a_phone_films_a_game_over_https_and_the_log_is_that_of_the_video(network, phone_page, refereed_demo, tmp_path):
    events = map(json.loads, refereed_demo.result.stdout.splitlines())
    due = sum(
        event["event"] in ("opening", "turn", "fault", "repaired") and event["t"] < FILM_S - 1 for event in events
    )
    assert due > 1
    with serving(network, tmp_path / "laptop", "--lan", module="tests.live.film_clock") as home:
        (path, codes), page = start(home, CAMERA_GAME), phone_page
        home.host.call(f"{home.own}/api/cube/1/watch", {})
        with pytest.raises(Error, match="ERR_CERT"):
            page.goto(codes["camera"]["url"])
        page.get_by_role("button", name="Advanced").click()
        page.get_by_text(f"Proceed to {LAPTOP} (unsafe)").click()
        expect(page.get_by_role("button", name="Start filming")).to_be_enabled()
        show_film(page, demo_frames(FILM_S))
        page.get_by_role("button", name="Start filming").tap()
        assert page.url == f"{home.url}/cube/1/camera"
        expect(page.locator("#status")).to_contain_text("Filming.")
        with Store(home.folder) as store:
            tables = Tables(store)
            eventually(lambda: len(rulings(tables.game(1))) >= due)
            assert rulings(tables.game(1))[:due] == rulings(refereed_demo.game)[:due]
        assert page.evaluate(f"fetch('{path}').then((reply) => reply.status)") == 403
        home.host.call(home.own + path, method="DELETE")
        expect(page.locator("#status")).to_contain_text("has been deleted")
        expect(page.get_by_role("button", name="Start filming")).to_be_visible()
