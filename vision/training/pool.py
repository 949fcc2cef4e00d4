"""A pool of rendered scenes on disk, made once and shared by every network's training."""

from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.synth.scenes import random_scene

SHARD_SCENES = 2000
_FACE = np.dtype(
    [("scene", "i4"), ("quad", "f4", (4, 2)), ("marks", "u1", 9), ("covered", "f4", 9)]
    + [(flag, "?") for flag in ("clear", "logo", "real")]
)


def render(folder: Path, seed: int, scenes: int) -> None:
    """Renders the shards that are not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    jobs = [(folder, seed, shard) for shard in range(-(-scenes // SHARD_SCENES))]
    with Pool() as workers:
        workers.starmap(_render_shard, jobs, chunksize=1)


def _render_shard(folder: Path, seed: int, shard: int) -> None:
    labels_file = folder / f"{shard:03}.labels.npy"
    if labels_file.exists():
        return
    cv2.setNumThreads(1)
    numbers = range(shard * SHARD_SCENES, (shard + 1) * SHARD_SCENES)
    scenes = {number: random_scene(np.random.default_rng([seed, number])) for number in numbers}
    rows: list[tuple[object, ...]] = []
    for number, scene in scenes.items():
        rows += [(number, face.quad, face.marks, face.covered, face.clear, face.logo, True) for face in scene.faces]
        rows += [(number, quad, 0, 0, False, False, False) for quad in scene.decoys]
    np.save(folder / f"{shard:03}.images.npy", np.stack([scene.image for scene in scenes.values()]))
    np.save(labels_file, np.array(rows, _FACE))


class ScenePool:
    def __init__(self, folder: Path) -> None:
        files = sorted(folder.glob("*.labels.npy"))
        self._shards = [np.load(str(file).replace(".labels.", ".images."), mmap_mode="r") for file in files]
        labels = np.concatenate([np.empty(0, _FACE), *map(np.load, files)])
        self.size = len(files) * SHARD_SCENES
        self.faces = labels[labels["real"]]
        self.clear = labels[labels["clear"]]
        self.logos = self.clear[self.clear["logo"]]
        self.decoys = labels[~labels["real"]]
        self._starts = np.searchsorted(self.faces["scene"], np.arange(self.size + 1))

    def image(self, scene: int) -> Image:
        return np.asarray(self._shards[scene // SHARD_SCENES][scene % SHARD_SCENES])

    def faces_in(self, scene: int) -> Array:
        return self.faces[self._starts[scene] : self._starts[scene + 1]]
