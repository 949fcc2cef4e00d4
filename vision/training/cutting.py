"""Patches cut from scenes that are kept beside the network, as a GPU learns far faster than processors can cut."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import avg_pool2d, grid_sample

from vision.encoding import FLAT_PATCH, MASK_SIZE, POSER_SIZE, READER_SIZE
from vision.quads import BEYOND
from vision.synth.paint import BARE
from vision.training.pool import SHARD_SCENES, Shards

_MOST_NOISE, _MOST_GAMMA = 3.0, 1.25  # grey levels; and either way


class Cuts(NamedTuple):
    scenes: Tensor
    windows: Tensor  # each a homography from a patch's pixel corners to its scene's
    cameras: Tensor  # from `samples.cameras`


def gallery(pool: Shards, device: str) -> Tensor:
    """All its images."""
    images = torch.empty((pool.size, *pool.image(0).shape), dtype=torch.uint8, device=device)
    for part, shard in zip(images.split(SHARD_SCENES), pool.shards, strict=True):
        part.copy_(torch.from_numpy(np.array(shard)))
    return images


def for_poser(images: Tensor, *batch: Tensor) -> list[Tensor]:
    cuts = Cuts(*batch[:3])
    return [_input(_cut(images, cuts, POSER_SIZE, beyond=BEYOND), cuts), *batch[3:]]


def for_reader(images: Tensor, *batch: Tensor) -> list[Tensor]:
    """The masks of bare sticker and of marker join the targets."""
    cuts = Cuts(*batch[:3])
    patches = _cut(images, cuts, READER_SIZE, fine=2)
    labels = avg_pool2d(patches[:, 3:], READER_SIZE // MASK_SIZE)
    masks = torch.cat([(labels - BARE).abs() < 10, labels > 240], 1)
    return [_input(patches[:, :3], cuts), *batch[3:], masks.float()]


def _cut(images: Tensor, cuts: Cuts, size: int, fine: int = 1, beyond: int = 0) -> Tensor:
    """Each pixel is the mean of `fine` by `fine` samples."""
    steps = (torch.arange(size * fine, device=images.device) + 0.5) / fine
    across, down, corner = cuts.windows.permute(2, 0, 1)[:, :, None, None]
    points = across * steps[:, None] + down * steps[:, None, None] + corner
    places = points[..., :2] / points[..., 2:] * (2 / images.shape[1]) - 1
    scenes = images[cuts.scenes].permute(0, 3, 1, 2).float()
    return avg_pool2d(grid_sample(scenes - beyond, places, align_corners=False), fine) + beyond


def _input(patches: Tensor, cuts: Cuts) -> Tensor:
    """Through another camera, and then as `encoding.patch_input`."""
    patches = (cuts.cameras[..., :3] @ patches.flatten(2) + cuts.cameras[..., 3:]).view(patches.shape)
    curve, noisiness = torch.rand((2, len(patches), 1, 1, 1), device=patches.device)
    patches = 255 * (patches / 255).clamp(0, 1) ** _MOST_GAMMA ** (2 * curve - 1)
    patches = (patches + torch.randn_like(patches) * noisiness.square() * _MOST_NOISE).clamp(0, 255).round()
    spread, mean = torch.std_mean(patches, (1, 2, 3), keepdim=True)
    return (patches - mean) / (spread + FLAT_PATCH)
