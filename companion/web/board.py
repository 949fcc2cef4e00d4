"""The board game's pages: set-up, table and review."""

from flask import Blueprint, render_template

from companion.web.access import for_guests
from companion.web.context import game_of_kind

blueprint = Blueprint("board", __name__, url_prefix="/board")


@blueprint.get("/new")
def new() -> str:
    return render_template("board/new.html")


@blueprint.get("/<int:game_id>")
@for_guests
def table(game_id: int) -> str:
    return render_template("board/table.html", game=game_of_kind(game_id, "board"))


@blueprint.get("/<int:game_id>/review")
@for_guests
def review(game_id: int) -> str:
    return render_template("board/review.html", game=game_of_kind(game_id, "board"))
