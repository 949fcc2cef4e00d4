"""The `export` command."""

from pathlib import Path

import click

from companion.cli.output import require_replaceable, warn
from companion.errors import CompanionError
from companion.store import Store
from companion.table import Tables
from companion.table.exports import left_out
from companion.table.imports import is_export
from companion.web.replay_file import exports


@click.command()
@click.argument("game_id", metavar="ID", type=int)
@click.option("--format", "form", type=click.Choice(list(exports())), default="record", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("--pictures", is_flag=True, help="With --format html, put the camera's pictures in too.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path, readable=False), help="Write this file instead of printing."
)
def export(game_id: int, form: str, as_json: bool, pictures: bool, output: Path | None) -> None:
    """Print a stored game as a text record, JSON, CSV, or a page that replays it. JSON imports as the same game."""
    form = "json" if as_json else form
    if pictures and form != "html":
        raise CompanionError("--pictures is for --format html. JSON always has them, and the others cannot.")
    chosen = exports(pictures)[form]
    with Store() as store:
        game = Tables(store).game(game_id)
        text = chosen.write(game, store)
    if output:
        require_replaceable(output, "export of a game", is_export)
        output.write_bytes(text.encode(chosen.encoding))
    else:
        # Bytes, so that a redirected export is UTF-8 whatever the console's encoding.
        click.echo(text.encode(), nl=False)
    if warning := left_out(game, form):
        warn(warning)
