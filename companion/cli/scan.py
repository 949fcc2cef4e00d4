"""`companion scan`: read the faces in photos, or rebuild a whole cube."""

from collections.abc import Sequence
from pathlib import Path

import click

from companion.cli.output import complain, emit, json_option, warn
from companion.cube.facelets import COLOURS, on_face
from companion.scan.files import scan_cube
from vision.drawing import annotated, jpeg
from vision.errors import VisionError
from vision.photos import open_scaled
from vision.reader import FaceReader
from vision.readings import FaceReading


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--cube", is_flag=True, help="The files are photos or a video of one cube: rebuild it.")
@click.option("--draw", type=click.Path(file_okay=False, path_type=Path), help="Save marked-up copies in this folder.")
@click.option(
    "--mirrored/--not-mirrored",
    default=None,
    help="With --cube: whether the pictures are mirror images. Left out, it is judged from the cube's colours.",
)
@json_option
def scan(files: Sequence[str], cube: bool, draw: Path | None, mirrored: bool | None, as_json: bool) -> None:
    """Read the colours and markers of the cube faces in photos. "?" means unsure."""
    if cube and draw:
        raise click.UsageError("--draw shows each photo's own reading, so it does not go with --cube.")
    if mirrored is not None and not cube:
        raise click.UsageError("--mirrored and --not-mirrored go with --cube; a photo by itself is read as it is.")
    if not (_whole_cube(files, mirrored, as_json) if cube else _each_photo(files, draw, as_json)):
        raise SystemExit(1)


def _each_photo(files: Sequence[str], draw: Path | None, as_json: bool) -> bool:
    reader, all_read = FaceReader(), True
    for file in files:
        try:
            image, scale = open_scaled(Path(file))
        except VisionError as error:
            all_read = False
            complain(error)
            if as_json:
                emit(as_json, {"file": file, "faces": [], "error": str(error)}, "")
            continue
        faces = reader.read(image)
        heading = f"{file}: {len(faces) or 'no'} {'face' if len(faces) < 2 else 'faces'}"
        grids = _side_by_side([(face.colour_text(), face.mark_text()) for face in faces]) if faces else []
        report = {"file": file, "faces": [_as_json(face, scale) for face in faces]}
        emit(as_json, report, "\n".join([heading, *grids]))
        if draw:
            draw.mkdir(parents=True, exist_ok=True)
            (draw / f"{Path(file).name}.read.jpg").write_bytes(jpeg(annotated(image, faces), 90))
    return all_read


def _whole_cube(files: Sequence[str], mirrored: bool | None, as_json: bool) -> bool:
    found, errors = scan_cube(map(Path, files), mirrored)
    for error in errors:
        complain(error)
    if found.doubt:
        doubt = found.doubt + (" Add --mirrored or --not-mirrored." if found.doubts_only_mirror else "")
        emit(as_json, {"error": doubt, "show": found.show}, doubt)
        return False
    report: dict[str, object] = {"colours": found.colours, "marks": found.marks}
    names = "  " + "".join(name.ljust(12) for name in found.calibration.colour_names.values()).rstrip()
    grids = _side_by_side([(on_face(found.colours, face), on_face(found.marks, face)) for face in COLOURS])
    lines = [names, *grids, f"colours: {found.colours}", f"marks:   {found.marks}"]
    if scheme := found.calibration.scheme:
        report["scheme"] = scheme
        lines.append("scheme:  " + " ".join(f"{place}={name}" for place, name in scheme.items()))
    if found.mirror_log_odds > 0:
        report["mirrored"] = True
        if mirrored is None:
            warn("These pictures look mirrored, and were turned back. If they are not, add --not-mirrored.")
    emit(as_json, report, "\n".join(lines))
    return not errors


def _side_by_side(faces: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[str]:
    """Three lines, each cell as its colour and then its marker."""
    cells = [[colour + mark for colour, mark in zip(*face, strict=True)] for face in faces]
    return ["  " + "    ".join(" ".join(face[row : row + 3]) for face in cells) for row in (0, 3, 6)]


def _as_json(face: FaceReading, scale: float) -> dict[str, object]:
    def shares(names: Sequence[str], values: Sequence[float]) -> dict[str, float]:
        return {name: round(float(value), 3) for name, value in zip(names, values, strict=True)}

    cells = [
        {
            "rgb": [round(255 * float(level)) for level in face.colours[cell, ::-1]],
            "colour": shares(COLOURS, face.names[cell]),
            "marker": shares(("none", "X", "O", "dot"), face.marks[cell]),
            "covered": round(float(face.covered[cell]), 3),
        }
        for cell in range(9)
    ]
    quad = (face.quad.astype(float) * scale).round(1).tolist()
    return {"quad": quad, "colours": face.colour_text(), "marks": face.mark_text(), "cells": cells}
