"""How commands print: JSON lines with --json, sentences without, and no file over another of the user's."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

import click

from companion.errors import Refusal

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON lines instead of text.")


def emit(as_json: bool, data: Mapping[str, object], text: str) -> None:
    click.echo(json.dumps(data) if as_json else text)


def complain(error: Exception) -> None:
    """Reports one bad file of a batch in the same form as an error that ends the command."""
    click.ClickException(str(error)).show()


def warn(sentence: str) -> None:
    click.echo(f"Note: {sentence}", err=True)


def require_replaceable(path: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    """A command writes only over an empty file, or one of the kind that it writes itself."""
    if path.is_file() and path.stat().st_size and not is_of_kind(path):
        raise Refusal("exists", f"{path} exists and is no {kind}, so it was left as it is; choose another name.")
