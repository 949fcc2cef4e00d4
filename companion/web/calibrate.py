"""The calibration page, and the sheet of markers. For the host computer alone."""

from dataclasses import dataclass

from flask import Blueprint, Response, current_app, render_template, request

from calibration import profiles
from calibration.sheet import marker_sheet
from companion.errors import Refusal
from companion.live.calibrating import Calibrator, profile_folder
from companion.store import Json
from companion.web.camera import lend_camera
from companion.web.context import json_body, tables
from vision.errors import VisionError

blueprint = Blueprint("calibrate", __name__)


@dataclass
class _Correction:
    cell: int
    colour: str


@dataclass
class _Profile:
    name: str
    replace: bool = False


@blueprint.get("/calibrate")
def page() -> str:
    return render_template("calibrate.html")


@blueprint.get("/markers.pdf")
def markers() -> Response:
    return Response(
        marker_sheet("letter" if request.args.get("paper") == "letter" else "a4"), mimetype="application/pdf"
    )


@blueprint.post("/api/calibration")
def start() -> Json:
    current_app.extensions["calibrator"] = lend_camera(Calibrator())
    return state()


@blueprint.get("/api/calibration")
def state() -> Json:
    calibrator = _calibrator()
    calibrator.keep_watching()
    watching, draft = not calibrator.finished.is_set(), calibrator.draft
    return {
        "watching": watching,
        "request": calibrator.request,
        "colours": draft.colours,
        "scheme": dict(draft.scheme),
        "whole": draft.is_whole,
        "problems": draft.problems(),
        "advice": draft.advice(),
    }


@blueprint.post("/api/calibration/cell")
def correct() -> Json:
    correction = json_body(_Correction)
    _calibrator().correct(correction.cell, correction.colour)
    return state()


@blueprint.post("/api/calibration/profile")
def save() -> Json:
    wanted, folder = json_body(_Profile), profile_folder(tables())
    name = wanted.name.strip()
    try:
        if not wanted.replace and profiles.exists(folder, name):
            raise Refusal("exists", f"A profile named {name} has been saved already.")
        profiles.save(folder, name, _calibrator().draft.calibration())
    except (VisionError, OSError) as error:
        raise Refusal("not-saved", str(error)) from error
    return {"profile": name}


def _calibrator() -> Calibrator:
    calibrator: Calibrator | None = current_app.extensions.get("calibrator")
    if calibrator is None:
        raise Refusal("not-found", "No calibration is under way.")
    return calibrator
