"""The pages and their JSON API: a Flask factory, a blueprint a page, and plain ES modules."""

import mimetypes

from flask import Flask

from companion.live.services import LiveServices
from companion.table import Tables
from companion.web import (
    access,
    api,
    backup,
    board,
    calibrate,
    camera,
    cube,
    cube_api,
    events,
    failures,
    home,
    learn,
    phones,
    playtest,
    protection,
    room,
    study,
)
from companion.web.context import MAX_REQUEST_BYTES

BLUEPRINTS = (
    home.blueprint,
    api.blueprint,
    events.blueprint,
    phones.blueprint,
    board.blueprint,
    calibrate.blueprint,
    camera.blueprint,
    cube.blueprint,
    cube_api.blueprint,
    learn.blueprint,
    room.blueprint,
    study.blueprint,
    playtest.blueprint,
    backup.blueprint,
)
# Windows' registry may give these other types, and a browser then refuses to use the files.
_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(tables: Tables, services: LiveServices | None = None) -> Flask:
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__)
    app.config.update(PHONE_PORT=None, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)  # phones have a port once they are let in
    app.extensions["tables"] = tables
    app.extensions["services"] = services or LiveServices(tables)
    protection.install(app)
    access.install(app)
    failures.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
