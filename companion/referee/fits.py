"""How well what is seen fits what happened, as `tests.benchmarks.fits` has estimated it from rendered films."""

from importlib.resources import files

import msgspec


class TwistFits(msgspec.Struct):
    """Shares of the twists that are told, by what was really made. The rest were told rightly."""

    spurious: float  # no twist
    opposite: float  # the same layer, the other way
    beside: float  # the next layer, the same way
    # The tracker can go round with an outer layer, so that another seems to turn the other way.
    carried_for_far: float
    carried_for_middle: float
    other: float


class LookFits(msgspec.Struct):
    """How many readings a look is worth. Each pair is where it counts for next to nothing, and where in full."""

    steep: float  # squareness
    full_on: float
    unplain: float  # the share of its cells in view that were plain to read
    plain: float


class Fits(msgspec.Struct):
    looks: LookFits
    twists: TwistFits
    slipped_unseen: float  # the share of twists that are not told after which the pose is another


FILE = files(__package__) / "fits.json"
FITS = msgspec.json.decode(FILE.read_bytes(), type=Fits)
