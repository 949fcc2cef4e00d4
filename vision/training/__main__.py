"""`python -m vision.training`: render the scenes, then train each network."""

from dataclasses import replace
from pathlib import Path

import click
import cv2
import torch

from vision.training import loop, pool
from vision.training.lessons import LESSONS, READER_ONWARD

_SHIPPED = Path("vision/weights")
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(LESSONS)))
@click.option("--seed", default=1, show_default=True)
@click.option("--work", type=_FOLDER, default="build/training", show_default=True, help="For the scenes.")
@click.option("--out", type=_FOLDER, default=_SHIPPED, show_default=True)
@click.option(
    "--share", type=click.FloatRange(0.01, 1), default=1.0, help="Of the scenes and steps, for a small machine."
)
@click.option("--onward", is_flag=True, help="Teach the shipped reader a little more, on a processor.")
def main(names: tuple[str, ...], seed: int, work: Path, out: Path, share: float, onward: bool) -> None:
    """Train the named networks, or all of them."""
    lessons, start = ({"reader": READER_ONWARD}, _SHIPPED / "reader.onnx") if onward else (LESSONS, None)
    names = names or tuple(lessons)
    if not lessons.keys() >= set(names):
        raise click.UsageError("Only the reader can be taught --onward.")
    for needed in filter(None, {lessons[name].scenes for name in names}):
        pool.render(needed.render, work / needed.name, seed, round(share * needed.size))
    torch.set_num_threads(1)  # the other cores cut batches
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    for name in names:
        lesson = replace(lessons[name], steps=round(share * lessons[name].steps))
        scenes = lesson.scenes.open(work / lesson.scenes.name) if lesson.scenes else None
        loop.train(lesson, scenes, seed, out / f"{name}.onnx", start)


if __name__ == "__main__":
    main()
