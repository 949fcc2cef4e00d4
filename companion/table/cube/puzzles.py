"""Puzzles as a page shows them. One is named `7` if it is generated, and `12-16` if it is step 16 of game 12."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.cube.puzzles import HOLD_TURNS, Puzzle, attempt, best_answer, generated, missed_in
from companion.engine.studying import study
from companion.errors import Refusal
from companion.rules.cube import Position, Turn, other, play
from companion.rules.cube.house import rules_as_written
from companion.rules.cube.record import read_move
from companion.store import Json, StoreError
from companion.table.cube import exploring, words
from companion.table.cube.analysis import played_turns
from companion.table.cube.state import CubeGame, CubeState
from companion.table.cube.stories import standing_json, story
from companion.table.tables import Tables

RECENT_GAMES = 20  # searched for mistakes
_NAME = re.compile(r"([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,3}))?")
_TASKS = {
    "win-in-two": ("Win in two", "Find the move that wins by {player}'s next turn, whatever the reply."),
    "only-defence": ("The only defence", "Every move but one loses the game by force. Find the one that holds."),
}


@dataclass(frozen=True)
class Posed:
    """A puzzle, with the names and colours in which to tell it."""

    puzzle: Puzzle
    state: CubeState
    origin: Json | None = None  # the game and turn that it is from

    def position(self, moves: Sequence[str]) -> Position:
        position = self.puzzle.position
        for move in moves:
            position = exploring.tried(self.state, position, read_move(move)).after
        return position

    def story(self, turn: Turn) -> Json:
        return story(turn, self.state.names, self.state.colour_names)


def find(tables: Tables, name: str) -> Posed:
    found = _NAME.fullmatch(name)
    if found and not found[2]:
        puzzle = study(generated, int(found[1]))
        return Posed(puzzle, CubeState({"X": "X", "O": "O"}, "taps", puzzle.position, puzzle.position.colours))
    if found and (posed := _posed_in(tables.game(int(found[1]))).get(int(found[2]))):
        return posed
    raise Refusal("not-found", "There is no such puzzle.")


def from_games(tables: Tables) -> list[Json]:
    """What people missed in their recent games, newest first. A position that was played twice is listed once."""
    listed: dict[Position, Json] = {}
    for listing in tables.store.games(RECENT_GAMES, kind="cube", check_logs=False):
        try:
            game = tables.game(listing.id)
        except (Refusal, StoreError):  # deleted since it was listed, or damaged
            continue
        for step, posed in _posed_in(game).items():
            about = {"name": f"{game.id}-{step}", "title": _TASKS[posed.puzzle.goal][0], "origin": posed.origin}
            listed.setdefault(posed.puzzle.position, about)
    return list(listed.values())


def shown(posed: Posed) -> Json:
    puzzle, state = posed.puzzle, posed.state
    title, task = _TASKS[puzzle.goal]
    return {
        "goal": puzzle.goal,
        "title": title,
        "task": task.format(player=state.names[puzzle.position.player]),
        "origin": posed.origin,
        "names": state.names,
        "scheme": state.scheme,
        "rules": rules_as_written(puzzle.position.rules),
        "house_rules": words.house_rules(puzzle.position.rules, state.colour_names),
        "position": standing_json(puzzle.position, state.names, state.colour_names),
    }


def judge(posed: Posed, moves: Sequence[str]) -> Json:
    """The verdict on the last of `moves`: the solver's first, or their second after the opponent's reply."""
    if len(moves) not in (1, 3):
        raise Refusal("bad-request", "Give the first move alone, or with the reply and the second move.")
    state, solver = posed.state, posed.puzzle.position.player
    turn = exploring.tried(state, posed.position(moves[:-1]), read_move(moves[-1]))
    tried = study(attempt, posed.puzzle, turn)
    reply = tried.reply and play(turn.after, tried.reply)
    result = (reply or turn).after.result
    said = [words.placement(reply, state.names, state.colour_names)] if reply else []
    if not tried.is_right:
        outcome, opponent = "wrong", state.names[other(solver)]
        if result:
            said.append(words.what_next((reply or turn).after, state.names, state.colour_names))
        elif posed.puzzle.goal == "only-defence":
            said.append(f"Now {opponent} wins in two, whatever you do.")
        else:
            said.append("Now there is no way to win on your next turn." if reply else "That does not win the game.")
    elif result:
        outcome = "solved"
        said.append(words.what_next((reply or turn).after, state.names, state.colour_names))
    elif reply:
        outcome = "right"
        said.append("Now win the game.")
    else:
        outcome = "solved"
        said.append(f"That holds: a search of every line finds no forced loss in the next {HOLD_TURNS} turns.")
    return {"outcome": outcome, "text": " ".join(said), "reply": reply and posed.story(reply)}


def solution(posed: Posed, moves: Sequence[str]) -> Json:
    """The right move after `moves`."""
    position = posed.position(moves)
    if position.result:
        raise Refusal("ended", "The game is over.")
    return posed.story(play(position, study(best_answer, position) if moves else posed.puzzle.solutions[0]))


def _posed_in(game: CubeGame) -> dict[int, Posed]:
    """By step. The computer's own mistakes, the demo's and the lesson's are nobody's to learn from."""
    state = game.state
    if game.kind.name != "cube" or state.mode == "demo" or state.is_lesson or not state.may_be_advised:
        return {}
    computer = state.computer and state.computer.player
    turns = {number: turn for number, turn in played_turns(game).items() if turn.before.player != computer}
    return {
        step: Posed(puzzle, state, {"game": game.id, "turn": turn.after.turns, "name": state.names[turn.before.player]})
        for (step, turn), puzzle in zip(turns.items(), study(missed_in, tuple(turns.values())), strict=True)
        if puzzle
    }
