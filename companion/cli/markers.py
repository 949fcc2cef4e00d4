"""`companion markers`: the sheet of printed markers."""

from pathlib import Path

import click

from calibration.sheet import USUAL_CUBE_MM, Paper, is_marker_sheet, marker_sheet
from companion.cli.output import require_replaceable


@click.command()
@click.argument("output", default="markers.pdf", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True)
@click.option("--cube-mm", type=click.IntRange(30, 80), default=USUAL_CUBE_MM, show_default=True, help="Cube's width.")
def markers(output: Path, paper: Paper, cube_mm: int) -> None:
    """Write a PDF of X and O markers at true size, to markers.pdf unless OUTPUT is given."""
    require_replaceable(output, "sheet of markers", is_marker_sheet)
    output.write_bytes(marker_sheet(paper, cube_mm))
    click.echo(f"Wrote {output}. Print it at 100%, not scaled to fit.")
