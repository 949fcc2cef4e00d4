"""Keeps other web sites out, even those open in the same browser."""

import ipaddress
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request

from companion.errors import Refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask) -> None:
    app.before_request(_check_host)
    app.before_request(_check_origin)
    app.after_request(_add_headers)


def _check_host() -> None:
    """A hostile site can point its own name at this computer, so of all names only `localhost` is answered."""
    try:
        name = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
        known = name == "localhost" or ipaddress.ip_address(name).is_loopback or current_app.config["PHONE_PORT"]
    except ValueError:
        known = False
    if not known:
        raise Refusal("forbidden", "Open the companion at the address that it printed when it started.")


def _check_origin() -> None:
    """Another site may link to a page, and nothing more."""
    is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    own_origin = f"{request.scheme}://{request.headers['Host']}"
    if request.origin not in (None, own_origin) or (is_foreign and not is_link):
        raise Refusal("forbidden", "Requests from other web sites are refused.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
