"""The camera's picture, health and choice. All but the phone's page are for the host computer alone."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint, Response, current_app, render_template, request

from companion.errors import Refusal
from companion.live.browser_feed import Parcel
from companion.live.listener import Listener
from companion.live.services import LiveServices
from companion.live.setup_check import SetupCheck
from companion.store import Json
from companion.web.access import for_camera
from companion.web.context import game_of_kind, json_body
from vision.cameras import list_cameras
from vision.tracker import READS_PER_SECOND

_LONGEST_SENDER = 64

blueprint = Blueprint("camera", __name__)


@dataclass
class _Choice:
    source: str
    game: int | None = None  # whose page it was made on


def services() -> LiveServices:
    current: LiveServices = current_app.extensions["services"]
    return current


def may_take() -> bool:
    """Without `?take`, a route that would take the camera from a game in play refuses as `camera-taken`."""
    return "take" in request.args


def lend_camera(listener: Listener) -> Listener:
    if not may_take():
        services().reader.require_free()
    services().reader.listen(listener)
    return listener


def receive(push: Callable[[Parcel], bool]) -> Json:
    """Answers a page that sends a frame. The reply is all that a phone which only films is ever told."""
    parcel = Parcel(request.args.get("sender", "")[:_LONGEST_SENDER], request.get_data(), request.args.get("problem"))
    return {"taken": push(parcel), "per_second": READS_PER_SECOND, "advice": parcel.advice}


@blueprint.get("/api/camera")
def state() -> Json:
    reader = services().reader
    health, camera = reader.health(), reader.camera()
    return {"state": health.state, "text": health.text, "name": camera.name, "source": camera.source}


@blueprint.post("/api/camera/wake")
def wake() -> Json:
    services().reader.wake()
    return state()


@blueprint.post("/api/camera/frames")
def frame() -> Json:
    return receive(services().games.push_outside_games)


@blueprint.get("/api/camera/picture")
def picture() -> Response:
    data = services().reader.picture()
    return Response(data, mimetype="image/jpeg") if data else Response(status=204)


@blueprint.get("/api/camera/choices")
def choices() -> Json:
    return {"cameras": list_cameras()}


@blueprint.post("/api/camera/choice")
def choose() -> Json:
    choice = json_body(_Choice)
    services().games.choose(choice.source, choice.game)
    return state()


@blueprint.post("/api/camera/check")
def start_check() -> Json:
    current_app.extensions["setup_check"] = lend_camera(SetupCheck())
    return check()


@blueprint.get("/api/camera/check")
def check() -> Json:
    current: SetupCheck | None = current_app.extensions.get("setup_check")
    if current is None:
        raise Refusal("not-found", "No check of the camera is under way.")
    return current.describe()


@blueprint.get("/cube/<int:game_id>/camera")
@for_camera
def phone_page(game_id: int) -> str:
    return render_template("camera/phone.html", game=game_of_kind(game_id, "cube"))
