"""`companion best`: the computer's move at the end of a record."""

from pathlib import Path

import click

from companion.cli.output import emit, json_option
from companion.engine.cube import LEVELS, best_move, hint
from companion.engine.cube.levels import takes_over
from companion.rules.cube import play
from companion.rules.record import RecordError, load_record
from companion.table.cube import CubeState, words
from companion.table.records import Playback


@click.command()
@click.argument("record", type=click.Path(path_type=Path, readable=False))  # the record reader words its own errors
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), default="hard", show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="Chooses between equally good moves.")
@json_option
def best(record: Path, level: str, seed: int, as_json: bool) -> None:
    """Print the computer's next move in a record of the cube game."""
    state = _unfinished(record)
    position = state.position
    advice = hint(position, seed, state.colour_names) if level == "hard" else None
    move = advice.move if advice else best_move(position, level, seed)
    text = words.placement(play(position, move), state.names, state.colour_names)
    swap = state.may_swap and takes_over(position, level, seed)
    data = {"move": str(move), "player": position.player, "turn": position.turns + 1, "level": level, "text": text}
    lines = [f"{move}  {text}" + (f" {advice.reason}" if advice else ""), *["Better still, swap."] * swap]
    emit(as_json, data | {"reason": advice and advice.reason, "swap": swap}, "\n".join(lines))


def _unfinished(record: Path) -> CubeState:
    loaded = load_record(record)
    if loaded.game == "board":
        raise RecordError("wrong-game", "This is a record of the board game; `best` plays the cube game.", str(record))
    playback = Playback(loaded)
    for _ in playback.steps():
        pass
    state: CubeState = playback.state
    if state.position.result:
        ending = words.what_next(state.position, state.names, state.colour_names)
        raise RecordError("ended", f"The game is over, so there is no move to make. {ending}", str(record))
    return state
