"""A bare cube with a few stickers out of place fits each face well enough. But it is always they that do not."""

from collections import defaultdict

import numpy as np
from cachetools import LRUCache

from companion.referee.cubes import Cube, colours_of, homes
from companion.referee.lattice.odds import Odds
from companion.referee.model.bare import Bare

_GLIMPSED = 0.25  # readings of a cell, which is about one frame
AS_IT_SHOULD, _PLAINLY_WRONG = 1.1, 3.0  # the most that it costs if it is right, and the least if it plainly is not
_POSITIONS, _OF_LAST = 3, 4  # in which a sticker must have been plainly wrong, of those in which it was seen
_STICKERS = 2  # one alone may be a logo, or worn


class Misfits:
    def __init__(self) -> None:
        self._was_wrong = defaultdict[int, LRUCache[Cube, bool]](lambda: LRUCache(_OF_LAST))  # by sticker

    def watch(self, odds: Odds[Bare]) -> None:
        best = odds.best.cube
        for sighting in odds.placed:
            stickers = homes(colours_of(best))[sighting.facelets[odds.pose]]
            costs = sighting.miscoloured(best)[odds.pose]
            is_plain = (costs < AS_IT_SHOULD) | (costs > _PLAINLY_WRONG)
            for cell in np.flatnonzero(is_plain & (sighting.look.clarity * sighting.weight > _GLIMPSED)):
                self._was_wrong[stickers[cell]][best] = costs[cell] > AS_IT_SHOULD

    @property
    def persist(self) -> bool:
        return sum(sum(each.values()) >= _POSITIONS for each in self._was_wrong.values()) >= _STICKERS
