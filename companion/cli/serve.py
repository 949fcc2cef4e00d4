"""The `serve` command, which is also what a bare `companion` runs."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager

import click
from flask import Flask

from companion.store import Store, data_folder, sole_server
from companion.table import Tables
from companion.web import create_app
from companion.web.server import Server

DEFAULT_PORT = 8642

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 takes any free port."
)
browser_option = click.option("--no-browser", is_flag=True, help="Do not open the page.")
lan_option = click.option("--lan", is_flag=True, help="Let phones on this network join by QR code.")


@click.command()
@port_option
@browser_option
@lan_option
def serve(port: int, no_browser: bool, lan: bool) -> None:
    """Start the companion and open it in the browser."""
    with open_tables() as tables:
        run(create_app(tables, lan=lan), port, no_browser)


@contextmanager
def open_tables() -> Iterator[Tables]:
    """The user's games, for the only server that may run on them."""
    folder = data_folder()
    with Store(folder) as store, sole_server(folder):
        yield Tables(store)


def run(app: Flask, port: int, no_browser: bool, page: str = "/") -> None:
    """Serves the app until Ctrl+C, and opens `page` in the browser."""
    lan = app.config["LAN"]
    with Server(app, port, lan=lan) as server:
        address = server.url + page
        click.echo(f"The companion is at {address} (Ctrl+C stops it).")
        if lan:
            click.echo('Phones on this network can join a game by the QR codes under "Phones" on its page.')
        if not no_browser:
            # Some browsers' launchers return only when the browser closes.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.wait()
