"""Runs an app on waitress, in the background, for as long as a `with` block lasts."""

import errno
import logging
import os
import socket
import threading
from contextlib import suppress
from typing import Any, Self
from wsgiref.types import WSGIApplication

from waitress import create_server, wasyncore

from companion.errors import CompanionError
from companion.web.context import MAX_REQUEST_BYTES
from companion.web.events import MAX_STREAMS

THREADS = MAX_STREAMS + 8


class Server:
    """Listens on loopback, or with `lan` on every network. The caller's thread stays free, as macOS cameras need."""

    def __init__(self, app: WSGIApplication, port: int = 0, *, lan: bool = False) -> None:
        listener = _bind("0.0.0.0" if lan else "127.0.0.1", port)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._channels: dict[int, Any] = {}
        # A page that loads a dozen modules at once makes waitress warn of its queue.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress = create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=THREADS,
            ident="companion",
            max_request_body_size=MAX_REQUEST_BYTES + 1,  # waitress refuses this size itself
            channel_request_lookahead=1,  # lets an event stream see that its tab has closed
            connection_limit=300,  # a browser keeps up to six
        )
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="server", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._waitress.pull_trigger()
        self._thread.join()
        # Hanging up ends the event streams, which would otherwise keep their threads for ever.
        for channel in list(self._waitress.active_channels.values()):
            channel.handle_close()
        self._waitress.task_dispatcher.shutdown()
        wasyncore.close_all(self._channels)

    def wait(self) -> None:
        """Blocks until Ctrl+C."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._stopping.wait(0.5)  # on Windows, Ctrl+C does not interrupt an endless wait

    def _run(self) -> None:
        while not self._stopping.is_set():
            wasyncore.loop(timeout=1, map=self._channels, count=1)


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use by another program" if in_use else f"cannot be opened ({os.strerror(error.errno or 0)})"
        raise CompanionError(f"Port {port} {cause}; choose another with --port.") from error
