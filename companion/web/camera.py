"""The camera's picture, health and choice. Like every unmarked route, these are for the host computer alone."""

from dataclasses import dataclass

from flask import Blueprint, Response, current_app, request

from companion.live.studio import Studio
from companion.store import Json
from companion.web.context import json_body
from vision.cameras import list_cameras

blueprint = Blueprint("camera", __name__, url_prefix="/api/camera")


@dataclass
class _Choice:
    source: str


def studio() -> Studio:
    current: Studio = current_app.extensions["studio"]
    return current


@blueprint.get("")
def state() -> Json:
    service = studio().camera
    health, camera = service.health(), service.camera()
    return {"state": health.state, "text": health.text, "name": camera.name, "source": camera.source}


@blueprint.post("/wake")
def wake() -> Json:
    studio().camera.wake()
    return state()


@blueprint.get("/picture")
def picture() -> Response:
    return _jpeg(studio().camera.picture())


@blueprint.get("/choices")
def choices() -> Json:
    return {"cameras": list_cameras()}


@blueprint.get("/thumbnail")
def thumbnail() -> Response:
    return _jpeg(studio().camera.thumbnail(request.args.get("source", "")))


@blueprint.post("/choice")
def choose() -> Json:
    studio().camera.choose(json_body(_Choice).source)
    return state()


def _jpeg(data: bytes | None) -> Response:
    return Response(data, mimetype="image/jpeg") if data else Response(status=204)
