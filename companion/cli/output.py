"""How commands print: JSON lines with --json, sentences without."""

import json
from collections.abc import Mapping

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON lines instead of text.")


def emit(as_json: bool, data: Mapping[str, object], text: str) -> None:
    click.echo(json.dumps(data) if as_json else text)


def complain(error: Exception) -> None:
    """Reports one bad file of a batch in the same form as an error that ends the command."""
    click.ClickException(str(error)).show()


def warn(sentence: str) -> None:
    click.echo(f"Note: {sentence}", err=True)
