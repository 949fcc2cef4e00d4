"""What does it cost the server to referee through the browser? Run `python -m tests.benchmarks.browser_camera [VIDEO]`.

Chromium plays the film as its webcam to the real `companion serve`, with the table page open and drawing the picture.
The figure is that server's CPU time over that of `companion referee` on the same film, each from start to exit.
The ratio counts only if nearly 6 frames a second were sent, which a busy machine does not manage.
It takes as long as the film, and needs a system that reports the CPU time of child processes, which Windows does not.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import sync_playwright

from companion.live.camera_games import DEMO_FILM
from companion.store import Store
from companion.table import Tables
from tests.live.films import chromium_with_camera, rulings, write_camera_film
from tests.store.serving import call, serving
from tests.support.hosts import KEY


def children_cpu():
    """Counts only the children that have been waited for."""
    times = os.times()
    return times.children_user + times.children_system


def through_the_command(video, folder):
    before, command = children_cpu(), [sys.executable, "-m", "companion", "referee", video, "--json"]
    subprocess.run(command, env={**os.environ, "COMPANION_DATA": str(folder)}, check=True, capture_output=True)
    return children_cpu() - before


def through_the_browser(video, folder):
    seconds = write_camera_film(video, film := folder / "camera.mjpeg")
    with sync_playwright() as playwright, chromium_with_camera(playwright, film) as chromium:
        before, sent = children_cpu(), []
        with serving(folder) as (_, address):
            game = call(f"{address}/api/games", {"game": "cube", "setup": {"mode": "camera"}})
            page = chromium.new_context(permissions=["camera"]).new_page()
            page.on("request", lambda request: "/frames" in request.url and sent.append(time.monotonic()))
            page.goto(f"{address}/cube/{game['id']}?key={KEY}")
            with suppress(Timeout):  # a film may stop before its game does
                page.get_by_role("link", name="Review the game").wait_for(timeout=1000 * seconds)
        return children_cpu() - before, len(sent) / (sent[-1] - sent[0])


def main(video=DEMO_FILM):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (server, rate), command = through_the_browser(Path(video), folder), through_the_command(video, folder)
        with Store(folder) as store:
            live, recorded = map(Tables(store).game, (1, 2))
    figures = {"server_cpu_s": server, "command_cpu_s": command, "ratio": server / command, "frames_a_second": rate}
    same = {"turns": live.summary.turns, "same_log": rulings(live) == rulings(recorded)}
    print(json.dumps({name: round(figure, 2) for name, figure in figures.items()} | same))


if __name__ == "__main__":
    main(*sys.argv[1:])
