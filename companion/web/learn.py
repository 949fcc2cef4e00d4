"""The lessons: the page that offers them, and the routes that start them."""

from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, render_template

from companion.store import Json
from companion.table.cube.setup import lesson_request
from companion.table.exports import describe
from companion.web.context import json_body, tables

blueprint = Blueprint("learn", __name__)


@dataclass
class _Lesson:
    mode: Literal["taps", "camera"] = "taps"


@blueprint.get("/learn")
def page() -> str:
    return render_template("learn.html")


@blueprint.post("/api/cube/lesson")
def start() -> tuple[Json, int]:
    return describe(tables().create("cube", lesson_request(json_body(_Lesson).mode))), 201


@blueprint.post("/api/board/lesson")
def start_board() -> tuple[Json, int]:
    return describe(tables().create("board", {"lesson": True})), 201
