"""Backing up and restoring everything."""

from flask import Blueprint

blueprint = Blueprint("backup", __name__)
