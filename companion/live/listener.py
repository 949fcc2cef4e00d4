"""Whatever the camera is lent to: a game, a calibration or the check of a set-up."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from companion.live.preview import Pointers
from vision.arrays import Image
from vision.cameras import Health
from vision.readings import FaceReading


class Listener(ABC):
    """The reader calls it from one thread at a time, and it never calls the reader."""

    is_done = False  # set it to give the camera back

    @abstractmethod
    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> Pointers | None:
        """Takes each frame that was read. What it returns is drawn on the preview."""

    def miss(self, health: Health) -> None:  # noqa: B027
        """Called in place of `see`, a few times a second, while the camera gives no usable picture."""

    def objection(self) -> str | None:
        """Why nothing else should take the camera without asking. Any thread may call this one."""
        return None

    def release(self, why: str | None) -> None:  # noqa: B027
        """The last call. `why` is a sentence, if the camera was lost and not given back."""
