"""A program written against the first release keeps working."""

import json

import pytest

from companion.cli import COMMANDS
from tests.promises import client as program

THEN = json.loads((program.FIXTURES / "replies.json").read_text(encoding="utf-8"))


def changes(then, now, path=""):
    """Keys may be added. None may go, or change its value."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [change for key in then for change in changes(then[key], now.get(key, "(gone)"), f"{path} > {key}")]
    return [] if then == now else [f"{path}: {then!r} is now {now!r}"]


def test_its_commands_take_and_print_what_they_did():
    assert changes(THEN["commands"], program.commands()) == []


def test_its_python_names_take_and_return_what_they_did():
    assert changes(THEN["python"], program.python_names()) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_loads(cli, command):
    result = cli(command, "--help")
    assert (result.exit_code, f" {command} " in result.stdout.splitlines()[0]) == (0, True)


def test_the_help_lists_every_command(cli):
    listed = cli("--help").stdout.partition("Commands:\n")[2]
    assert [line.split()[0] for line in listed.splitlines()] == list(COMMANDS)
