"""The computer at the table: its turns, its hints, and a game that goes back to try a turn again against it.

The searches run in another process and outside the tables' lock, so that no camera or page waits for them.
"""

import threading
from dataclasses import replace

from msgspec import structs

from companion.engine.cube import best_move, hint
from companion.engine.cube.levels import takes_over
from companion.engine.workers import think
from companion.errors import Refusal
from companion.store import Entry
from companion.table.cube import setup as setups
from companion.table.cube.actions import COMPUTER
from companion.table.cube.entries import Hinted, Opening, Plan, Played, Swapped
from companion.table.cube.exploring import position_at
from companion.table.cube.notes import latest_note, planned
from companion.table.cube.state import CubeGame
from companion.table.tables import Tables

_SWAP = "Better still, swap: a first marker on a centre wins most games. If you do not, play this. "

_noting = threading.Lock()


def take_turn(tables: Tables, game: CubeGame) -> CubeGame:
    """Plays the computer's move on the screen's cube, or notes it as the plan for a real one."""
    state = game.state
    if not (state.computer and state.is_computers_turn):
        raise Refusal("not-your-turn", "It is not the computer's turn.")
    chosen = planned(game)
    if chosen and state.mode != "taps":
        return game
    if state.may_swap and takes_over(state.position, state.computer.level, state.computer.seed):
        return tables.act(game.id, game.revision, Swapped(), COMPUTER)
    move = str(chosen or think(best_move, state.position, state.computer.level, state.computer.seed))
    if state.mode == "taps":
        return tables.act(game.id, game.revision, Played(move), COMPUTER)
    return _note_once(tables, game, Plan(move))


def give_hint(tables: Tables, game: CubeGame) -> CubeGame:
    """Notes a good move for the player whose turn it is, with the reason."""
    state = game.state
    if not state.may_be_advised:
        raise Refusal("no-hint", "Hints are off in this game. They can be turned on when a game is set up.")
    if not state.may_be_hinted:
        raise Refusal("no-hint", "A hint is for a player whose turn it is.")
    if latest_note(game, Hinted):
        return game
    found = think(hint, state.position, 0, state.colour_names)
    is_better = state.may_swap and takes_over(state.position)
    return _note_once(tables, game, Hinted(str(found.move), _SWAP + found.reason if is_better else found.reason))


def branch(tables: Tables, game: CubeGame, step: int, level: str) -> CubeGame:
    """A new game of taps with the first `step` standing actions. The computer takes the side that is not to move."""
    if position_at(game, step).result:
        raise Refusal("ended", "The game is over at that point.")
    state = game.steps[step - 1].after if step else game.opening
    setup = setups.against_computer(state, level)
    kept = [made.what for made in game.steps[:step] if not isinstance(made.what, Opening | Swapped)]
    actions = [structs.replace(action, learned=None).stored() for action in kept]
    entries = tuple(Entry("action", action, revision) for revision, action in enumerate(actions, start=1))
    summary = game.kind.summary(replace(setups.start(setup), position=state.position))
    return tables.game(tables.store.create(game.kind.name, setup, summary, entries))


def _note_once(tables: Tables, game: CubeGame, note: Plan | Hinted) -> CubeGame:
    """Two screens may ask together, and a note does not make the slower one stale as a move would."""
    with _noting:
        now = tables.game(game.id)
        return now if latest_note(now, type(note)) else tables.note(game.id, note, revision=game.revision)
