"""The board game's pages, and the routes that only it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import cast

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from companion.errors import Refusal
from companion.rules.board.spaces import SPACE_KINDS, SPACE_NAMES
from companion.store import Json
from companion.table import Game, Viewer
from companion.table.board import BoardKind, computer, die, take_backs
from companion.table.board.state import BoardState
from companion.table.details import details_of
from companion.table.entries import Data
from companion.web.access import for_guests, on_host, viewer
from companion.web.context import game_of_kind, json_body, snapshot, tables
from companion.web.phones import way_into
from companion.web.tickets import places, ticket

blueprint = Blueprint("board", __name__)


@dataclass
class _Change:
    revision: int


@blueprint.get("/board/new")
def new() -> str:
    return render_template("board/new.html", spaces=list(zip(SPACE_KINDS, SPACE_NAMES, strict=True)))


@blueprint.get("/board/<int:game_id>")
@for_guests
def table(game_id: int) -> str | Response:
    """Alone against the computer, a player needs no phone: the host computer takes their seat."""
    game = game_of_kind(game_id, "board")
    people = [place for place in places(game) if place != "table"]
    if on_host() and "seat" not in request.args and len(people) == 1:
        return redirect(url_for("phones.join", game_id=game_id, place=people[0], offered=ticket(game, people[0])))
    return render_template("board/table.html", game=game)


@blueprint.get("/board/<int:game_id>/review")
@for_guests
def review(game_id: int) -> str:
    game = game_of_kind(game_id, "board")
    return render_template("board/review.html", game=game, details=details_of(game))


@blueprint.get("/board/<int:game_id>/rematch")
@for_guests
def follow_rematch(game_id: int) -> Response:
    """Takes a device to the same player's place in the rematch, where another player may be first."""
    names, seat = game_of_kind(game_id, "board").summary.players, viewer().seat
    if not (live := tables().live(game_id)):
        raise Refusal("not-found", "No rematch has been started. Scan a new code on the host computer.")
    rematch = tables().game(live["rematch"])
    place = "table" if seat is None else str(rematch.summary.players.index(names[seat]))
    return redirect(way_into(rematch, place))


@blueprint.post("/api/board/<int:game_id>/die")
@for_guests
def throw_die(game_id: int) -> Json:
    return _note(game_id, lambda game: die.throw(game, viewer(), _chance(game)))


@blueprint.post("/api/board/<int:game_id>/ask-undo")
@for_guests
def ask_undo(game_id: int) -> Json:
    return _note(game_id, lambda game: take_backs.ask(game, viewer()))


@blueprint.post("/api/board/<int:game_id>/decline-undo")
@for_guests
def decline_undo(game_id: int) -> Json:
    return _note(game_id, lambda game: take_backs.decline(game, viewer()))


@blueprint.post("/api/board/<int:game_id>/computer")
@for_guests
def play_computer(game_id: int) -> Json:
    game = _as_seen(game_id)
    choice = computer.next_request(game, _chance(game))
    return _shown(tables().act(game_id, game.revision, choice, Viewer(game.state.position.chooser)))


def _as_seen(game_id: int) -> Game[BoardState]:
    game = game_of_kind(game_id, "board")
    game.check_unmoved(json_body(_Change).revision)
    return game


def _note(game_id: int, write: Callable[[Game[BoardState]], Data]) -> Json:
    game = _as_seen(game_id)
    return _shown(tables().note(game_id, write(game), revision=game.revision))


def _chance(game: Game[BoardState]) -> Random:
    return cast(BoardKind, game.kind).chance


def _shown(game: Game[BoardState]) -> Json:
    return snapshot(game, viewer(), tables().live(game.id))
