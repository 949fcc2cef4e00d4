"""Each player's sticker, cut from the frame that has shown it best, for the pages to draw."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from companion.referee.events import Specimen
from vision.arrays import Image
from vision.drawing import sticker_crop, webp

_CLEARLY_BETTER = 1.4  # times as plain


class _Cut(NamedTuple):
    sticker: int
    plainness: float
    picture: str  # WebP in base64


class Cutouts:
    def __init__(self) -> None:
        self._cuts: dict[str, _Cut] = {}  # by player

    def see(self, image: Image, specimens: Iterable[Specimen]) -> None:
        """A picture goes with its sticker, if that turns out to be the other player's."""
        for sticker, owners, outline, cell, white, plainness in specimens:
            self._cuts = {owners[cut.sticker]: cut for cut in self._cuts.values() if owners[cut.sticker] != "."}
            best = self._cuts.get(owners[sticker])
            if plainness > _CLEARLY_BETTER * (best.plainness if best else 0):
                picture = sticker_crop(image, np.array(outline), np.array(cell), np.array(white))
                if picture is not None:
                    self._cuts[owners[sticker]] = _Cut(sticker, plainness, b64encode(webp(picture)).decode())

    def newer_than(self, logged: Mapping[str, str]) -> dict[str, str] | None:
        return {player: cut.picture for player, cut in self._cuts.items() if cut.picture != logged.get(player)} or None
