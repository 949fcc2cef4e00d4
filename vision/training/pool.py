"""Rendered scenes on disk, made once and shared by the networks that learn from them."""

from collections.abc import Callable
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.synth.scenes import random_scene

SHARD_SCENES = 2000
Renderer = Callable[[int, int], tuple[Array, Array]]
"""From a seed and a shard's number to its images and labels."""

_FACE = np.dtype(
    [("scene", "i4"), ("quad", "f4", (4, 2)), ("marks", "u1", 9), ("forms", "i2", 9), ("covered", "f4", 9)]
    + [(flag, "?") for flag in ("clear", "logo", "real")]
)


def render(renderer: Renderer, folder: Path, seed: int, scenes: int) -> None:
    """Renders the shards that are not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    jobs = [(renderer, folder, seed, shard) for shard in range(-(-scenes // SHARD_SCENES))]
    with Pool() as workers:
        workers.starmap(_save_shard, jobs, chunksize=1)


def _save_shard(renderer: Renderer, folder: Path, seed: int, shard: int) -> None:
    labels_file = folder / f"{shard:03}.labels.npy"
    if not labels_file.exists():
        cv2.setNumThreads(1)
        images, labels = renderer(seed, shard)
        np.save(folder / f"{shard:03}.images.npy", images)
        np.save(labels_file, labels)


def render_shard(seed: int, shard: int) -> tuple[Array, Array]:
    numbers = range(shard * SHARD_SCENES, (shard + 1) * SHARD_SCENES)
    scenes = {number: random_scene(np.random.default_rng([seed, number])) for number in numbers}
    rows: list[tuple[object, ...]] = []
    for number, scene in scenes.items():
        for face in scene.faces:
            rows.append((number, face.quad, face.marks, face.forms, face.covered, face.clear, face.logo, True))
        rows += [(number, quad, 0, 0, 0, False, False, False) for quad in scene.decoys]
    return np.stack([scene.image for scene in scenes.values()]), np.array(rows, _FACE)


class Shards:
    def __init__(self, folder: Path, label: np.dtype) -> None:
        files = sorted(folder.glob("*.labels.npy"))
        self.shards = [np.load(str(file).replace(".labels.", ".images."), mmap_mode="r") for file in files]
        self.labels = np.concatenate([np.empty(0, label), *map(np.load, files)])
        self.size = len(files) * SHARD_SCENES

    def image(self, scene: int) -> Image:
        return np.asarray(self.shards[scene // SHARD_SCENES][scene % SHARD_SCENES])


class ScenePool(Shards):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, _FACE)
        self.faces = self.labels[self.labels["real"]]
        self.clear = self.labels[self.labels["clear"]]
        self.decoys = self.labels[~self.labels["real"]]
        self._starts = np.searchsorted(self.faces["scene"], np.arange(self.size + 1))

    def faces_in(self, scene: int) -> Array:
        return self.faces[self._starts[scene] : self._starts[scene + 1]]
