"""The board game as a kind of game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random, SystemRandom
from typing import Any

from companion.errors import Refusal
from companion.rules.board import Position
from companion.rules.board.notation import write_move
from companion.rules.board.record import read_body
from companion.rules.record import Line, Record
from companion.store import Json, Summary
from companion.table.board import actions, die, files, lesson, take_backs, views
from companion.table.board import setup as setups
from companion.table.board.entries import Note, Tap
from companion.table.board.narration import sentence
from companion.table.board.state import BoardState, apply
from companion.table.kind import Report, Viewer
from companion.table.replay import Replay


class BoardKind:
    name = "board"
    actions: Any = Tap
    notes: Any = Note

    def __init__(self, chance: Random | None = None) -> None:
        self.chance = chance or SystemRandom()

    def set_up(self, request: Json) -> Json:
        return lesson.setup() if request.get("lesson") is True else setups.from_request(request, self.chance)

    def rematch(self, game: Replay[BoardState], players: Sequence[str] | None) -> Json:
        if players:
            raise Refusal("players", "A board game's rematch is for the same players; set up a new game for others.")
        return setups.again(game.setup, self.chance)

    def start(self, setup: Json) -> BoardState:
        return setups.start(setup)

    def decide(self, state: BoardState, request: object, viewer: Viewer) -> Tap:
        return actions.decide(state, request, viewer, self.chance)

    def apply(self, state: BoardState, action: Tap) -> BoardState:
        return apply(state, action)

    def summary(self, state: BoardState) -> Summary:
        winner = state.position.winner
        return Summary(state.position.names, state.position.turns, f"{winner.name} won" if winner else None)

    def private_seats(self, game: Replay[BoardState]) -> tuple[str | None, ...]:
        seats = zip(game.state.position.names, game.state.settings.computers, strict=True)
        return tuple(None if computer else name for name, computer in seats) if game.state.cards else ()

    def view(self, game: Replay[BoardState], viewer: Viewer) -> Json:
        return views.live(game, viewer)

    def review(self, game: Replay[BoardState]) -> Json:
        return views.review(game)

    def read_setup(self, record: Record) -> Json:
        return setups.from_record(record)

    def read_actions(self, record: Record, setup: Json) -> Iterator[tuple[Line, Tap]]:
        names = [player["name"] for player in setup["players"]]
        return ((line, Tap((write_move(move, names),))) for line, move in read_body(record, names))

    def report(self, before: BoardState, action: Tap, after: BoardState) -> Report:
        made = after.plays[-1]
        data = {"event": "action", "turn": made.after.turns, "line": made.line, **_public(made.after)}
        return Report(data, f"{made.after.turns:>3}  {sentence(made, after.settings)}")

    def write_record(self, game: Replay[BoardState]) -> str:
        return files.record(game)

    def rows(self, game: Replay[BoardState]) -> list[list[object]]:
        return files.rows(game)

    def check_undo(self, game: Replay[BoardState], viewer: Viewer) -> None:
        take_backs.check_undo(game, viewer)

    def resumed(self, game: Replay[BoardState]) -> BoardState:
        now = lesson.step(game.setup, len(game.steps))
        scripted = now.line if now else ""
        # The lesson's pile is in a known order for as long as its script needs that.
        is_known = not scripted and (game.setup.get("lesson") or take_backs.has_shown_the_pile(game))
        return replace(game.state, shuffle_due=bool(is_known), thrown=die.thrown(game), scripted=scripted)


def _public(position: Position) -> Json:
    players, winner = position.players, position.winner
    return {
        "pieces": {player.name: player.pieces for player in players},
        "hands": {player.name: player.hand for player in players},
        "houses": {player.name: [house.space for house in player.houses] for player in players},
        "pile": position.pile,
        "player": None if winner else position.names[position.mover],
        "waiting": position.waiting,
        "result": winner.name if winner else None,
    }
