"""The networks. Each is small enough to run in under a millisecond."""

import torch
from torch import Tensor, nn

from vision.encoding import COLOUR_FEATURES, FORM_SIZE, POSER_ANSWERS, READER_ANSWERS, READER_SIZE
from vision.synth.scenes import FORMS

_CENTRE = slice(READER_SIZE // 3 - 2, 2 * READER_SIZE // 3 + 2)  # pixels of the centre cell, and a rim


def _conv(inputs: int, outputs: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = dilation if size == 3 else 0
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class Finder(nn.Module):
    """A frame in. Out, for each 8 pixels: is a face's centre here, its offset (2) and its shape code (5)."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, 2), _conv(16, 24, 2), _conv(24, 24), _conv(24, 48, 2), _conv(48, 48))
        self.coarse = nn.Sequential(_conv(48, 64, 2), _conv(64, 64), _conv(64, 64, dilation=2), _conv(64, 64))
        self.up = nn.ConvTranspose2d(64, 48, 2, 2)
        last = nn.Conv2d(48, 8, 1)
        nn.init.zeros_(last.weight)
        last.bias = nn.Parameter(torch.tensor([-4.0] + [0.0] * 7))  # nearly every place is not a face
        self.head = nn.Sequential(_conv(48, 48), last)

    def forward(self, frames: Tensor) -> Tensor:
        fine = self.fine(frames)
        return self.head(fine + self.up(self.coarse(fine)))


class Aligner(nn.Sequential):
    """A patch around a proposed face in. Out: is it a face, and how far each corner is from its place (8)."""

    def __init__(self) -> None:
        super().__init__(
            *(_conv(3, 16, 2), _conv(16, 32, 2), _conv(32, 32), _conv(32, 48, 2), _conv(48, 48), _conv(48, 64, 2)),
            *(_conv(64, 128, size=4), nn.Conv2d(128, 9, 1)),
        )


class _Residual(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(_conv(width, width), _conv(width, width)[:-1])

    def forward(self, planes: Tensor) -> Tensor:
        return (planes + super().forward(planes)).relu()


class Poser(nn.Sequential):
    """A patch around a guessed cube in. Out: `POSER_ANSWERS`, one after another."""

    def __init__(self) -> None:
        super().__init__(
            *(_conv(3, 16, 2), _conv(16, 32, 2), _Residual(32), _conv(32, 64, 2), _Residual(64), _Residual(64)),
            *(_conv(64, 80, 2), _Residual(80), _Residual(80), _conv(80, 192, size=4), _conv(192, 192, size=1)),
            nn.Conv2d(192, sum(POSER_ANSWERS.values()), 1),
        )


class Reader(nn.Module):
    """A face seen square on in. Out: each cell's marker, cover and form, and masks of bare sticker and of marker.

    A form's product with a unit vector is the log likelihood of the kind that lies in that direction.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 24, 2), _conv(24, 32, 2), _Residual(32))
        self.cells = nn.Sequential(_conv(32, 160, 5, size=5), _conv(160, 128, size=1), _conv(128, 112, size=1))
        self.centre = nn.Sequential(  # a closer look, for a sticker over a logo
            *(_conv(3, 16), _conv(16, 32, 2), _conv(32, 48, 2), _Residual(48), _conv(48, 96, 2), nn.Dropout(0.25)),
            *(nn.AvgPool2d(3), _conv(96, 96, size=1), nn.Conv2d(96, 112, 1), nn.ZeroPad2d(1)),
        )
        self.neighbours = _conv(112, 112)
        self.thought = _conv(112, 112, size=1)
        self.down = nn.ConvTranspose2d(112, 32, 5, 5)
        self.masks = nn.Sequential(_conv(32, 24, size=1), nn.ConvTranspose2d(24, 2, 2, 2))
        self.verdict = nn.Conv2d(112, sum(READER_ANSWERS.values()), 1)
        self.kinds = nn.Embedding(FORMS, FORM_SIZE)
        nn.init.normal_(self.kinds.weight, std=0.05)

    def forward(self, patches: Tensor) -> tuple[Tensor, ...]:
        """In training it also gives the direction of each form that the scenes have."""
        fine = self.fine(patches)
        cells = self.cells(fine) + self.centre(patches[..., _CENTRE, _CENTRE])
        cells = cells + self.neighbours(cells)
        answer = self.verdict(self.thought(cells)), self.masks(fine + self.down(cells))
        return (*answer, nn.functional.normalize(self.kinds.weight)) if self.training else answer


class _Comparison(nn.Module):
    """One round of every cell looking at the others: attention, in operations that OpenCV 4 can run."""

    HEADS = 4

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.merge = (nn.Linear(width, width) for _ in range(4))
        self.think = nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))

    def forward(self, cells: Tensor) -> Tensor:
        batch, width = int(cells.shape[0]), int(cells.shape[2])
        query, key, value = (
            part(cells).reshape(batch, -1, self.HEADS, width // self.HEADS).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        heard = (query @ key.transpose(2, 3) * 0.3).softmax(3) @ value
        cells = cells + self.merge(heard.transpose(1, 2).reshape(batch, -1, width))
        return cells + self.think(cells)


class Namer(nn.Sequential):
    """The measured colours of a picture's cells in. Out: each one's name, judged beside the others."""

    def __init__(self, names: int, width: int = 48) -> None:
        super().__init__(
            *(nn.Linear(COLOUR_FEATURES, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)),
            *(_Comparison(width) for _ in range(3)),
            nn.Linear(width, names),
        )

    def forward(self, cells: Tensor) -> Tensor:
        """As exported, the first axis is one picture's faces, since OpenCV 4 lets no other axis vary here."""
        return super().forward(cells if self.training else cells.reshape(1, -1, COLOUR_FEATURES))
