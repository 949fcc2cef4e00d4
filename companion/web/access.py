"""Who may use a route. Every route is for the host computer alone, unless it is marked otherwise here."""

import hmac
import ipaddress
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, current_app, g, request

from companion.errors import Refusal
from companion.table import TABLE, TABLE_PHONE, Game, Viewer
from companion.web.context import tables

View = TypeVar("View", bound=Callable[..., Any])

CAMERA = "camera"  # the place of a phone that films a game

_public: set[object] = set()
_for_guests: set[object] = set()
_for_camera: set[object] = set()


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


def install(app: Flask) -> None:
    app.before_request(_admit)
    app.jinja_env.globals["on_host"] = on_host


def on_host() -> bool:
    return is_host(request.remote_addr or "")


def is_host(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def viewer() -> Viewer:
    """As whom the current request sees and acts."""
    current: Viewer = g.get("viewer", TABLE)
    return current


def places(game: Game[Any]) -> dict[str, Viewer]:
    """What a device can join as, by the name used in addresses: a person's seat number, or `table`."""
    seats = {str(seat): Viewer(seat) for seat, name in enumerate(game.kind.private_seats(game)) if name}
    return {**seats, "table": TABLE_PHONE}


def ticket(game: Game[Any], place: str) -> str:
    """The secret in a QR code. It opens one place in one game, and outlives a restart."""
    return hmac.digest(game.secret, place.encode(), "sha256")[:16].hex()


def is_ticket(game: Game[Any], place: str, offered: str) -> bool:
    return hmac.compare_digest(ticket(game, place).encode(), offered.encode())


def cookie_name(game_id: int, place: str) -> str:
    return f"ticket-{game_id}-{place}"


def not_invited() -> Refusal:
    return Refusal("forbidden", "To join a game, scan its QR code on the host computer.")


def invited_game(game_id: int) -> Game[Any]:
    """The game, without telling a stranger which games exist."""
    try:
        return tables().game(game_id)
    except Refusal:
        if on_host():
            raise
        raise not_invited() from None


def _admit() -> None:
    if not on_host() and not current_app.config["LAN"]:
        raise Refusal("forbidden", "Phones are shut out. The host can let them in under Phones, on the game's page.")
    view = current_app.view_functions.get(request.endpoint or "")
    if view in _for_guests and request.view_args:
        g.viewer = _identify(invited_game(request.view_args["game_id"]))
    elif view in _for_camera and request.view_args and not on_host():
        if not _has_joined(invited_game(request.view_args["game_id"]), CAMERA):
            raise not_invited()
    elif not (on_host() or view in _public or request.endpoint == "static"):
        raise Refusal("forbidden", "This is for the host computer only; to join a game, scan its QR code there.")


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
    return is_ticket(game, place, request.cookies.get(cookie_name(game.id, place), ""))
