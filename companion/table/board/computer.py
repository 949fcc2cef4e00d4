"""The computer in a seat of a dealt game. Screens set the pace: each asks for its next move when people are ready."""

from random import Random

from companion.engine.board import choose
from companion.errors import Refusal
from companion.rules.board import DealtGame, Question
from companion.rules.board.notation import write_move
from companion.rules.board.position import DIE
from companion.store import Json
from companion.table.board import lesson
from companion.table.board.state import BoardState, history
from companion.table.replay import Replay


def next_request(game: Replay[BoardState], chance: Random) -> Json:
    """What the computer would send from a phone of its own, knowing only what that phone has shown."""
    state, position = game.state, game.state.position
    if not (state.cards and state.computer):
        raise Refusal("not-your-turn", "It is not the computer's turn.")
    if (now := lesson.step(game.setup, len(game.steps))) and now.line:
        return {"lines": [now.line]}
    view = DealtGame(position, state.cards, state.settings.optional, tuple(history(game))).seen_by(position.chooser)
    die = chance.choice(DIE) if position.waiting == "roll" else None
    choice = choose(view, state.computer, chance.getrandbits(32), die)
    if isinstance(choice, Question):
        return {"ask": {"opponent": choice.opponent, "rank": choice.rank}}
    return {"lines": [write_move(choice, position.names)]}
