"""Letting phones in: the switch, a QR code for each place at a game, and the address that a code leads to."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv4Address
from typing import Any

import ifaddr
import segno
from flask import Blueprint, Flask, abort, current_app, request, url_for
from werkzeug import Response

from companion.store import Json
from companion.table import Game
from companion.table.entries import CodeRenewed
from companion.web.access import invited_game, keeping, not_invited, public
from companion.web.certificate import tls_context
from companion.web.context import json_body, tables
from companion.web.server import ENVIRON_KEY, Server
from companion.web.tickets import CAMERA, ROOM, cookie_name, first_ticket, is_ticket, places, ticket

TICKET_LIFETIME = timedelta(days=30)
_PAGES = {CAMERA: "/camera", ROOM: f"/room?seat={ROOM}"}

blueprint = Blueprint("phones", __name__)


@dataclass
class _Switch:
    lan: bool


@blueprint.get("/api/phones")
def state() -> Json:
    """`awaited` lists the games whose phones a restart has shut out."""
    lan = bool(current_app.config["PHONE_PORT"])
    return {"lan": lan, "awaited": [] if lan else current_app.extensions["awaited"].games}


@blueprint.post("/api/phones")
def switch() -> Json:
    """Lets other devices in, or shuts them out, until the companion stops."""
    server: Server = request.environ[ENVIRON_KEY]
    if json_body(_Switch).lan:
        let_in(current_app, server)
    else:
        current_app.config["PHONE_PORT"] = None
        server.close_to_network()
        current_app.extensions["awaited"].clear()
    return state()


@blueprint.get("/api/games/<int:game_id>/invitations")
def invitations(game_id: int) -> Json:
    """`url` and `qr` are null while no phone could reach this computer; `path` opens the place on the host itself."""
    game, lan = tables().game(game_id), bool(current_app.config["PHONE_PORT"])
    names = game.kind.private_seats(game)
    addresses = lan_addresses() if lan else []
    chosen = request.args.get("address")
    address = chosen if chosen in addresses else next(iter(addresses), None)
    invited = []
    for place, viewer in places(game).items():
        name = "Shared table" if viewer.seat is None else names[viewer.seat]
        invited.append({"seat": viewer.seat, "name": name, **_code(game, place, address)})
    return {
        "lan": lan,
        "addresses": addresses,
        "address": address,
        "invitations": invited,
        "camera": _code(game, CAMERA, address) if _is_filmed(game) else None,
        "room": _code(game, ROOM, address),
    }


@blueprint.post("/api/games/<int:game_id>/invitations/<place>")
def renew(game_id: int, place: str) -> Json:
    """Gives a place a new code, and shuts out whoever came in by an earlier one."""
    game = tables().game(game_id)
    if place not in (ROOM, *places(game)) and not (place == CAMERA and _is_filmed(game)):
        abort(404)
    tables().note(game_id, CodeRenewed(place))
    return invitations(game_id)


@blueprint.get("/join/<int:game_id>/<place>/<offered>")
@public
def join(game_id: int, place: str, offered: str) -> Response:
    game = invited_game(game_id)
    if not is_ticket(game, place, offered):
        raise not_invited()
    page = f"/{game.kind.name}/{game_id}" + _PAGES.get(place, f"?seat={place}")
    return keeping(page, cookie_name(game_id, place), offered, TICKET_LIFETIME)


def way_into(game: Game[Any], place: str) -> str:
    """For a device that had that place in the game before. Never a renewed code, which shuts somebody out."""
    return url_for("phones.join", game_id=game.id, place=place, offered=first_ticket(game, place))


def let_in(app: Flask, server: Server) -> None:
    app.config["PHONE_PORT"] = server.open_to_network(tls_context(app.extensions["tables"].store.folder))


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first: home routers hand out 192.168.x.x, and VPNs seldom do."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [str(address) for address in sorted(found) if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def _is_filmed(game: Game[Any]) -> bool:
    return game.kind.name == "cube" and game.state.mode == "camera"


def _code(game: Game[Any], place: str, address: str | None) -> Json:
    path = url_for(".join", game_id=game.id, place=place, offered=ticket(game, place))
    url = address and f"https://{address}:{current_app.config['PHONE_PORT']}{path}"
    qr = url and segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
    return {"place": place, "path": path, "url": url, "qr": qr}
