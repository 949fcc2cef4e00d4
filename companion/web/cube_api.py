"""The routes that only the cube game has: the referee and its reports, trying moves, and recorded videos."""

from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory, url_for
from werkzeug.utils import secure_filename

from companion.errors import Refusal
from companion.live.camera_games import phone_of
from companion.live.reports import FOLDER, read_picture, save_report
from companion.rules.cube import Move, Position, play
from companion.rules.cube.house import HOUSE_RULES, rules_from
from companion.store import Json
from companion.table.cube import CubeGame, exploring
from companion.table.cube.entries import Rescan
from companion.table.cube.stories import story
from companion.table.exports import describe
from companion.web.access import for_camera, for_guests, on_host
from companion.web.camera import may_take, receive, services
from companion.web.context import game_of_kind, json_body, tables
from companion.web.phones import way_into
from companion.web.tickets import CAMERA

_OVERRIDES = ("api.act", "api.undo", "api.redo")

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
    services().games.watch(game, take=may_take())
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
    reply = receive(lambda parcel: services().games.push(game_id, parcel, from_phone=not on_host()))
    if reply["taken"] or on_host():
        return reply
    later = tables().rematches.get(game_id)
    if later and phone_of(following := tables().game(later)):
        return reply | {"next": {"id": later, "join": way_into(following, CAMERA)}}
    return reply | {"is_over": bool(tables().game(game_id).summary.result)}


@blueprint.post("/<int:game_id>/reports")
def report(game_id: int) -> tuple[Json, int]:
    recording = services().recorders.recording(game_id)  # before the log, which must hold all that the recording names
    saved = save_report(_reports(), game_of_kind(game_id, "cube"), recording)
    url = url_for(".report_file", name=saved.path.name)
    return {"path": str(saved.path), "url": url, "pictures": [f"{url}/{name}" for name in saved.pictures]}, 201


@blueprint.get("/reports/<name>")
def report_file(name: str) -> Response:
    return send_from_directory(_reports().absolute(), name, as_attachment=True)


@blueprint.get("/reports/<name>/pictures/<picture>")
def report_picture(name: str, picture: str) -> Response:
    return Response(read_picture(_reports() / secure_filename(name), picture), mimetype="image/jpeg")


@blueprint.post("/<int:game_id>/rescan")
@for_guests
def rescan(game_id: int) -> Json:
    if game_of_kind(game_id, "cube").state.mode not in ("camera", "demo"):
        raise Refusal("no-camera", "This game is not played in front of the camera.")
    return describe(tables().note(game_id, Rescan()))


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
    return describe(services().games.start_demo()), 201


@blueprint.post("/videos")
def begin_video() -> tuple[Json, int]:
    video = json_body(_Video)
    services().videos.require_free()
    return {"token": services().uploads.begin(video.name, video.size)}, 201


@blueprint.post("/videos/<token>/<int:offset>")
def add_to_video(token: str, offset: int) -> Json:
    data = request.get_data()
    services().uploads.add(token, offset, data)
    return {"received": offset + len(data)}


@blueprint.post("/videos/<token>")
def referee_video(token: str) -> tuple[Json, int]:
    return describe(services().videos.referee(token, json_body(_Setup).setup)), 201


@blueprint.before_app_request
def _leave_a_video_to_its_referee() -> None:
    """A video cannot wait while a turn is taken back, so an override would leave the rest of it unrefereed."""
    game_id = (request.view_args or {}).get("game_id")
    if request.endpoint in _OVERRIDES and game_id == services().videos.game_in_hand():
        raise Refusal("video-running", "The video is still being refereed. You can change the game when it is done.")


def _reports() -> Path:
    return tables().store.folder / FOLDER


def _position(game: CubeGame) -> Position:
    step = request.args.get("step", len(game.steps), type=int)
    return exploring.position_at(game, step, request.args.getlist("move"))
