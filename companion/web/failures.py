"""Every failure as one sentence: JSON under /api/, a page elsewhere."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.errors import CompanionError
from companion.store import StoreError
from companion.web.context import MAX_BACKUP_BYTES, MAX_REQUEST_BYTES
from vision.errors import VisionError

_STATUSES = {
    "bad-request": 400,
    "forbidden": 403,
    "not-found": 404,
    "no-game": 404,
    "stale": 409,
    "camera-taken": 409,
    "exists": 409,
    "too-large": 413,
    "busy": 503,
}
_HTTP_FAILURES = {
    404: ("not-found", "There is no such page."),
    413: (
        "too-large",
        f"A request may take at most {MAX_REQUEST_BYTES // 2**20} MiB, and a backup {MAX_BACKUP_BYTES // 2**30} GiB.",
    ),
    500: ("internal", "The companion ran into a fault of its own; the terminal has the details."),
}


def install(app: Flask) -> None:
    app.register_error_handler(CompanionError, _refused)
    app.register_error_handler(VisionError, _unseen)
    app.register_error_handler(HTTPException, _failed)


def explain_status(status: int, otherwise: str) -> tuple[str, str]:
    """The code and the sentence for a failure that is known only by its HTTP status."""
    return _HTTP_FAILURES.get(status, ("bad-request", otherwise))


def _refused(error: CompanionError) -> ResponseReturnValue:
    return _reply(error.code, str(error), 503 if isinstance(error, StoreError) else _STATUSES.get(error.code, 422))


def _unseen(error: VisionError) -> ResponseReturnValue:
    return _reply("vision", str(error), 422)


def _failed(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    code, message = explain_status(status, error.description or error.name)
    return _reply(code, message, status)


def _reply(code: str, message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"code": code, "error": message}, status
    return render_template("error.html", message=message), status
