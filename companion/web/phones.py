"""Letting phones in: the switch, a QR code for each place at a game, and the address that a code leads to."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.errors import Refusal
from companion.store import Json
from companion.table import Game
from companion.web import certificate
from companion.web.access import (
    CAMERA,
    cookie_name,
    invited_game,
    is_ticket,
    not_invited,
    on_host,
    places,
    public,
    ticket,
)
from companion.web.context import json_body, tables
from companion.web.server import ENVIRON_KEY, Server

TICKET_LIFETIME = timedelta(days=30)

blueprint = Blueprint("phones", __name__)


@dataclass
class _Switch:
    lan: bool


@blueprint.post("/api/phones")
def switch() -> Json:
    """Lets other devices in, or shuts them out, until the companion stops."""
    lan = json_body(_Switch).lan
    if server := request.environ.get(ENVIRON_KEY):
        if lan:
            resume_https(server, tables().store.folder)
        server.open_to_network(lan)
    current_app.config["LAN"] = lan
    return {"lan": lan}


@blueprint.get("/api/games/<int:game_id>/invitations")
def invitations(game_id: int) -> Json:
    """`url` and `qr` are null while no phone could reach this computer; `path` opens the place on the host itself."""
    game = tables().game(game_id)
    names = game.kind.private_seats(game)
    addresses = lan_addresses() if current_app.config["LAN"] else []
    chosen = request.args.get("address")
    address = chosen if chosen in addresses else next(iter(addresses), None)
    invited = []
    for place, viewer in places(game).items():
        name = "Shared table" if viewer.seat is None else names[viewer.seat]
        invited.append({"seat": viewer.seat, "name": name, **_code(game, place, address)})
    return {
        "lan": current_app.config["LAN"],
        "addresses": addresses,
        "address": address,
        "invitations": invited,
        "camera": _code(game, CAMERA, address) if _is_filmed(game) else None,
    }


@blueprint.get("/join/<int:game_id>/<place>/<offered>")
@public
def join(game_id: int, place: str, offered: str) -> ResponseReturnValue:
    game = invited_game(game_id)
    if not is_ticket(game, place, offered):
        raise not_invited()
    if place != CAMERA:
        return _enter(f"/{game.kind.name}/{game_id}?seat={place}", game, place)
    if request.is_secure or on_host():
        return _enter(f"/{game.kind.name}/{game_id}/camera", game, place)
    # The code leads here first, over HTTP, so that the browser's warning is explained before it appears.
    server: Server | None = request.environ.get(ENVIRON_KEY)
    if server is None:
        raise Refusal("no-camera", "A phone can be the camera only when the companion runs its own server.")
    folder = tables().store.folder
    port = server.serve_https(lambda: certificate.tls_context(folder))
    address = urlsplit(request.host_url).hostname
    return render_template("phone-warning.html", address=address, link=f"https://{address}:{port}{request.path}")


def resume_https(server: Server, folder: Path) -> None:
    """If a phone has ever been the camera, its page may be open still, and waiting for the port to come back."""
    if (folder / certificate.FILE).exists():
        server.serve_https(lambda: certificate.tls_context(folder))


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first: home routers hand out 192.168.x.x, and VPNs seldom do."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [str(address) for address in sorted(found) if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def _is_filmed(game: Game[Any]) -> bool:
    return game.kind.name == "cube" and game.state.mode == "camera"


def _code(game: Game[Any], place: str, address: str | None) -> Json:
    path = url_for(".join", game_id=game.id, place=place, offered=ticket(game, place))
    url = address and f"http://{address}:{request.environ['SERVER_PORT']}{path}"
    qr = url and segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
    return {"path": path, "url": url, "qr": qr}


def _enter(page: str, game: Game[Any], place: str) -> Response:
    """Moves the secret from the address bar, where others at the table could read it, into a cookie."""
    response = redirect(page)
    response.set_cookie(
        cookie_name(game.id, place), ticket(game, place), TICKET_LIFETIME, httponly=True, samesite="Lax"
    )
    return response
