"""The routes that only the cube game has: the referee, trying moves, and recorded videos."""

from dataclasses import dataclass

from flask import Blueprint, request

from companion.errors import Refusal
from companion.rules.cube import Move, Position, play
from companion.rules.cube.house import HOUSE_RULES, rules_from
from companion.store import Json
from companion.table.cube import CubeGame, exploring
from companion.table.cube.stories import story
from companion.table.exports import describe
from companion.web.access import for_camera, for_guests, on_host
from companion.web.camera import asks_first, receive, services
from companion.web.context import game_of_kind, json_body, tables

blueprint = Blueprint("cube_api", __name__, url_prefix="/api/cube")


@dataclass
class _Video:
    name: str
    size: int


@dataclass
class _Setup:
    setup: Json


@blueprint.post("/<int:game_id>/watch")
def watch(game_id: int) -> Json:
    game = game_of_kind(game_id, "cube")
    services().games.watch(game, ask=asks_first())
    return describe(game)


@blueprint.post("/<int:game_id>/resume")
def resume(game_id: int) -> Json:
    game = game_of_kind(game_id, "cube")
    services().games.resume(game)
    return describe(game)


@blueprint.delete("/<int:game_id>/watch")
def turn_off(game_id: int) -> Json:
    game = game_of_kind(game_id, "cube")
    services().games.turn_off(game)
    return describe(game)


@blueprint.post("/<int:game_id>/frames")
@for_camera
def frame(game_id: int) -> Json:
    return receive(lambda parcel: services().games.push(game_id, parcel, from_phone=not on_host()))


@blueprint.post("/<int:game_id>/rescan")
@for_guests
def rescan(game_id: int) -> Json:
    if game_of_kind(game_id, "cube").state.mode not in ("camera", "demo"):
        raise Refusal("no-camera", "This game is not played in front of the camera.")
    return describe(tables().note(game_id, {"type": "rescan"}))


@blueprint.get("/<int:game_id>/ways/<int:cell>")
@for_guests
def ways(game_id: int, cell: int) -> Json:
    game = game_of_kind(game_id, "cube")
    return {"ways": exploring.ways_onto(game, _position(game), cell)}


@blueprint.get("/<int:game_id>/advice")
@for_guests
def advice(game_id: int) -> Json:
    game = game_of_kind(game_id, "cube")
    return {"advice": exploring.advice(game, _position(game), request.args.get("played"))}


@blueprint.get("/second-twists")
def second_twists() -> Json:
    """One corner played under each reading of the house rule, for the set-up page to show."""
    openings = {value: Position(rules_from({"second-twist": value})) for value in HOUSE_RULES["second-twist"]}
    return {value: story(play(opening, Move.parse("G3")), {"X": "X", "O": "O"}) for value, opening in openings.items()}


@blueprint.post("/demo")
def demo() -> tuple[Json, int]:
    return describe(services().games.start_demo(ask=asks_first())), 201


@blueprint.post("/videos")
def begin_video() -> tuple[Json, int]:
    video = json_body(_Video)
    return {"token": services().uploads.begin(video.name, video.size)}, 201


@blueprint.post("/videos/<token>/<int:offset>")
def add_to_video(token: str, offset: int) -> Json:
    data = request.get_data()
    services().uploads.add(token, offset, data)
    return {"received": offset + len(data)}


@blueprint.post("/videos/<token>")
def referee_video(token: str) -> tuple[Json, int]:
    return describe(services().uploads.referee(token, json_body(_Setup).setup)), 201


def _position(game: CubeGame) -> Position:
    step = request.args.get("step", len(game.steps), type=int)
    return exploring.position_at(game, step, request.args.getlist("move"))
