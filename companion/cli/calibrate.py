"""`companion calibrate`: learn a cube's colours on purpose, and save them under a name."""

import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from calibration import profiles
from companion.cli.output import complain, emit, json_option
from companion.errors import CompanionError, Refusal
from companion.live.calibrating import Calibrator
from companion.live.choice import named_camera, usual_camera
from companion.live.reader import CameraReader
from companion.scan.draft import Draft
from companion.scan.files import scan_cube
from companion.store.folder import data_folder
from vision.cameras import idle

_POLL_S = 0.3


@click.command()
@click.argument("files", nargs=-1, type=click.Path(readable=False, path_type=Path))
@click.option("--name", default="default", show_default=True, help="What to call the profile.")
@click.option("--replace", is_flag=True, help="Replace a profile of that name without asking.")
@click.option("--source", metavar="INDEX|FILE|URL", help="The camera, if not the one chosen last.")
@json_option
def calibrate(files: Sequence[Path], name: str, replace: bool, source: str | None, as_json: bool) -> None:
    """Learn a cube's colours from the camera, or from photos or a video, and say what is weak.

    Nobody has to: every game learns them from its opening views.
    """
    folder = data_folder() / profiles.FOLDER
    if profiles.exists(folder, name) and not replace:
        taken = f"A profile named {name} has been saved already."
        if as_json or not sys.stdin.isatty():
            raise Refusal("exists", f"{taken} Add --replace, or choose another --name.")
        click.confirm(f"{taken} Replace it?", abort=True, err=True)
    draft, doubt = _from_files(files) if files else _from_camera(source)
    if draft.problems():
        raise CompanionError(doubt or "Every one of the six faces must be seen.")
    profiles.save(folder, name, draft.calibration())
    advice = draft.advice()
    text = "\n".join([f"Saved the profile {name}.", *(advice or ["Nothing is weak."])])
    emit(as_json, {"profile": name, "advice": advice}, text)


def _from_files(files: Sequence[Path]) -> tuple[Draft, str | None]:
    found, errors = scan_cube(files)
    for error in errors:
        complain(error)
    return Draft.of(found), found.doubt


def _from_camera(source: str | None) -> tuple[Draft, str | None]:
    folder, calibrator, said = data_folder(), Calibrator(), ""
    with closing(CameraReader(named_camera(source) if source else usual_camera(folder, native=True))) as reader:
        reader.listen(calibrator)
        while not calibrator.finished.is_set() and (health := reader.health()).state != "ended":
            calibrator.keep_watching()
            if health.state == "missing":
                raise CompanionError(health.text)
            if (text := health.text or calibrator.request) != said:
                click.echo(said := text, err=True)
            idle(_POLL_S)
    return calibrator.draft, calibrator.request
