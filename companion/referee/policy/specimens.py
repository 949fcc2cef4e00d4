"""Where the frame plainly shows each player's sticker. Crosses and rings are left out: the pages draw those better."""

from collections.abc import Iterator

import numpy as np

from calibration.likeness import OTHER_STYLE
from companion.referee import cubes
from companion.referee.events import Specimen
from companion.referee.lattice.odds import Odds
from companion.referee.model.history import Hypothesis
from vision import quads

_SURE = 0.9  # of the cube, and that a cell has a sticker
_CLEAR = 0.05  # the most of a cell's middle that may be covered
_CELL = (quads.UNIT_SQUARE - 0.5) / 3


def specimens(odds: Odds[Hypothesis]) -> Iterator[Specimen]:
    calibration = odds.view.calibration
    players = [player for player, kind in calibration.markers.kinds.items() if kind.has_picture]
    for sighting in odds.placed if players and odds.of_best > _SURE and odds.best.is_legal else ():
        look, stickers = sighting.look, cubes.homes(cubes.colours_of(odds.best.cube))[sighting.facelets[odds.pose]]
        owners = cubes.marks_of(cubes.marks_by_sticker(odds.best.cube).tobytes())
        is_plain = (look.marks[:, 1 + OTHER_STYLE] > _SURE) & (look.covered < _CLEAR) & ~look.touched
        for cell in np.flatnonzero(is_plain & sighting.is_steady).tolist():
            if owners[sticker := int(stickers[cell])] in players:
                outline = quads.on_face(look.quad, quads.CELL_CENTRES[cell] + _CELL)
                contrast = np.linalg.norm(look.dots[cell] - look.colours[cell]) * look.clarity[cell]
                plainness = float(quads.sides(outline).min() * look.squareness * contrast)
                corners = tuple((float(x), float(y)) for x, y in outline)
                around, white = (*look.colours[cell],), (*calibration.white_on(look),)
                yield Specimen(sticker, owners, corners, around, white, plainness)
