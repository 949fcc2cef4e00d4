"""A deliberate calibration in the making: the cube as read, and the cells that people have put right."""

from dataclasses import dataclass, field, replace

from calibration.advice import weaknesses
from calibration.colour_names import Scheme, reworded
from calibration.markers import Markers, is_among
from calibration.model import Calibration
from calibration.palette import Palette
from companion.cube.facelets import COLOURS, with_facelet
from companion.cube.validity import problems
from companion.errors import Refusal
from companion.scan.assembly import Assembly, samples
from companion.scan.looks import Look
from vision.arrays import Array

_PLAIN_DOT = 0.85  # probability


@dataclass(frozen=True)
class Draft:
    colours: str  # "?" on faces not seen yet
    faces: tuple[Look | None, ...]
    scheme: Scheme = field(default_factory=dict)

    @classmethod
    def of(cls, assembly: Assembly) -> "Draft":
        """Keeps only what was seen: a face worked out from the other five has no colours to learn from."""
        seen = (colour if assembly.faces[facelet // 9] else "?" for facelet, colour in enumerate(assembly.colours))
        return cls("".join(seen), assembly.faces, assembly.calibration.scheme)

    @property
    def is_whole(self) -> bool:
        return all(self.faces)

    def corrected(self, facelet: int, colour: str) -> "Draft":
        if not self.is_whole:
            raise Refusal("unseen", "Show all six faces first, then put cells right.")
        if facelet not in range(54) or colour not in list(COLOURS):
            raise Refusal("bad-cell", f"A cell is numbered 0 to 53, and its colour is one of {COLOURS}.")
        return replace(self, colours=with_facelet(self.colours, facelet, colour))

    def problems(self) -> list[str]:
        if not self.is_whole:
            return ["not every face has been seen"]
        return [reworded(problem, self.scheme) for problem in problems(self.colours)]

    def calibration(self) -> Calibration:
        """Refuses until the colours are those of a real cube, so that no misread cell is learned from."""
        if wrong := self.problems():
            raise Refusal("impossible-cube", f"This cannot be saved yet: {wrong[0]}.")
        calibration = Calibration(Palette.fit(samples(self.faces, self.colours)), scheme=self.scheme)
        dots: list[Array] = []
        for look in filter(None, self.faces):
            for dot in calibration.stickers(look).colours[look.marks[:, 3] > _PLAIN_DOT]:
                if not is_among(dot, dots):
                    dots.append(dot)
        return replace(calibration, markers=Markers(expected=tuple(dots[:2])))

    def advice(self) -> list[str]:
        return [] if self.problems() else weaknesses(self.calibration())
