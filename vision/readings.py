"""What vision says about one face, and how sure it is."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array, Quad
from vision.encoding import FORM_SIZE, MOTIONS

COLOURS = "WRGYOB"
CENTRE = 4  # of a face's nine cells
MEASURED = ("colours", "clarity", "names", "marks", "dots", "covered", "forms")  # the fields with a row for each cell
RINGS, DARKEST = 6, 0.05  # numbers in `FaceReading.rings`, and what steadies a channel there that has little
SURE_COLOUR = 0.62  # the probability below which a cell is reported as "?"
_SURE_AMID_DOUBT = 0.98
SURE_MARK = 0.7
_PLAIN_STICKER = 0.95
LONE_STICKER = 0.15  # the odds of a doubtful one, against a scuff or a glint, where none is plain
_LONE_CENTRE = 0.15  # and of a marker on the centre of a face that has no other, as most such cubes are bare
ON_WHITE_CENTRE = 0.25  # of the odds of a marker that the reader gives
HIDDEN = 0.6  # the share of a cell's middle that must be covered for it to count as hidden
_WHOLLY_HIDDEN = 0.85  # short of this, the rim of a marker would show


@dataclass(frozen=True, eq=False)
class FaceReading:
    """Cells run row by row from the quad's first corner toward its second."""

    quad: Quad
    colours: Array  # (9, 3) measured BGR of the bare sticker, 0 to 1
    clarity: Array  # (9,) 0 where no bare sticker showed, 1 where enough did
    names: Array  # (9, 6) probability of each of COLOURS, judged from this picture alone; even for any other colour
    marks: Array  # (9, 4) probability of no marker, a cross, a ring and any other sticker
    dots: Array  # (9, 3) measured BGR of the marker, where there is one
    covered: Array  # (9,) expected share of the cell's middle that a finger or the frame's edge hides
    track: int = 0  # the same for as long as a video shows this face; its first corner then stays the same too
    sureness: float = 1.0  # the probability that the quad lies on one whole face
    hold: int = 0  # where it lies on the one cube that is followed: see `vision.holds`
    # The rest are of that cube, and so the same for each face of a frame.
    trust: float = 1.0  # the probability that it is there, and lies as it is taken to
    slip: float = 1.0  # the chance that its holds are not those of the last frame that showed it
    motion: Array = field(default_factory=lambda: np.zeros(MOTIONS))  # probabilities, or all 0 if it was not judged
    # Of the face again. Its direction is alike for markers or logos of one shape and picture; its length is how sure.
    forms: Array = field(default_factory=lambda: np.zeros((9, FORM_SIZE)))
    # Mean BGR of the centre cell's middle and then of the ring around that, over the cell's own colour, or all 0 if it
    # was not measured. One print gives much the same whichever way up it is, and under any lamp.
    rings: Array = field(default_factory=lambda: np.zeros(RINGS))
    logo: float = 0.0  # the part of the centre's probability of a sticker that is a logo's, if it is white after all

    def colour_text(self) -> str:
        """Doubt about one cell is mostly doubt about the lamp or the cube, so it raises the bar for the others."""
        nameable = (self.covered < HIDDEN) & (unusual_share(self.names)[:, 0] < SURE_COLOUR)
        in_doubt = self.names.max(1)[nameable].min(initial=1) < SURE_COLOUR
        return spell(self.names, COLOURS, _SURE_AMID_DOUBT if in_doubt else SURE_COLOUR)

    def mark_text(self) -> str:
        """Any other sticker than a cross or a ring is "?": whose it is cannot be known from one picture."""
        outer = np.delete(self.marks, CENTRE, 0)
        marks = self.marks * (1, 1, 1, 1 if outer[:, -1].max() > _PLAIN_STICKER else LONE_STICKER)
        marks[CENTRE, 1:] *= _LONE_CENTRE if outer[:, 0].min() > 1 - SURE_MARK else 1
        marks *= (self.covered < _WHOLLY_HIDDEN)[:, None] / (marks.sum(1, keepdims=True) + 1e-9)
        return spell(marks, ".XO?", SURE_MARK)


def measured_alike(one: FaceReading, other: FaceReading) -> bool:
    """Of two readings. By value, so that a saved report is taken as it was in live play."""
    pairs = ((getattr(one, name), getattr(other, name)) for name in MEASURED)
    return all(mine is theirs or np.array_equal(mine, theirs) for mine, theirs in pairs)


def unusual_share(names: Array) -> Array:
    """The chance that a cell is none of the usual colours. `FaceReading.names` shares it evenly among the six."""
    share: Array = len(COLOURS) * names.min(-1, keepdims=True)
    return share


def spell(probabilities: Array, letters: str, sure: float) -> str:
    """The likeliest letter of each row, or "?" where it is less likely than `sure`."""
    return "".join(letters[int(np.argmax(row))] if row.max() >= sure else "?" for row in probabilities)


def softmax(logits: Array, axis: int = -1) -> Array:
    weights: Array = np.exp(logits - logits.max(axis, keepdims=True))
    weights /= weights.sum(axis, keepdims=True)
    return weights


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)
