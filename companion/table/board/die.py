"""The companion's own die. A throw is a note in the log, so every screen shows it, and no undo gives a second try.

note  {"type": "die", "turn": 7, "seat": 0, "die": 4}
"""

from random import Random

from companion.errors import Refusal
from companion.rules.board.position import DIE
from companion.store import Json
from companion.table.board import dealt
from companion.table.board.state import BoardState
from companion.table.kind import Viewer
from companion.table.replay import Replay


def thrown(game: Replay[BoardState]) -> int | None:
    """The die that lies on the table for the coming turn. Of two throws made at once, the first counts."""
    if game.state.position.waiting != "roll":
        return None
    wanted = _coming_turn(game.state).items()
    notes = (entry.data for entry in game.entries if entry.type == "note")
    return next((note["die"] for note in notes if wanted <= note.items()), None)


def throw(game: Replay[BoardState], viewer: Viewer, chance: Random) -> Json:
    """The note for a new throw."""
    dealt.check_turn(game.state, viewer)
    if game.state.position.waiting != "roll":
        raise Refusal("not-waiting", "The table is not waiting for a roll.")
    if thrown(game):
        raise Refusal("stale", "The die has already been rolled for this turn.")
    return _coming_turn(game.state) | {"die": chance.choice(DIE)}


def _coming_turn(state: BoardState) -> Json:
    return {"type": "die", "turn": state.position.turns + 1, "seat": state.position.mover}
