"""The training loop, and export to ONNX."""

import time
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from vision.training.cutting import gallery
from vision.training.lessons import Lesson
from vision.training.muon import Muon
from vision.training.pool import Shards
from vision.training.resuming import resume

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_REPORT_STEPS = 1000
_SURVEY_STEPS = 50  # in which each kind of sticker comes up about 20 times
_WARMING = 0.04  # the share of the steps in which the rate rises; it then falls to nothing


def train(lesson: Lesson, pool: Shards | None, seed: int, target: Path, reader: Path | None = None) -> None:
    """Writes `target` at every report, so a run can be scored while it goes on. `reader` is one to go on from."""
    torch.manual_seed(seed)
    images = gallery(pool, DEVICE) if pool and lesson.cut else None
    pupil, started = Pupil(lesson), time.monotonic()
    if reader:
        survey = batches(replace(lesson, batch_size=1024, steps=_SURVEY_STEPS), pool, seed + 1, images)
        resume(pupil.net, reader, survey)
    for step, batch in enumerate(batches(lesson, pool, seed, images), 1):
        pupil.learn(batch, (step - 0.5) / lesson.steps)
        if step % _REPORT_STEPS == 0 or step == lesson.steps:
            seconds = time.monotonic() - started
            print(f"{target.stem} {step}/{lesson.steps} {seconds:.0f} s: {pupil.report()}", flush=True)
            pupil.export(target)


class _Batches:
    """Each is seeded by its number, so it is the same whichever process makes it."""

    def __init__(self, lesson: Lesson, pool: Shards | None, seed: int) -> None:
        self._lesson, self._pool, self._seed = lesson, pool, seed

    def __len__(self) -> int:
        return self._lesson.steps

    def __getitem__(self, step: int) -> list[Tensor]:
        arrays = self._lesson.batch(self._pool, np.random.default_rng([self._seed, step]), self._lesson.batch_size)
        return [each.float() if each.is_floating_point() else each for each in map(torch.tensor, arrays)]


def batches(lesson: Lesson, pool: Shards | None, seed: int, images: Tensor | None) -> Iterator[list[Tensor]]:
    """Inputs, and then targets."""
    for made in DataLoader(_Batches(lesson, pool, seed), None, num_workers=2, pin_memory=DEVICE == "cuda"):
        batch = [each.to(DEVICE, non_blocking=True) for each in made]
        inputs, *targets = lesson.cut(images, *batch) if lesson.cut else batch
        yield [inputs.contiguous(memory_format=torch.channels_last) if inputs.ndim == 4 else inputs, *targets]


class Pupil:
    """A network that is learning."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self.net = lesson.net().to(DEVICE, memory_format=torch.channels_last)
        inner = [weight for weight in self.net.parameters() if weight.ndim > 1][1:-1]
        others = [weight for weight in self.net.parameters() if weight not in set(inner)]
        self._muon, self._adam = Muon(inner), torch.optim.AdamW(others, weight_decay=0.03, fused=True)
        self._losses: dict[str, list[Tensor]] = defaultdict(list)

    def learn(self, batch: Sequence[Tensor], done: float) -> None:
        """`done` is the share of the lesson that is behind it."""
        lesson, pace = self._lesson, min(done / _WARMING, (1 - done) / (1 - _WARMING))
        with torch.autocast("cuda", torch.bfloat16, enabled=batch[0].is_cuda and lesson.bfloat16):
            answer = self.net(batch[0])
        losses = lesson.losses(answer, *batch[1:])
        self.net.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(self.net.parameters(), 5.0)
        self._adam.param_groups[0]["lr"] = pace * lesson.rate
        self._adam.step()
        self._muon.step(pace * lesson.muon_rate)
        for name, loss in losses.items():
            self._losses[name].append(loss.detach())

    def report(self) -> str:
        """The mean losses since the last."""
        losses, self._losses = self._losses, defaultdict(list)
        return " ".join(f"{name} {torch.stack(each).mean():.4f}" for name, each in losses.items())

    def export(self, target: Path) -> None:
        lesson, partial = self._lesson, target.with_suffix(".partial")
        free = {name: {axis: f"{name}{axis}" for axis in lesson.free_axes} for name in ("input", *lesson.outputs)}
        net = lesson.net().eval()
        net.load_state_dict(self.net.state_dict())
        with warnings.catch_warnings(action="ignore"):  # the newer exporter writes graphs that OpenCV 4 refuses
            torch.onnx.export(
                net,
                (torch.zeros(1, *lesson.input_shape),),
                partial,
                input_names=["input"],
                output_names=list(lesson.outputs),
                dynamic_axes=free if lesson.free_axes else None,
                dynamo=False,
                opset_version=13,
            )
        partial.replace(target)
