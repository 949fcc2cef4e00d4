"""A laptop and a phone on a network of their own: two Linux network namespaces, joined by a virtual cable.

Nothing in them can reach, or be reached from, this computer's real networks.
"""

import json
import os
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

LAPTOP = "192.0.2.1"
PHONES = [f"192.0.2.{number}" for number in range(2, 18)]  # all on the phone's side of the cable
PATIENCE_S = 30

# Keeps a namespace alive until its parent goes, and hands out sockets made inside it.
_KEEPER = """
import socket
parent = socket.socket(fileno=0)
while parent.recv(1):
    with socket.socket() as made:
        socket.send_fds(parent, [b"."], [made.fileno()])
"""


class Namespace:
    def __init__(self, unshare, enter):
        self._keeper, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen([*unshare, sys.executable, "-ISc", _KEEPER], stdin=theirs)
        self.pid = self._process.pid
        self.prefix = ["nsenter", "--target", str(self.pid), *enter]  # runs a command inside
        self.socket().close()  # waits until the namespace exists

    def socket(self):
        self._keeper.send(b".")
        if not (made := socket.recv_fds(self._keeper, 1, 1)[1]):
            raise OSError("the namespace could not be made")
        return socket.socket(fileno=made[0])

    def ip(self, *commands):
        subprocess.run([*self.prefix, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def close(self):
        self._keeper.close()
        self._process.wait()


@contextmanager
def home_network():
    """Yields the laptop's namespace and the phone's. Raises OSError or CalledProcessError where they cannot be made."""
    if sys.platform != "linux":
        raise OSError("only Linux has network namespaces")
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    same_user = ["--user", "--preserve-credentials"] if as_root else []
    with ExitStack() as stack:
        laptop = stack.enter_context(closing(Namespace(["unshare", "--net", *as_root], ["--net", *same_user])))
        phone = stack.enter_context(closing(Namespace([*laptop.prefix, "unshare", "--net"], ["--net", *same_user])))
        laptop.ip(f"link add wifi type veth peer name wifi netns {phone.pid}")
        for side, addresses in ((laptop, [LAPTOP]), (phone, PHONES)):
            side.ip("link set wifi addrgenmode none")  # an IPv6 address would come late, and abort Chromium's requests
            side.ip(*(f"address add {each}/24 dev wifi" for each in addresses), "link set wifi up", "link set lo up")
        yield laptop, phone


class Device:
    """An HTTP client at one address, which keeps its cookies and accepts any certificate."""

    def __init__(self, namespace, address, headers=()):
        self._namespace, self._address, self._headers, self._cookies = namespace, address, headers, set()

    def connect(self, url):
        parts, made = urlsplit(url), self._namespace.socket()
        try:
            made.settimeout(PATIENCE_S)
            made.bind((self._address, 0))
            made.connect((parts.hostname, parts.port))
        except OSError:
            made.close()
            raise
        return made

    def open(self, url, body=None, method=None):
        """The response, unread. A `body` is bytes, or anything else as JSON."""
        parts = urlsplit(url)
        connection = HTTPConnection(parts.netloc)
        connection.sock = self.connect(url)
        if parts.scheme == "https":
            connection.sock = ssl._create_unverified_context().wrap_socket(connection.sock)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Cookie": "; ".join(self._cookies), "Content-Type": "application/json", "Connection": "close"}
        headers.update(self._headers)
        connection.request(method or ("GET" if body is None else "POST"), f"{parts.path}?{parts.query}", data, headers)
        response = connection.getresponse()
        self._cookies |= {cookie.partition(";")[0] for cookie in response.headers.get_all("Set-Cookie", [])}
        return response

    def call(self, url, body=None, method=None):
        with self.open(url, body, method) as response:
            data, is_json = response.read(), response.headers.get_content_type() == "application/json"
            return SimpleNamespace(status=response.status, data=data, json=json.loads(data) if is_json else None)
