"""The home page with its list of games, and the rules pages."""

from flask import Blueprint, render_template

from companion.web.access import public

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("home.html")


@blueprint.get("/rules/<any(cube, board):kind>")
@public
def rules(kind: str) -> str:
    return render_template(f"rules/{kind}.html")
