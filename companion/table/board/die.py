"""The companion's own die. A throw is a note in the log, so every screen shows it, and no undo gives a second try."""

from random import Random

from companion.errors import Refusal
from companion.rules.board import Roll
from companion.rules.board.notation import read_move
from companion.rules.board.position import DIE
from companion.table.board import dealt, lesson
from companion.table.board.entries import Throw
from companion.table.board.state import BoardState
from companion.table.kind import Viewer
from companion.table.replay import Replay


def thrown(game: Replay[BoardState]) -> int | None:
    """The die that lies on the table for the coming turn. Of two throws made at once, the first counts."""
    if game.state.position.waiting != "roll":
        return None
    coming = _coming_turn(game.state)
    throws = [each.die for each in game.latest(Throw) if (each.turn, each.seat) == coming]
    return throws[-1] if throws else None


def throw(game: Replay[BoardState], viewer: Viewer, chance: Random) -> Throw:
    """The note for a new throw."""
    dealt.check_turn(game.state, viewer)
    if game.state.position.waiting != "roll":
        raise Refusal("not-waiting", "The table is not waiting for a roll.")
    if thrown(game):
        raise Refusal("stale", "The die has already been rolled for this turn.")
    now = lesson.step(game.setup, len(game.steps))
    scripted = read_move(now.line, game.state.position.names) if now and now.line else None
    return Throw(*_coming_turn(game.state), scripted.die if isinstance(scripted, Roll) else chance.choice(DIE))


def _coming_turn(state: BoardState) -> tuple[int, int]:
    return state.position.turns + 1, state.position.mover
