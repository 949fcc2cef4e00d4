"""What a game's screens are told of the referee."""

import secrets

from companion.referee import Asked, Status
from companion.store import Json
from companion.table.cube.stories import twist_json


def status_json(status: Status) -> Json:
    """Without the pointers on the camera's picture, so that it stays the same while the cube is merely moved."""
    return {
        "phase": status.phase,
        "colours": status.colours,
        "marks": status.marks,
        "text": status.text,
        "tip": status.tip,
        "show": status.show,
        "holding": status.holding,
        "scheme": dict(status.scheme),
        "progress": status.progress,
        "due": [[twist_json(twist) for twist in way] for way in status.due],
        "repair": [
            {"text": step.text, "twist": step.twist and twist_json(step.twist), "cell": step.facelet}
            for step in status.repair
        ],
    }


def away(text: str, *, lost: bool = False) -> Json:
    """In place of a status, when no referee is watching. `lost` marks a stop that the players did not ask for."""
    return {"phase": "away", "text": text, "lost": lost}


def request_json(asked: Asked) -> Json:
    """Something to say aloud. By its `id`, each screen says it once."""
    return {"id": secrets.token_hex(4), "text": asked.text, "kind": asked.kind}
