"""Invitations: a QR code for each place at a game, and the address that a phone opens by scanning it."""

from datetime import timedelta
from ipaddress import IPv4Address

import ifaddr
import segno
from flask import Blueprint, current_app, redirect, request, url_for
from werkzeug import Response

from companion.store import Json
from companion.web.access import cookie_name, invited_game, is_ticket, not_invited, places, public, ticket
from companion.web.context import tables

TICKET_LIFETIME = timedelta(days=30)

blueprint = Blueprint("phones", __name__)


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
        path = url_for(".join", game_id=game_id, place=place, offered=ticket(game, place))
        url = address and f"http://{address}:{request.environ['SERVER_PORT']}{path}"
        qr = url and segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
        name = "Shared table" if viewer.seat is None else names[viewer.seat]
        invited.append({"seat": viewer.seat, "name": name, "path": path, "url": url, "qr": qr})
    return {"lan": current_app.config["LAN"], "addresses": addresses, "address": address, "invitations": invited}


@blueprint.get("/join/<int:game_id>/<place>/<offered>")
@public
def join(game_id: int, place: str, offered: str) -> Response:
    """Moves the secret from the address bar, where others at the table could read it, into a cookie."""
    game = invited_game(game_id)
    if not is_ticket(game, place, offered):
        raise not_invited()
    response = redirect(f"/{game.kind.name}/{game_id}?seat={place}")
    response.set_cookie(cookie_name(game_id, place), offered, TICKET_LIFETIME, httponly=True, samesite="Lax")
    return response


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first: home routers hand out 192.168.x.x, and VPNs seldom do."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [str(address) for address in sorted(found) if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))
