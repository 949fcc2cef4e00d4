"""The Playtest page."""

from flask import Blueprint

blueprint = Blueprint("playtest", __name__)
