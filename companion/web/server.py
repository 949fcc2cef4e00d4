"""Runs an app on waitress, in the background, for as long as a `with` block lasts."""

import logging
import socket
import ssl
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Self, TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.task import ThreadedTaskDispatcher

from companion.errors import Refusal
from companion.web.connections import MAX_CONNECTIONS, Port, bind
from companion.web.context import MAX_REQUEST_BYTES
from companion.web.host_key import HostKey

ENVIRON_KEY = "companion.server"  # under which a request finds the server that it came through

_LOOPBACK, _EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
_LAST_PORT = 65535

Result = TypeVar("Result")


class Server:
    """Plain HTTP is for this computer alone, and other devices get only HTTPS.

    The caller's thread stays free, as macOS cameras need.
    """

    def __init__(self, app: WSGIApplication, key: HostKey, port: int = 0) -> None:
        self._app, self._key = app, key
        self._sockets: dict[int, Any] = {}
        self._workers = ThreadedTaskDispatcher()
        self._http = self._port(bind(_LOOPBACK, port))
        self._https: Port | None = None
        self.url = f"http://{_LOOPBACK}:{self._http.number}"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns just before a thread is added
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="server", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._http.pull_trigger()
        self._thread.join()
        # Hanging up ends the event streams, which would otherwise keep their threads for ever.
        for connection in self._http.connections():
            connection.handle_close()
        self._workers.shutdown()
        wasyncore.close_all(self._sockets)

    def wait(self, pause: Callable[[float], object] | None = None) -> None:
        """Blocks until Ctrl+C. `pause(seconds)` is how this thread passes the time, if it has work of its own."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                (pause or self._stopping.wait)(0.5)  # on Windows, Ctrl+C does not interrupt an endless wait

    def open_to_network(self, tls: ssl.SSLContext) -> int:
        """Returns the HTTPS port: the one after the HTTP port, or any if that is taken."""
        return self._on_own_thread(lambda: self._open_https(tls))

    def close_to_network(self) -> None:
        """Stops listening to other devices, and hangs up on them."""
        if self._https:
            self._on_own_thread(self._https.shut)

    def _open_https(self, tls: ssl.SSLContext) -> int:
        if self._https and self._https.accepting:
            return self._https.number
        try:
            listening = bind(
                _EVERY_NETWORK, self._https.number if self._https else min(self._http.number + 1, _LAST_PORT)
            )
        except Refusal:
            listening = bind(_EVERY_NETWORK, 0)
        if self._https:
            self._https.reopen(listening)
        else:
            self._https = self._port(listening, tls)
        return self._https.number

    def _port(self, listening: socket.socket, tls: ssl.SSLContext | None = None) -> Port:
        settings = Adjustments(
            ident="companion",
            url_scheme="https" if tls else "http",
            max_request_body_size=MAX_REQUEST_BYTES + 1,  # waitress refuses this size itself
            channel_request_lookahead=1,  # lets an event stream see that its tab has closed
            connection_limit=2 * MAX_CONNECTIONS,  # never reached: at it, waitress would stop accepting the host too
            recv_bytes=2**16,  # more than a TLS record, so none is left half read; and few reads for a camera's frame
            log_socket_errors=False,  # phones come and go
        )
        return Port(
            self._respond,
            self._sockets,
            _sock=listening,
            dispatcher=self._workers,
            adj=settings,
            tls=tls,
            key=self._key,
        )

    def _respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[ENVIRON_KEY] = self
        return self._app(environ, start_response)

    def _on_own_thread(self, job: Callable[[], Result]) -> Result:
        """Sockets may be opened and closed only between two turns of the loop that watches them."""
        outcome: Future[Result] = Future()
        self._jobs.put((job, outcome))
        self._http.pull_trigger()
        return outcome.result()

    def _run(self) -> None:
        while not self._stopping.is_set():
            wasyncore.loop(timeout=1, map=self._sockets, count=1)
            self._add_threads()
            while not self._jobs.empty():
                job, outcome = self._jobs.get()
                try:
                    outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)

    def _add_threads(self) -> None:
        """A request never waits for a thread, however many others are streaming or waiting for a search."""
        workers = self._workers
        with workers.lock:
            wanted = min(workers.active_count + len(workers.queue), 2 * MAX_CONNECTIONS)
        if wanted > len(workers.threads):
            workers.set_thread_count(wanted)
