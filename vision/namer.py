"""Names for measured colours, judged from one picture alone."""

from vision.arrays import Array
from vision.encoding import UNUSUAL, colour_input
from vision.networks import Network
from vision.readings import softmax


class Namer:
    """Two networks that learned from different simulations of cubes' colours, and so make different mistakes."""

    def __init__(self) -> None:
        self._networks = Network("namer", "names"), Network("second_namer", "names")

    def __call__(self, colours: Array, clarity: Array) -> Array:
        """`FaceReading.names` for each face. Faces in one picture share a cube and a lamp, so are named together."""
        features = colour_input(colours[None], clarity[None])[0]
        first, second = (network(features)[0] for network in self._networks)
        unusual = softmax(second)[:, UNUSUAL:]  # only the second has met such colours
        names = softmax((first + second[:, :UNUSUAL]) / 2) * (1 - unusual) + unusual / UNUSUAL
        return names.reshape(len(colours), 9, -1)
