"""What each network is shown and how its answers are scored."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.functional import cross_entropy, smooth_l1_loss

from vision.arrays import Array
from vision.encoding import (
    ALIGNER_SIZE,
    COLOUR_FEATURES,
    POSER_ANSWERS,
    POSER_SIZE,
    READER_ANSWERS,
    READER_SIZE,
    UNUSUAL,
)
from vision.readings import CENTRE
from vision.synth import swatches
from vision.synth.scenes import NO_FORM
from vision.training import cutting, nets, pool, posing, samples

Losses = dict[str, Tensor]


class Scenes(NamedTuple):
    """Rendered pictures that lessons draw on."""

    name: str
    size: int
    render: pool.Renderer
    open: Callable[[Path], pool.Shards]


FACES = Scenes("faces", 340_000, pool.render_shard, pool.ScenePool)
HANDLINGS = Scenes("handlings", 400_000, posing.render_shard, posing.HandlingPool)


@dataclass(frozen=True)
class Lesson:
    net: Callable[[], nn.Module]
    batch: Callable[[Any, Generator, int], tuple[Array, ...]]  # from its scenes
    losses: Callable[..., Losses]  # of the network's answer and the batch's targets
    input_shape: tuple[int, ...]  # as exported
    outputs: tuple[str, ...]
    batch_size: int
    steps: int
    rate: float = 4e-3  # of AdamW, for the first and last layers
    muon_rate: float = 0.02  # for the rest
    free_axes: tuple[int, ...] = ()  # of the input and output, whose length may vary
    bfloat16: bool = True  # on a GPU
    scenes: Scenes | None = FACES
    cut: Callable[..., list[Tensor]] | None = None  # from the gallery, if a batch only says where its inputs lie


def _finder_losses(maps: Tensor, heat: Tensor, counts: Tensor, codes: Tensor, weight: Tensor) -> Losses:
    faces, maps = weight.sum().clamp(min=1), maps.float()
    logits, guess = maps[:, 0], maps[:, 1:].permute(0, 2, 3, 1)
    focal = binary_loss(logits, heat, reduction="none") * (logits.sigmoid() - heat).abs().square()
    error = smooth_l1_loss(guess, codes, reduction="none", beta=0.1).sum(-1)
    return {"heat": 2 * (focal * counts).sum() / faces, "shape": (error * weight).sum() / faces}


def _aligner_losses(answer: Tensor, real: Tensor, offsets: Tensor) -> Losses:
    answer = answer.flatten(1).float()
    error = smooth_l1_loss(answer[:, 1:], offsets, reduction="none", beta=0.1).mean(1)
    return {"face": binary_loss(answer[:, 0], real), "corners": 2 * (error * real).sum() / real.sum()}


def _poser_losses(answer: Tensor, real: Tensor, codes: Tensor, motions: Tensor, showing: Tensor) -> Losses:
    cube, vertices, errors, motion, shown = answer.flatten(1).float().split(list(POSER_ANSWERS.values()), 1)
    off = (vertices - codes).abs().reshape(-1, 4, 2, 2).mean((1, 3))  # of the back, and of the front

    def of_cubes(losses: Tensor) -> Tensor:
        return (losses * real).sum() / real.sum()

    return {
        "cube": binary_loss(cube[:, 0], real),
        "back": of_cubes(torch.log(off[:, 0] + 0.3)),  # logs, so that hopeless pictures do not drown the rest
        "front": 1.5 * of_cubes(torch.log(off[:, 1] + 0.3)),
        "errors": 0.2 * of_cubes(smooth_l1_loss(errors, (off.detach() + 0.03).log(), reduction="none").mean(1)),
        "motion": of_cubes(cross_entropy(motion, motions, reduction="none")),
        "showing": 2 * of_cubes(binary_loss(shown, showing, reduction="none").mean(1)),
    }


def _reader_losses(answer: tuple[Tensor, ...], marks: Tensor, forms: Tensor, covered: Tensor, masks: Tensor) -> Losses:
    marked, hidden, form = answer[0].flatten(2).float().split(list(READER_ANSWERS.values()), 1)
    has_form = forms != NO_FORM
    return {
        "marks": 2 * cross_entropy(marked, marks),
        "centres": 0.5 * cross_entropy(marked[:, :, CENTRE], marks[:, CENTRE]),
        "covered": binary_loss(hidden[:, 0], covered),
        "masks": 2 * binary_loss(answer[1].float(), masks),
        "forms": 0.06 * cross_entropy(form.transpose(1, 2)[has_form] @ answer[2].float().T, forms[has_form]),
    }


def _namer_losses(answer: Tensor, names: Tensor) -> Losses:
    return {"names": cross_entropy(answer.transpose(1, 2), names)}


def _namer(simulate: samples.Simulator, names: int) -> Lesson:
    return Lesson(
        partial(nets.Namer, names),
        partial(samples.namer_batch, simulate),
        _namer_losses,
        input_shape=(9, COLOUR_FEATURES),
        outputs=("names",),
        batch_size=128,
        steps=24_000,
        rate=3e-3,
        muon_rate=0.01,
        free_axes=(0,),
        bfloat16=False,
        scenes=None,
    )


LESSONS = {
    "finder": Lesson(
        nets.Finder,
        samples.finder_batch,
        _finder_losses,
        input_shape=(3, 128, 128),
        outputs=("maps",),
        batch_size=16,
        steps=40_000,
        free_axes=(2, 3),
    ),
    "aligner": Lesson(
        nets.Aligner,
        samples.aligner_batch,
        _aligner_losses,
        input_shape=(3, ALIGNER_SIZE, ALIGNER_SIZE),
        outputs=("answer",),
        batch_size=64,
        steps=30_000,
    ),
    "poser": Lesson(
        nets.Poser,
        posing.poser_batch,
        _poser_losses,
        input_shape=(3, POSER_SIZE, POSER_SIZE),
        outputs=("answer",),
        batch_size=1536,
        steps=55_000,
        scenes=HANDLINGS,
        cut=cutting.for_poser,
    ),
    "reader": Lesson(
        nets.Reader,
        samples.reader_batch,
        _reader_losses,
        input_shape=(3, READER_SIZE, READER_SIZE),
        outputs=("cells", "masks"),
        batch_size=1024,
        steps=33_000,
        cut=cutting.for_reader,
    ),
    "namer": _namer(swatches.usual_swatches, UNUSUAL),
    "second_namer": _namer(swatches.any_swatches, UNUSUAL + 1),
}
READER_ONWARD = replace(
    LESSONS["reader"], batch_size=256, steps=4000, rate=3e-4, muon_rate=1.5e-3, scenes=FACES._replace(size=64_000)
)
