"""The training loop, and export to ONNX."""

import time
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import nn

from vision.training.lessons import Lesson, tensors
from vision.training.muon import Muon
from vision.training.pool import Shards

_REPORT_STEPS = 1000


def train(lesson: Lesson, pool: Shards | None, seed: int, target: Path, checkpoint: Path, bfloat16: bool) -> None:
    """Writes `target` at every report, so a run can be scored while it goes on."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    net = lesson.net().to(memory_format=torch.channels_last)
    inner = [weight for weight in net.parameters() if weight.ndim > 1][1:-1] if lesson.muon_rate else []
    muon, others = Muon(inner), [weight for weight in net.parameters() if weight not in set(inner)]
    optimiser = torch.optim.AdamW(others, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, lesson.rate, total_steps=lesson.steps, pct_start=0.04, anneal_strategy="linear", final_div_factor=100
    )
    totals: dict[str, float] = defaultdict(float)
    started = time.monotonic()
    for step in range(1, lesson.steps + 1):
        inputs, *targets = tensors(lesson.batch(pool, rng, lesson.batch_size))
        with torch.autocast("cpu", enabled=bfloat16 and lesson.bfloat16):
            answer = net(inputs)
        losses = lesson.losses(answer, *targets)
        net.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(net.parameters(), 5.0)
        optimiser.step()
        muon.step(lesson.muon_rate * float(schedule.get_last_lr()[0]) / lesson.rate)
        schedule.step()
        for name, loss in losses.items():
            totals[name] += loss.item() / _REPORT_STEPS
        if step % _REPORT_STEPS == 0 or step == lesson.steps:
            figures = " ".join(f"{name} {total:.4f}" for name, total in totals.items())
            print(f"{target.stem} {step}/{lesson.steps} {time.monotonic() - started:.0f} s: {figures}", flush=True)
            totals.clear()
            torch.save(net.state_dict(), checkpoint)
            _export(net, lesson, target)


def _export(net: nn.Module, lesson: Lesson, target: Path) -> None:
    free = {name: {axis: f"{name}{axis}" for axis in lesson.free_axes} for name in ("input", *lesson.outputs)}
    partial = target.with_suffix(".partial")
    with warnings.catch_warnings(action="ignore"):  # the newer exporter writes graphs that OpenCV 4 refuses
        torch.onnx.export(
            net.eval(),
            (torch.zeros(1, *lesson.input_shape),),
            partial,
            input_names=["input"],
            output_names=list(lesson.outputs),
            dynamic_axes=free if lesson.free_axes else None,
            dynamo=False,
            opset_version=13,
        )
    net.train()
    partial.replace(target)
