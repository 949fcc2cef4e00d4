"""The cube game's house rules as a command's options."""

from collections.abc import Callable, Mapping

import click

from companion.rules.cube.house import HOUSE_RULES

_HELP = {
    "second-twist": "A corner's second twist: its row where it landed, or the top or bottom layer as held.",
    "grip": "Whether a corner may be played with its face any way up.",
    "third-face": "Whether the last face needed wins before the twist.",
    "faces": "How many faces win the game.",
    "opening": "Whether the first marker may go on a centre, and whether the second player may take over X.",
}


def house_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, values in reversed(HOUSE_RULES.items()):
        choice = click.Choice(values)
        command = click.option(f"--{name}", type=choice, default=values[0], show_default=True, help=_HELP[name])(
            command
        )
    return command


def as_written(options: Mapping[str, str]) -> dict[str, str]:
    """The options' values by the rules' names in records."""
    return {name.replace("_", "-"): value for name, value in options.items()}
