"""The `retrace` command: the record of a game that began on a solved cube, from pictures of the cube as it is now."""

from collections.abc import Sequence
from pathlib import Path

import click
from tqdm import tqdm

from companion.cli.house_rules import as_written, house_rule_options
from companion.cli.output import complain, emit, json_option, warn
from companion.errors import CompanionError
from companion.referee import cubes
from companion.referee.appearance.disguises import as_scanned
from companion.referee.lattice.scanning import readings
from companion.referee.model.hypotheses import Settled, Twisting
from companion.referee.model.retrace import MOST_TURNS, Retracing
from companion.rules.cube import Position
from companion.rules.cube.house import rules_as_written, rules_from
from companion.scan.assembly import Assembly
from companion.scan.files import scan_cube
from companion.table.cube.stories import position_json

_MOVES_A_TICK = 500
_WORTH_TRYING = 0.005  # a cube's probability


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@house_rule_options
@json_option
def retrace(files: Sequence[Path], as_json: bool, **rules: str) -> None:
    """Work out a game's turns from photos or a video of its cube, and print the record.

    The game must have begun on a solved cube, at most 16 turns ago.
    """
    found, errors = scan_cube(files)
    for error in errors:
        complain(error)
    if not found.candidates:
        raise CompanionError(found.doubt or "The cube could not be read.")
    retracing = _retraced(found, Settled.at(Position(rules_from(as_written(rules)))))
    if retracing.is_ambiguous:
        games = dict.fromkeys(" ".join(str(turn.move) for turn in each.turns) for each in retracing.histories)
        raise CompanionError(f"These games all lead to this cube, and go on differently: {'; '.join(games)}.")
    history = retracing.histories[0]
    if isinstance(history, Twisting):
        warn(f"The last marker, {history.position.player}'s, is left out, as its twists are not finished.")
    elif len(retracing.histories) > 1:
        warn("Other turns lead to this cube too, with the same score and the same move to come.")
    headers = {
        "game": "cube",
        "rules": " ".join(f"{name}={value}" for name, value in rules_as_written(history.start.rules).items()),
        "scheme": " ".join(f"{place}={name}" for place, name in found.calibration.scheme.items()),
    }
    moves = [str(turn.move) for turn in history.turns]
    lines = [f"{name}: {text}" for name, text in headers.items() if text]
    record = "\n".join([*lines, *(f"{number}. {move}" for number, move in enumerate(moves, 1))])
    emit(as_json, {"record": record + "\n", "moves": moves, **position_json(history.position)}, record)
    if errors:
        raise SystemExit(1)


def _retraced(found: Assembly, solved: Settled) -> Retracing:
    """Where the pictures fit several cubes, the rules of the game may still allow only one."""
    likely = [candidate for candidate, chance in found.candidates if chance > _WORTH_TRYING]
    for may_hide in (False, True):
        tried = [_first_legal(candidate, solved, may_hide) for candidate in likely]
        legal = {retracing.cube: retracing for retracing in tried if retracing.histories}
        if legal or not any(cubes.hide_any(as_scanned(each, cube)) for each in likely for cube in readings(each)):
            break
    if len(legal) == 1:
        return legal.popitem()[1]
    if legal or not found.colours_known or "?" in found.marks:
        raise CompanionError(found.doubt or "More than one cube fits: show two faces together.")
    why = (
        "No legal game from a solved cube leads to this one"
        if tried[0].is_exhaustive
        else f"This game has gone too far to retrace, which works for about {MOST_TURNS} turns"
    )
    raise CompanionError(f"{why}. To go on with it, show the cube to a new game and say who holds which face.")


def _first_legal(found: Assembly, solved: Settled, may_hide: bool) -> Retracing:
    for cube in readings(found):
        retracing = Retracing(solved, cube, as_scanned(found, cube), may_hide)
        with tqdm(total=1.0, bar_format="{percentage:3.0f}%|{bar}|", disable=None, leave=False, delay=0.5) as bar:
            while not retracing.is_done:
                retracing.advance(_MOVES_A_TICK)
                bar.update(retracing.progress - bar.n)
        if retracing.histories:
            break
    return retracing
