"""Backing up and restoring everything. A backup holds the hands of dealt games, so only the host may have one."""

import shutil
import tempfile
from dataclasses import asdict

from flask import Blueprint, Response, render_template, request, send_file

from companion.store import Json
from companion.store.backup import backup_name, write_backup
from companion.store.scratch import scratch_folder
from companion.store.unpacking import open_backup
from companion.table import restoring
from companion.web.context import MAX_BACKUP_BYTES, tables

blueprint = Blueprint("backup", __name__)


@blueprint.get("/backup")
def page() -> str:
    return render_template("backup.html", folder=tables().store.folder)


@blueprint.get("/api/backup")
def download() -> Response:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_backup(tables().store, file)
    size = file.tell()
    file.seek(0)
    response = send_file(file, "application/zip", as_attachment=True, download_name=backup_name())
    response.content_length = size
    response.cache_control.no_store = True
    return response


@blueprint.post("/api/restore")
def restore() -> Json:
    request.max_content_length = MAX_BACKUP_BYTES
    with scratch_folder() as scratch:
        path = scratch / "backup"
        with path.open("wb") as file:
            shutil.copyfileobj(request.stream, file)
        with open_backup(path, request.args.get("name", "That file")) as opened:
            restored = restoring.restore(opened, tables().store)
    for game_id in restored.games.continued:
        tables().changes.announce(game_id)
    return {**asdict(restored), "text": restored.sentences()}
