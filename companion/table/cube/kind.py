"""The cube game as a kind of game."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.rules.cube.record import read_body, write_item
from companion.rules.record import Line, Record
from companion.store import Entry, Json, Summary
from companion.table.cube import actions, views
from companion.table.cube import setup as setups
from companion.table.cube.entries import Action, Note, Played
from companion.table.cube.history import Item, action_item, history
from companion.table.cube.state import CubeReplay, CubeState, apply
from companion.table.cube.stories import position_json
from companion.table.kind import Report, Viewer
from companion.table.replay import Transition

_COLUMNS = ("entry", "time", "type", "turn", "player", "name", "move", "twists", "stands", "override", "text")
_POSITION_COLUMNS = ("X faces", "O faces", "must play", "result", "colours", "marks")


class CubeKind:
    name = "cube"
    actions: Any = Action
    notes: Any = Note

    def set_up(self, request: Json) -> Json:
        return setups.from_request(request)

    def rematch(self, game: CubeReplay, players: Sequence[str] | None) -> Json:
        return setups.again(game, players)

    def start(self, setup: Json) -> CubeState:
        return setups.start(setup)

    def decide(self, state: CubeState, request: object, viewer: Viewer) -> Action:
        return actions.decide(state, request, viewer)

    def apply(self, state: CubeState, action: Action) -> CubeState:
        return apply(state, action)

    def summary(self, state: CubeState) -> Summary:
        result = state.position.result
        outcome = result and ("Drawn" if result == "draw" else f"{state.names[result]} won")
        return Summary(tuple(setups.as_begun(state).names.values()), state.position.turns, outcome)

    def private_seats(self, game: CubeReplay) -> tuple[str, ...]:
        return ()

    def view(self, game: CubeReplay, viewer: Viewer) -> Json:
        return views.live(game)

    def review(self, game: CubeReplay) -> Json:
        return views.review(game)

    def read_setup(self, record: Record) -> Json:
        return setups.from_record(record)

    def read_actions(self, record: Record, setup: Json) -> Iterator[tuple[Line, Action]]:
        return ((line, actions.from_item(item)) for line, item in read_body(record))

    def report(self, before: CubeState, action: Action, after: CubeState) -> Report:
        turn, move = after.position.turns, action.move if isinstance(action, Played) else None
        item = action_item(Transition(Entry("action", action.stored(), turn), action, before, after))
        about = {"event": "turn" if move else item.type, "turn": turn, "player": before.position.player}
        data = {**about, "move": move, **position_json(after.position)}
        return Report(data, f"{turn:>3}  {move:<4}  {item.text}" if move else f"{'':11}{item.text}")

    def write_record(self, game: CubeReplay) -> str:
        lines = [_record_line(item) for item in history(game) if item.type not in ("open", "details")]
        return "\n".join([*setups.headers(setups.as_begun(game.state)), *lines, ""])

    def rows(self, game: CubeReplay) -> list[list[object]]:
        return [[*_COLUMNS, *_POSITION_COLUMNS], *map(_csv_row, history(game))]


def _record_line(item: Item) -> str:
    """What does not bear on the position is kept for people, as a comment."""
    if not item.stands:
        return f"# {item.type}: {item.what.move if item.type == 'move' else item.text}"
    written = write_item(actions.to_item(item.what))
    return f"{item.after.position.turns}. {written}" if item.type == "move" else written


def _csv_row(item: Item) -> list[object]:
    entry, after = item.entry, item.after.position
    turn = item.after.last if item.type == "move" else None
    made: list[object] = [""] * 5
    if turn:
        player = turn.before.player
        made = [after.turns, player, item.after.names[player], str(turn.move), " ".join(map(str, turn.twists))]
    flags = [int(item.stands) if entry.type == "action" else "", int(item.is_override)]
    position = [after.faces("X"), after.faces("O"), after.must_play, after.result, after.colours, after.marks]
    return [entry.revision, entry.time, item.type, *made, *flags, item.text, *position]
