"""Who may use a route. Every route is for the host alone, unless it is marked otherwise here."""

import ipaddress
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import Flask, current_app, g, redirect, request
from werkzeug import Response

from companion.errors import Refusal
from companion.table import TABLE, TABLE_PHONE, Game, Viewer
from companion.web.awaited import Awaited
from companion.web.context import tables
from companion.web.host_key import HostKey
from companion.web.tickets import CAMERA, ROOM, cookie_name, is_ticket, places

View = TypeVar("View", bound=Callable[..., Any])

_KEY_LIFETIME = timedelta(days=400)  # the longest that browsers keep a cookie

_public: set[object] = set()
_for_guests: set[object] = set()
_for_camera: set[object] = set()
_for_room: set[object] = set()


def public(view: View) -> View:
    """Opens a route that holds nothing of anyone's games to every device."""
    _public.add(view)
    return view


def for_guests(view: View) -> View:
    """Opens a route with a `game_id` to the devices that have joined that game."""
    _for_guests.add(view)
    return view


def for_camera(view: View) -> View:
    """Opens a route with a `game_id` to the phone that was invited to film that game, and not to its players."""
    _for_camera.add(view)
    return view


def for_room(view: View) -> View:
    """Opens a route with a `game_id`, which changes nothing, to the screen that was invited to show that game."""
    _for_room.add(view)
    return view


def install(app: Flask) -> None:
    folder = app.extensions["tables"].store.folder
    app.extensions.update(host_key=HostKey(folder), awaited=Awaited(folder))
    app.before_request(_take_key)
    app.before_request(_admit)
    app.jinja_env.globals["on_host"] = on_host


def on_host() -> bool:
    """Whether the request has the host's key."""
    return _host_key().is_in(request.headers.get("Authorization"), request.headers.get("Cookie"))


def is_local(address: str) -> bool:
    """Whether a connection is from this computer, though perhaps from another account."""
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def viewer() -> Viewer:
    """As whom the current request sees and acts."""
    current: Viewer = g.get("viewer", TABLE)
    return current


def admission() -> Callable[[Game[Any]], bool]:
    """For a request that goes on: whether the code by which it was let in still opens its game."""
    place, offered = g.get("ticket", (None, ""))
    return lambda game: place is None or is_ticket(game, place, offered)


def not_invited() -> Refusal:
    return Refusal("forbidden", "To join a game, scan its QR code on the host computer." + _about_the_key())


def invited_game(game_id: int) -> Game[Any]:
    """The game, without telling a stranger which games exist."""
    try:
        return tables().game(game_id)
    except Refusal:
        if on_host():
            raise
        raise not_invited() from None


def keeping(page: str, cookie: str, secret: str, lifetime: timedelta) -> Response:
    """Moves a secret from the address bar, where others at the table could read it, into a cookie."""
    response = redirect(page)
    response.set_cookie(cookie, secret, lifetime, secure=request.is_secure, httponly=True, samesite="Lax")
    return response


def _host_key() -> HostKey:
    key: HostKey = current_app.extensions["host_key"]
    return key


def _take_key() -> Response | None:
    """The address that the command prints and opens has `?key=`."""
    offered, key = request.args.get("key"), _host_key()
    if request.method != "GET" or offered is None or not (key.redeem(offered) or on_host()):
        return None
    rest = urlencode([item for item in request.args.items(multi=True) if item[0] != "key"])
    return keeping(f"{request.base_url}?{rest}".removesuffix("?"), key.cookie, key.value, _KEY_LIFETIME)


def _admit() -> None:
    if not _is_local() and not current_app.config["PHONE_PORT"]:
        raise Refusal("forbidden", "Phones are shut out. The host can let them in under Phones, on the game's page.")
    view = current_app.view_functions.get(request.endpoint or "")
    if view in _for_room and request.view_args and (view not in _for_guests or request.args.get("seat") == ROOM):
        if not (on_host() or _has_joined(invited_game(request.view_args["game_id"]), ROOM)):
            raise not_invited()
        g.viewer = TABLE_PHONE
    elif view in _for_guests and request.view_args:
        g.viewer = _identify(invited_game(request.view_args["game_id"]))
    elif view in _for_camera and request.view_args and not on_host():
        if not _has_joined(invited_game(request.view_args["game_id"]), CAMERA):
            raise not_invited()
    elif not (view in _public or request.endpoint == "static" or on_host()):
        raise Refusal(
            "forbidden", "This is for the host only." + (_about_the_key() or " To join a game, scan its QR code.")
        )


def _identify(game: Game[Any]) -> Viewer:
    """The host is the shared table, unless `?seat=` names a seat that it has joined. A guest is what it joined as."""
    wanted = request.args.get("seat")
    if on_host() and wanted in (None, "table"):
        return TABLE
    for place, candidate in places(game).items():
        if wanted in (None, place) and _has_joined(game, place):
            return candidate
    raise not_invited()


def _has_joined(game: Game[Any], place: str) -> bool:
    offered = request.cookies.get(cookie_name(game.id, place), "")
    if not is_ticket(game, place, offered):
        return False
    g.ticket = place, offered
    if not _is_local():
        current_app.extensions["awaited"].add(game.id)
    return True


def _is_local() -> bool:
    return is_local(request.remote_addr or "")


def _about_the_key() -> str:
    advice = " To be the host, open the address that the companion printed when it started, which has its key."
    return advice if _is_local() and not on_host() else ""
