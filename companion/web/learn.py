"""The cube game's lesson."""

from flask import Blueprint

blueprint = Blueprint("learn", __name__)
