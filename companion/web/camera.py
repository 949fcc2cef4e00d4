"""The camera's picture, health and choice. Like every unmarked route, these are for the host computer alone."""

from dataclasses import dataclass

from flask import Blueprint, Response, current_app, request

from companion.live.services import LiveServices
from companion.store import Json
from companion.web.context import json_body
from vision.cameras import list_cameras

_LONGEST_SENDER = 64

blueprint = Blueprint("camera", __name__, url_prefix="/api/camera")


@dataclass
class _Choice:
    source: str


def services() -> LiveServices:
    current: LiveServices = current_app.extensions.get("services") or current_app.extensions["studio"]
    return current


def asks_first() -> bool:
    """With `?ask`, a route that would take the camera from a game in play refuses as `camera-taken`."""
    return "ask" in request.args


def sender() -> str:
    """The name that a page gives itself when it starts to send frames."""
    return request.args.get("sender", "")[:_LONGEST_SENDER]


@blueprint.get("")
def state() -> Json:
    reader = services().reader
    health, camera = reader.health(), reader.camera()
    return {"state": health.state, "text": health.text, "name": camera.name, "source": camera.source}


@blueprint.post("/wake")
def wake() -> Json:
    services().reader.wake()
    return state()


@blueprint.post("/frames")
def frame() -> Json:
    return {"taken": services().games.push_outside_games(sender(), request.get_data())}


@blueprint.get("/picture")
def picture() -> Response:
    return _jpeg(services().reader.picture())


@blueprint.get("/choices")
def choices() -> Json:
    return {"cameras": list_cameras()}


@blueprint.get("/thumbnail")
def thumbnail() -> Response:
    return _jpeg(services().reader.thumbnail(request.args.get("source", "")))


@blueprint.post("/choice")
def choose() -> Json:
    services().reader.choose(json_body(_Choice).source)
    return state()


def _jpeg(data: bytes | None) -> Response:
    return Response(data, mimetype="image/jpeg") if data else Response(status=204)
