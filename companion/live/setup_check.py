"""The set-up page's check: for ten seconds it follows a bare cube, and says what to change about the camera."""

import time
from collections import deque
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from companion.cube.twists import TWISTS
from companion.live.frame_rate import TOO_SLOW
from companion.live.listener import Listener
from companion.referee import Follower
from companion.store import Json
from companion.table.cube.stories import twist_json
from vision import quads
from vision.arrays import Image
from vision.cameras import Health
from vision.readings import FaceReading

TWISTING_S = 10.0
FINDING_S = 30.0  # the longest that it looks for the cube before those ten seconds
_ABANDONED_S = 10.0  # without being asked how far it is
_JUDGED_S = 5.0  # advice is about the last few seconds, so that it goes when it has been followed
_FAR, _NEAR = 0.12, 0.65  # a face's side, as a share of the picture's shorter side
_DIM = 0.3  # of full scale, for a face's brightest cell
_BURNT, _GLARE = 0.97, 0.3  # a cell this bright in every channel is burnt out; so large a share of them is glare
_FINGERS = 0.3  # the share of a face that is covered
_SLOW = 5  # frames a second


class _View(NamedTuple):
    """Of the largest face in a frame."""

    size: float
    brightness: float
    burnt: float
    covered: float

    @classmethod
    def of(cls, image: Image, faces: Sequence[FaceReading]) -> "_View":
        face = max(faces, key=lambda face: quads.sides(face.quad).min())
        size = quads.sides(face.quad).max() / min(image.shape[:2])
        return cls(size, face.colours.max(), np.mean(face.colours.min(1) > _BURNT), face.covered.mean())


class SetupCheck(Listener):
    """Only the reading thread changes it, and any thread may `describe` it."""

    def __init__(self) -> None:
        self._follower = Follower()
        self._views: deque[tuple[float, _View | None]] = deque()
        self._began: float | None = None  # the present stage
        self._twists = 0
        self._asked = time.monotonic()
        self._state: Json = {
            "stage": "finding",
            "text": "Hold up a cube without markers. If it is scrambled, turn it over slowly until it is drawn here.",
            "passed": False,
            "progress": 0,
            "advice": [],
            "colours": None,
            "twist": None,
            "holding": None,
            "scheme": {},
        }

    def describe(self) -> Json:
        self._asked = time.monotonic()
        return self._state

    def see(self, image: Image, faces: Sequence[FaceReading], seconds: float) -> None:
        self._views.append((seconds, _View.of(image, faces) if faces else None))
        while self._views[0][0] < seconds - _JUDGED_S:
            self._views.popleft()
        self._began = seconds if self._began is None else self._began
        follower = self._follower
        follower.see(faces, seconds)
        state: Json = {"holding": follower.holding, "scheme": dict(follower.scheme), "advice": self._advice()}
        if (colours := follower.colours) and colours != (before := self._state["colours"]):
            twist = before and next((twist for twist in TWISTS if twist.apply(before) == colours), None)
            state |= {"colours": colours, "twist": twist and twist_json(twist)}
            if before:
                self._twists += 1
            else:
                state |= {"stage": "twisting", "text": "Now twist it, one layer at a time, held as you will play."}
                self._began = seconds
        elapsed = (seconds - self._began) / (TWISTING_S if colours else FINDING_S)
        self._state = self._state | state | {"progress": min(elapsed, 1) if colours else 0}
        self.is_done = elapsed >= 1 or time.monotonic() - self._asked > _ABANDONED_S

    def miss(self, health: Health) -> None:
        self._state = self._state | {"advice": [health.text]}
        self.is_done = time.monotonic() - self._asked > _ABANDONED_S or health.state != "stalled"

    def release(self, why: str | None) -> None:
        passed = self._twists > 0 and not why and not self._state["advice"]
        self._state = self._state | {"stage": "done", "passed": passed, "text": why or self._verdict()}

    def _verdict(self) -> str:
        if self._twists:
            twists = "1 twist" if self._twists == 1 else f"{self._twists} twists"
            if self._state["advice"]:
                return f"The camera followed {twists}, but it will miss turns until you put this right:"
            return f"The camera followed {twists}. If the drawn cube matches yours, you are ready to play."
        if self._state["colours"]:
            return "The camera found your cube, but saw no twist. Pause between twists, and keep it in the picture."
        return "The camera could not make out the whole cube."

    def _advice(self) -> list[str]:
        span = self._views[-1][0] - self._views[0][0]
        if span < _JUDGED_S / 2:
            return []
        views = [view for _, view in self._views if view]
        advice = list(_faults_of(views)) if views else []
        if len(views) < len(self._views) / 2:
            advice.append("The cube is often out of sight. Aim the camera at your hands, or bring it closer.")
        if len(self._views) / span < _SLOW:
            advice.append(TOO_SLOW)
        return advice


def _faults_of(views: Sequence[_View]) -> Iterable[str]:
    size = median(view.size for view in views)
    if size < _FAR:
        yield "The cube is small in the picture. Move the camera closer."
    if size > _NEAR:
        yield "The cube nearly fills the picture. Move the camera further away."
    if median(view.brightness for view in views) < _DIM:
        yield "The cube is dark. Put a lamp behind the camera, and have no window behind the cube."
    # A solved white face is burnt out in good light too, so the least burnt view is what counts.
    if min(view.burnt for view in views) > _GLARE:
        yield "Glare is whitening the cube. Move the lamp to one side, or further away."
    if fmean(view.covered for view in views) > _FINGERS:
        yield "Fingers hide much of the cube. Hold it by its edges."
