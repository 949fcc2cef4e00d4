"""The `companion` command. A command's module is imported only when it runs, so each starts quickly."""

import io
import os
import pkgutil
import sys
from typing import Any

import click

from companion.errors import CompanionError
from vision.errors import VisionError

# Read once, as numpy loads. Our matrices are tiny, so its spare threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

COMMANDS = {
    "serve": "companion.cli.serve:serve",
    "demo": "companion.cli.serve:demo",
    "referee": "companion.cli.referee:referee",
    "retrace": "companion.cli.retrace:retrace",
    "follow": "companion.cli.follow:follow",
    "scan": "companion.cli.scan:scan",
    "calibrate": "companion.cli.calibrate:calibrate",
    "markers": "companion.cli.markers:markers",
    "check": "companion.cli.records:check",
    "best": "companion.cli.best:best",
    "simulate": "companion.cli.simulate:simulate",
    "games": "companion.cli.records:games",
    "export": "companion.cli.export:export",
    "import": "companion.cli.records:import_",
    "backup": "companion.cli.backup:backup",
    "restore": "companion.cli.backup:restore",
}
_OWN_OPTIONS = ("-h", "--help", "--version")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CompanionError, VisionError) as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly when the reader, such as `head`, has gone
        except OSError as error:
            cause = f"{error.strerror or error}."
            raise click.ClickException(f"{error.filename}: {cause}" if error.filename else cause) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tabletop-companion")
def main() -> None:
    """Referee tic-tac-toe on a Rubik's cube, and keep track of a card-and-board game.

    With no command, it runs `serve`.
    """
    # A console that lacks a letter of someone's name should still print the rest.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
