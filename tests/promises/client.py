"""A program written against the first release, which uses only what that release documented.

`fixtures/first-release/replies.json` is what it saw there. To write that file again, unpack commit 6cf3538, and from
its folder run this file with `PYTHONPATH=.`
"""

import dataclasses
import inspect
import json
import os
import pkgutil
import shutil
import tempfile
from importlib.resources import files
from pathlib import Path

import click
from click.testing import CliRunner

from companion.cli import main
from companion.referee import Referee
from companion.rules.cube import HouseRules, IllegalMove, Move, Position, legal_moves, other, play

FIXTURES = Path(__file__).parents[2] / "fixtures" / "first-release"
COMMANDS = ("serve", "demo", "referee", "scan", "calibrate", "markers", "check", "games", "export", "import")
NAMES = {
    "companion.rules.cube": "HouseRules Move Move.parse Position Position.faces Turn legal_moves other play",
    "companion.referee": "Asked Faulted Opened Repaired Ruled Status Step Withdrawn "
    "Referee Referee.follow Referee.rescan Referee.see",
    "vision.reader": "FaceReader FaceReader.read",
    "vision.tracker": "FaceTracker FaceTracker.read",
    "vision.readings": "FaceReading FaceReading.colour_text FaceReading.mark_text",
}
_CHANGEABLE = ("format", "started", "time", "text", "spoken", "caption", "outcome", "error", "message", "rule", "grip")


def outline(value):
    """What a program may rely on: not the wording or the time, and for brevity only the last of a list of objects."""
    if isinstance(value, dict):
        return {key: type(item).__name__ if key in _CHANGEABLE else outline(item) for key, item in value.items()}
    if isinstance(value, list) and value and isinstance(value[-1], dict | list):
        return {"length": len(value), "last": outline(value[-1])}
    return value


def commands():
    def run(*args):
        result = CliRunner().invoke(main, [*map(str, args), "--json"], catch_exceptions=False)
        lines = [json.loads(line) | {"file": None} for line in result.stdout.splitlines()]
        return {"exit": result.exit_code, "lines": outline(lines)}

    def options(name):
        parameters = main.get_command(click.Context(main), name).params
        flags = (option for option in parameters if isinstance(option, click.Option))
        return {flag: option.is_flag for option in flags for flag in option.opts}

    another_game = Path(os.environ["COMPANION_DATA"], "another.txt")
    another_game.write_bytes(b"date: 2020-01-01\n" + (FIXTURES / "exports" / "2-cube-tapped.txt").read_bytes())
    return {
        "games": run("games"),
        "check demo": run("check", files("companion") / "demo.txt")["exit"],
        "check cube": run("check", FIXTURES / "exports" / "1-cube-refereed.txt"),
        "check board": run("check", FIXTURES / "exports" / "5-board-won.txt"),
        "check nothing": run("check", FIXTURES / "missing.txt"),
        "export": run("export", 2),
        "import": run("import", another_game),
        "options": {name: options(name) for name in COMMANDS},
    }


def python_names():
    def parameters(name):
        """By position, so that an argument may be added at the end and nowhere else."""
        found = inspect.signature(pkgutil.resolve_name(name)).parameters.values()
        required = [parameter.name for parameter in found if parameter.default is parameter.empty]
        return {"required": required} | {str(place): parameter.name for place, parameter in enumerate(found)}

    turn = play(Position(HouseRules("held", "fixed", "after-twists")), Move.parse("G3"))
    try:
        play(turn.after, Move("G", 5, "W"))
    except IllegalMove as refusal:
        code = refusal.code
    referee = Referee(HouseRules())
    events = referee.see([], 0.0)
    referee.follow(turn.after, turn)
    return {
        "signatures": {name: parameters(f"{module}:{name}") for module in NAMES for name in NAMES[module].split()},
        "turn": dataclasses.asdict(turn.after) | {"spent": None, "won": None, "twists": list(map(str, turn.twists))},
        "next": [other(turn.after.player), code, *map(str, legal_moves(turn.after))],
        "referee": [len(events), referee.status().phase, referee.status().marks, referee.position == turn.after],
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COMPANION_DATA"] = str(shutil.copytree(FIXTURES, Path(scratch, "commands")))
        seen = {"python": python_names(), "commands": commands()}
    (FIXTURES / "replies.json").write_text(json.dumps(seen, separators=(",", ":")) + "\n", encoding="utf-8")
