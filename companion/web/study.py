"""Puzzles, and each player's results."""

from flask import Blueprint

blueprint = Blueprint("study", __name__)
