"""The `serve` command, which is also what a bare `companion` runs, and `demo`."""

import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from flask import Flask

from companion.live.lending import Cameras
from companion.live.services import LiveServices
from companion.store import Store, data_folder, sole_server
from companion.table import Tables
from companion.web import create_app
from companion.web.phones import let_in
from companion.web.server import Server
from vision.cameras import idle

DEFAULT_PORT = 8642

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 takes any free port."
)
source_option = click.option(
    "--source", metavar="INDEX|FILE|URL", help="A webcam, a video or a stream, in place of the camera chosen last."
)
browser_option = click.option("--no-browser", is_flag=True, help="Do not open the page.")
lan_option = click.option("--lan", is_flag=True, help="Let phones in from the start; the Phones button does so too.")


@click.command()
@port_option
@source_option
@browser_option
@lan_option
def serve(port: int, source: str | None, no_browser: bool, lan: bool) -> None:
    """Start the companion and open it in the browser."""
    with open_tables() as tables, LiveServices(tables, Cameras(tables.store.folder, source)) as services:
        run(create_app(tables, services), port, no_browser, lan)


@click.command()
@port_option
@browser_option
@lan_option
def demo(port: int, no_browser: bool, lan: bool) -> None:
    """Referee a short film of a cube game on the live page. It needs no camera."""
    with open_tables() as tables, LiveServices(tables) as services:
        run(create_app(tables, services), port, no_browser, lan, lambda: f"/cube/{services.games.start_demo().id}")


@contextmanager
def open_tables() -> Iterator[Tables]:
    """The user's games, for the only server that may run on them."""
    folder = data_folder()
    with Store(folder) as store, sole_server(folder):
        yield Tables(store)


def run(app: Flask, port: int, no_browser: bool, lan: bool, page: Callable[[], str] = lambda: "/") -> None:
    """Serves the app until Ctrl+C, and opens `page()` in the browser. That is called once the port is ours."""
    key = app.extensions["host_key"]
    with Server(app, key, port) as server:
        if lan:
            let_in(app, server)
        address = f"{server.url}{page()}?key="
        click.echo(f"The companion is at {address}{key.value} (Ctrl+C stops it).")
        if lan:
            click.echo('Phones on this network can join a game by the QR codes under "Phones" on its page.')
        if not no_browser:
            # Some browsers' launchers return only when the browser closes.
            threading.Thread(target=webbrowser.open, args=(address + key.new_pass(),), daemon=True).start()
        server.wait(idle)
