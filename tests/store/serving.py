"""The real `companion serve` in a process of its own, and a plain HTTP client for it."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.hosts import AS_HOST, keyed

_opener = build_opener(ProxyHandler({}))
_opener.addheaders = list(AS_HOST.items())


@contextmanager
def serving(folder):
    """Yields the process and its address."""
    command = [sys.executable, "-m", "companion", "--no-browser", "--port", "0"]
    environment = {**os.environ, "COMPANION_DATA": str(keyed(folder))}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        finally:
            process.kill()


def call(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    with _opener.open(Request(url, data, {"Content-Type": "application/json"}), timeout=30) as response:
        return json.load(response)


def fetch(url):
    with _opener.open(url, timeout=30) as response:
        return response.read()


def events(url):
    """The snapshots of an event stream, until it ends."""
    with _opener.open(url, timeout=30) as stream:
        yield from (json.loads(line[6:]) for line in stream if line.startswith(b"data: {"))
