"""The cube game's pages: set-up, table and review."""

from flask import Blueprint, render_template

from calibration import profiles
from companion.live.booth import profile_folder
from companion.web.access import for_guests
from companion.web.context import game_of_kind, tables

blueprint = Blueprint("cube", __name__, url_prefix="/cube")


@blueprint.get("/new")
def new() -> str:
    return render_template("cube/new.html", profiles=profiles.names(profile_folder(tables())))


@blueprint.get("/<int:game_id>")
@for_guests
def table(game_id: int) -> str:
    return render_template("cube/table.html", game=game_of_kind(game_id, "cube"))


@blueprint.get("/<int:game_id>/review")
@for_guests
def review(game_id: int) -> str:
    return render_template("cube/review.html", game=game_of_kind(game_id, "cube"))
