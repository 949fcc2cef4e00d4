"""The shipped reader made fit to learn again, so that a processor can teach it one more thing within the hour."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from vision.encoding import READER_ANSWERS
from vision.synth.scenes import NO_FORM


def resume(net: nn.Module, shipped: Path, batches: Iterable[Sequence[Tensor]]) -> None:
    """Gives a new reader the shipped weights, and works out from the batches what the export has left out."""
    remaining = iter(batches)
    with torch.no_grad():
        _unfold(net, shipped, next(remaining)[0])
        _aim_kinds(net, remaining)


def _unfold(net: nn.Module, shipped: Path, inputs: Tensor) -> None:
    """The export folds each norm into the convolution before it. Each is set here to undo itself on these inputs."""
    graph = onnx.load(shipped).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    folded = {
        node.name.split("/")[-2]: [stored[name] for name in node.input[1:]]
        for node in graph.node
        if node.op_type in ("Conv", "ConvTranspose")
    }
    layers, hooks = list(net.named_modules()), []
    for (name, layer), (_, after) in pairwise(layers):
        if not isinstance(layer, nn.Conv2d | nn.ConvTranspose2d):
            continue
        weight, bias = (each.to(inputs.device) for each in folded[name])
        if layer.bias is not None:
            layer.weight.copy_(weight)
            layer.bias.copy_(bias)
        else:
            lengths = weight.flatten(1).norm(dim=1) + 1e-6  # a step of Muon's suits rows of length 1
            layer.weight.copy_(weight / lengths[:, None, None, None])
            hooks.append(after.register_forward_pre_hook(_Undoing(lengths, bias)))
    net.train()(inputs)
    for hook in hooks:
        hook.remove()


class _Undoing:
    """Makes a norm multiply what it is given by `scale`, and add `shift`."""

    def __init__(self, scale: Tensor, shift: Tensor) -> None:
        self._scale, self._shift = scale, shift

    def __call__(self, norm: nn.Module, given: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(given[0], (0, 2, 3))
        state = {"weight": self._scale * variance.sqrt(), "bias": self._shift + self._scale * mean}
        norm.load_state_dict(state | {"running_mean": mean, "running_var": variance}, strict=False)


def _aim_kinds(net: nn.Module, batches: Iterable[Sequence[Tensor]]) -> None:
    """Each kind starts where the shipped reader puts its stickers, so that it need not learn its forms afresh."""
    directions = net.kinds.weight
    for patches, _, kinds, *_ in batches:
        *_, forms = net(patches)[0].flatten(2).transpose(1, 2).split(list(READER_ANSWERS.values()), 2)
        directions.index_add_(0, kinds[kinds != NO_FORM], forms[kinds != NO_FORM])
    directions.copy_(nn.functional.normalize(directions))
