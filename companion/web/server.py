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
from companion.web.access import is_host
from companion.web.connections import DEVICE_CONNECTIONS, MAX_CONNECTIONS, Listener, bind
from companion.web.context import MAX_REQUEST_BYTES
from companion.web.events import MAX_STREAMS

# A connection holds at most one thread, so eight are left whatever any one device does.
THREADS = MAX_STREAMS + DEVICE_CONNECTIONS + 8
ENVIRON_KEY = "companion.server"  # under which a request finds the server that it came through

_LOOPBACK, _EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
_LAST_PORT = 65535

Result = TypeVar("Result")


class Server:
    """Listens on loopback, or with `lan` on every network. The caller's thread stays free, as macOS cameras need."""

    def __init__(self, app: WSGIApplication, port: int = 0, *, lan: bool = False) -> None:
        self._app, self._host = app, _EVERY_NETWORK if lan else _LOOPBACK
        self._sockets: dict[int, Any] = {}
        self._workers = ThreadedTaskDispatcher()
        self._http = self._listener(bind(self._host, port))
        self._https: Listener | None = None
        self.url = f"http://{_LOOPBACK}:{self._http.port}"
        # A page that loads a dozen modules at once makes waitress warn of its queue.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="server", daemon=True)

    def __enter__(self) -> Self:
        self._workers.set_thread_count(THREADS)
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

    def open_to_network(self, lan: bool) -> None:
        """Listens on every network, or goes back to loopback and hangs up on all other devices."""
        self._on_own_thread(lambda: self._move_to(_EVERY_NETWORK if lan else _LOOPBACK))

    def serve_https(self, tls: Callable[[], ssl.SSLContext]) -> int:
        """The HTTPS port, which the first call opens: the one after the HTTP port, or any if that is taken."""
        return self._on_own_thread(lambda: self._open_https(tls))

    def _open_https(self, tls: Callable[[], ssl.SSLContext]) -> int:
        if self._https is None:
            context = tls()
            try:
                listening = bind(self._host, min(self._http.port + 1, _LAST_PORT))
            except Refusal:
                listening = bind(self._host, 0)
            self._https = self._listener(listening, context)
        return self._https.port

    def _move_to(self, host: str) -> None:
        listeners = [listener for listener in (self._http, self._https) if listener]
        try:
            for listener in listeners:
                listener.move_to(host)
            self._host = host
        finally:
            for listener in listeners:  # all or none
                listener.move_to(self._host)
        for connection in self._http.connections():
            if host == _LOOPBACK and not is_host(connection.device):
                connection.handle_close()

    def _listener(self, listening: socket.socket, tls: ssl.SSLContext | None = None) -> Listener:
        settings = Adjustments(
            ident="companion",
            url_scheme="https" if tls else "http",
            max_request_body_size=MAX_REQUEST_BYTES + 1,  # waitress refuses this size itself
            channel_request_lookahead=1,  # lets an event stream see that its tab has closed
            connection_limit=2 * MAX_CONNECTIONS,  # never reached: at it, waitress would stop accepting the host too
            recv_bytes=2**16,  # more than a TLS record, so none is left half read; and few reads for a camera's frame
            log_socket_errors=False,  # phones come and go
        )
        return Listener(self._respond, self._sockets, _sock=listening, dispatcher=self._workers, adj=settings, tls=tls)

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
            while not self._jobs.empty():
                job, outcome = self._jobs.get()
                try:
                    outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)
