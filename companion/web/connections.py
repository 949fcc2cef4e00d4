"""What we add to waitress's connections: TLS, a fair share for each device, and refusals in JSON."""

import errno
import os
import socket
import ssl
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

import msgspec
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask

from companion.errors import Refusal
from companion.web.access import is_local
from companion.web.context import MAX_BACKUP_BYTES
from companion.web.failures import explain_status
from companion.web.host_key import HostKey

MAX_CONNECTIONS = 200  # macOS lets a program have 256 files open
HOST_CONNECTIONS = 64  # of those, kept for this computer however many devices there are
DEVICE_CONNECTIONS = 16  # for one other device; its browser keeps up to six

_NOT_READY = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


class _JsonErrorTask(ErrorTask):  # type: ignore[misc]
    """Answers a request that waitress refuses before the app has seen it."""

    def execute(self) -> None:
        error = self.request.error
        code, message = explain_status(error.code, "The request is not valid HTTP.")
        body = msgspec.json.encode({"code": code, "error": message})
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.channel.was_refused = True
        self.write(body)


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    """Lets the host send a backup, which waitress keeps in a temporary file and not in memory."""

    def __init__(self, key: HostKey, *args: Any) -> None:
        super().__init__(*args)
        self._key = key

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        header = self.headers.get
        is_own = self.path == "/api/restore" and header("SEC_FETCH_SITE", "same-origin") == "same-origin"
        if is_own and self._key.is_in(header("AUTHORIZATION"), header("COOKIE")):
            self.adj = copy(self.adj)  # type: ignore[has-type]
            self.adj.max_request_body_size = MAX_BACKUP_BYTES + 1


class Connection(HTTPChannel):  # type: ignore[misc]
    """Plain or TLS. A TLS handshake is made in steps, as its bytes arrive, so a silent peer holds nobody up."""

    error_task_class = _JsonErrorTask
    was_refused = False
    _is_draining = False

    @property
    def parser_class(self) -> Any:
        return partial(_Parser, self.server.key)

    @property
    def device(self) -> str:
        return str(self.addr[0])

    @property
    def is_idle(self) -> bool:
        """Whether no request of its is being served. One that has only half arrived does not count."""
        return not self.requests

    def handle_read(self) -> None:
        try:
            with self.outbuf_lock:  # a worker may be writing, and OpenSSL allows one thread at a time
                data = self.recv(self.adj.recv_bytes)
        except _NOT_READY:
            return
        except OSError:  # such as a browser that declines the certificate
            self.handle_close()
            return
        if data and not self._is_draining:
            self.last_activity = time.time()
            self.received(data)

    def send(self, data: bytes, do_close: bool = True) -> int:
        try:
            return int(super().send(data, do_close))
        except _NOT_READY:
            return 0

    def handle_write(self) -> None:
        if self.was_refused and self.close_when_flushed and not self.total_outbufs_len:  # type: ignore[has-type]
            # Closing on a body that is still arriving resets the connection, and its sender never reads the reason.
            self.close_when_flushed, self._is_draining = False, True
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
        super().handle_write()


class Port(TcpWSGIServer):  # type: ignore[misc]
    """Ports that share a `map` share the limits on connections."""

    def __init__(self, *args: Any, key: HostKey, tls: ssl.SSLContext | None = None, **options: Any) -> None:
        super().__init__(*args, bind_socket=False, sockinfo=(socket.AF_INET, socket.SOCK_STREAM, 0, None), **options)
        self.number, self.key = int(self.effective_port), key
        self._tls = tls

    def connections(self) -> list[Connection]:
        return [each for each in self._map.values() if isinstance(each, Connection)]

    def shut(self) -> None:
        """Stops listening, and hangs up. Unlike `close`, it leaves what a request that is under way still uses."""
        self.accepting = False
        self.del_channel()
        self.socket.close()
        for connection in self.connections():
            if connection.server is self:
                connection.handle_close()

    def reopen(self, listening: socket.socket) -> None:
        self.number = listening.getsockname()[1]
        listening.setblocking(False)
        self.set_socket(listening)
        self.accept_connections()

    def channel_class(
        self, server: "Port", peer: socket.socket, address: tuple[str, int], *args: Any, **options: Any
    ) -> None:
        """Called by waitress with each socket that it accepts."""
        try:
            if self._tls:
                peer.setblocking(False)
                peer = self._tls.wrap_socket(peer, server_side=True, do_handshake_on_connect=False)
            Connection(server, peer, address, *args, **options)
        except OSError:  # it has hung up already
            peer.close()
            return
        if surplus := _surplus(self.connections(), address[0]):
            surplus.handle_close()


def bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is in use by another program" if in_use else f"cannot be opened ({os.strerror(error.errno or 0)})"
        raise Refusal("busy", f"Port {port} {cause}; choose another with --port.") from error


def _surplus(connections: Sequence[Connection], newcomer: str) -> Connection | None:
    """The connection to close when one more is over a limit: the longest idle of the device that holds the most.

    The new one is idle too, so it goes itself if all the others are busy.
    """
    held = Counter(each.device for each in connections)
    idle = [each for each in connections if each.is_idle]
    if held[newcomer] > DEVICE_CONNECTIONS and not is_local(newcomer):
        idle = [each for each in idle if each.device == newcomer]
    elif len(connections) <= MAX_CONNECTIONS:
        return None

    def claim(connection: Connection) -> tuple[bool, int, float]:
        is_hosts_share = is_local(connection.device) and held[connection.device] <= HOST_CONNECTIONS
        return is_hosts_share, -held[connection.device], connection.last_activity

    return min(idle, key=claim)
