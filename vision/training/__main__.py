"""`python -m vision.training`: render the scenes, then train each network from nothing."""

from dataclasses import replace
from pathlib import Path

import click
import cv2
import torch

from vision.training import loop, pool
from vision.training.lessons import LESSONS

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(LESSONS)))
@click.option("--seed", default=1, show_default=True)
@click.option("--work", type=_FOLDER, default="build/training", show_default=True, help="For the scenes.")
@click.option("--out", type=_FOLDER, default="vision/weights", show_default=True)
@click.option(
    "--share", type=click.FloatRange(0.01, 1), default=1.0, help="Of the scenes and steps, for a small machine."
)
def main(names: tuple[str, ...], seed: int, work: Path, out: Path, share: float) -> None:
    """Train the named networks, or all of them."""
    names = names or tuple(LESSONS)
    for needed in filter(None, {LESSONS[name].scenes for name in names}):
        pool.render(needed.render, work / needed.name, seed, round(share * needed.size))
    torch.set_num_threads(1)  # the other cores cut batches
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    for name in names:
        lesson = replace(LESSONS[name], steps=round(share * LESSONS[name].steps))
        scenes = lesson.scenes.open(work / lesson.scenes.name) if lesson.scenes else None
        loop.train(lesson, scenes, seed, out / f"{name}.onnx")


if __name__ == "__main__":
    main()
