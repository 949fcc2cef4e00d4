"""Each player's sticker, cut from the frame that has shown it best, for the pages to draw."""

from base64 import b64encode
from collections.abc import Iterable, Mapping

import numpy as np

from companion.referee.events import Specimen
from vision.arrays import Image
from vision.drawing import sticker_crop, webp

_CLEARLY_BETTER = 1.4  # times as plain


class Cutouts:
    def __init__(self) -> None:
        self._plainness: dict[str, float] = {}
        self._pictures: dict[str, str] = {}  # WebP in base64

    def see(self, image: Image, specimens: Iterable[Specimen]) -> None:
        for player, outline, cell, white, plainness in specimens:
            if plainness > _CLEARLY_BETTER * self._plainness.get(player, 0):
                picture = sticker_crop(image, np.array(outline), np.array(cell), np.array(white))
                if picture is not None:
                    self._plainness[player], self._pictures[player] = plainness, b64encode(webp(picture)).decode()

    def newer_than(self, logged: Mapping[str, str]) -> dict[str, str] | None:
        return {player: picture for player, picture in self._pictures.items() if picture != logged.get(player)} or None
