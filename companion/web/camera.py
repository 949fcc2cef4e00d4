"""The camera's picture, health and choice. All but the phone's page are for the host computer alone."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint, Response, current_app, render_template, request

from companion.errors import Refusal
from companion.live.browser_feed import Parcel
from companion.live.choice import PageCamera, chosen_camera
from companion.live.listener import Listener
from companion.live.reader import CameraReader
from companion.live.services import LiveServices
from companion.live.setup_check import SetupCheck
from companion.store import Json
from companion.web.access import for_camera
from companion.web.context import game_of_kind, json_body
from vision.cameras import BROWSER, list_cameras
from vision.tracker import READS_PER_SECOND

_LONGEST_SENDER = 64

blueprint = Blueprint("camera", __name__)


@dataclass
class _Device:
    id: str
    name: str


@dataclass
class _Choice:
    source: str
    game: int | None = None  # whose page it was made on
    device: _Device | None = None  # which of the browser's


def services() -> LiveServices:
    current: LiveServices = current_app.extensions["services"]
    return current


def may_take() -> bool:
    """Without `?take`, a route that would take the camera from a game in play refuses as `camera-taken`."""
    return "take" in request.args


def lend_camera(listener: Listener) -> Listener:
    if not may_take():
        services().cameras.require_free()
    services().cameras.lend(listener)
    return listener


def receive(push: Callable[[Parcel], bool]) -> Json:
    """Answers a page that sends a frame. The reply is all that a phone which only films is ever told."""
    parcel = Parcel(request.args.get("sender", "")[:_LONGEST_SENDER], request.get_data(), request.args.get("problem"))
    return {"taken": push(parcel), "per_second": READS_PER_SECOND, "advice": parcel.advice}


@blueprint.get("/api/camera")
def state() -> Json:
    reader = _reader()
    health, camera = reader.health(), reader.camera
    device = {"id": camera.device, "name": camera.name} if isinstance(camera, PageCamera) else None
    return {"state": health.state, "text": health.text, "name": camera.name, "source": camera.source, "device": device}


@blueprint.post("/api/camera/wake")
def wake() -> Json:
    services().cameras.usual.wake()
    return state()


@blueprint.post("/api/camera/frames")
def frame() -> Json:
    return receive(services().games.push_outside_games)


@blueprint.get("/api/camera/picture")
def picture() -> Response:
    data = _reader().picture()
    return Response(data, mimetype="image/jpeg") if data else Response(status=204)


@blueprint.get("/api/camera/choices")
def choices() -> Json:
    return {"cameras": list_cameras()}


@blueprint.post("/api/camera/choice")
def choose() -> Json:
    choice = json_body(_Choice)
    camera = chosen_camera(choice.source)
    if choice.device and camera == BROWSER:
        camera = PageCamera(camera.source, choice.device.name, choice.device.id)
    is_own = services().games.choose(camera, game_of_kind(choice.game, "cube") if choice.game else None)
    return state() | {"own": is_own}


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


def _reader() -> CameraReader:
    return services().games.reader(request.args.get("game", type=int))
