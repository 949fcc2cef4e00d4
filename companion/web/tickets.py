"""The secrets in QR codes. Each opens one place in one game, outlives a restart, and ends when it is renewed."""

import hmac
from typing import Any

from companion.table import TABLE_PHONE, Game, Viewer
from companion.table.entries import CodeRenewed

CAMERA = "camera"  # the place of a phone that films a game
ROOM = "room"  # and of a screen that only shows it


def places(game: Game[Any]) -> dict[str, Viewer]:
    """What a device can play as, by the name used in addresses: a person's seat number, or `table`."""
    seats = {str(seat): Viewer(seat) for seat, name in enumerate(game.kind.private_seats(game)) if name}
    return {**seats, "table": TABLE_PHONE}


def ticket(game: Game[Any], place: str) -> str:
    renewals = sum(renewed.place == place for renewed in game.latest(CodeRenewed))
    return _signed(game, f"{place} renewed {renewals}") if renewals else first_ticket(game, place)


def first_ticket(game: Game[Any], place: str) -> str:
    return _signed(game, place)


def is_ticket(game: Game[Any], place: str, offered: str) -> bool:
    is_place = place in (CAMERA, ROOM) or place in places(game)
    return is_place and hmac.compare_digest(ticket(game, place).encode(), offered.encode())


def cookie_name(game_id: int, place: str) -> str:
    return f"ticket-{game_id}-{place}"


def _signed(game: Game[Any], message: str) -> str:
    return hmac.digest(game.secret, message.encode(), "sha256")[:16].hex()
