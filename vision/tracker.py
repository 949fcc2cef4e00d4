"""Reading a video: one rigid cube is found, and followed from frame to frame."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle

import cv2

from vision import outlines
from vision.arrays import Image, Quad
from vision.course import Course
from vision.finder import FAR, LIKELY, NEAR, SURE, USUAL
from vision.places import Place, Spares
from vision.poser import Posed, Poser
from vision.pyramid import Pyramid
from vision.reader import FaceReader
from vision.readings import FaceReading
from vision.rereading import Rereader, shown_faces
from vision.rivals import Rivals, is_nearer

READS_PER_SECOND = 15  # frames; with fewer, a quick twist falls between two
_SMALLEST_FRAME = 360  # pixels along the long side; a smaller frame is enlarged to this
_HELD = 0.5  # the probability that will do for a cube that is followed
_WELL_POSED, _ILL_POSED = 0.025, 0.06  # face widths of error: no clutter is posed so well, and a cube seldom so badly
_WELL_LEANT, _LEAN_EVERY = 0.045, 0.45  # face widths of error behind, beyond which it tries the other lean; seconds
_GIVEN_UP = 0.6  # seconds for which what is followed has not been plainly a cube
_DOUBTFUL = 0.5  # what is left of its sureness meanwhile
_SAME_FACE = 0.1  # face widths between the poser's and the aligner's centres
_SAME_CUBE = 1.3  # face widths between two centres
_BLINK = 0.3  # seconds for which a cube that is not found is still looked for as it was
_STILL_WINDOW, _STILL = 16, 12  # pixels across the cube's surroundings, and grey levels by which none may differ
_NEARLY_STILL, _FRESH = 26, 0.15  # grey levels that will do for so many seconds after it was posed
_STEADY = 0.1  # seconds for which hands move a cube one way; after that it gets only as far as a random walk would
_MIDDLING = 320  # a finder size between USUAL and FAR
_SMALLEST_FOUND = 22  # pixels of the finder's input that a face should have
_SEARCH_SECONDS_A_PIXEL = 1 / 1200  # of the finder's size, between two searches for a cube that is not in view


class FaceTracker:
    """Gives the faces of the cube in play."""

    def __init__(self) -> None:
        self._reader, self._poser = FaceReader(), Poser()
        self._finder, self._rereader = self._reader.finder, Rereader(self._reader)
        self._start(())

    def _start(self, shape: tuple[int, ...]) -> None:
        """Places mean nothing in a picture of another shape, as when a phone is turned."""
        self._shape = shape
        self._course: Course | None = None  # as the cube was last seen
        self._window: Image | None = None  # its surroundings, when it was last posed
        self._spares, self._rivals = Spares(), Rivals()
        self._other_sizes = cycle([USUAL, _MIDDLING, USUAL, NEAR, USUAL, FAR])
        self._searches = self._search_size = 0
        self._searched_at = self._posed_at = self._leant_at = self._plain_at = self._now = -math.inf

    def read(self, image: Image, seconds: float) -> list[FaceReading]:
        if image.shape != self._shape or seconds < self._now:
            self._start(image.shape)
        zoom = max(_SMALLEST_FRAME / max(image.shape[:2]), 1)
        frame = Pyramid(
            image if zoom == 1 else cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
        )
        self._wait_until(seconds)
        course = self._course and self._follow(frame, self._course)
        pause = self._rivals.until_search(seconds) if course else self._search_size * _SEARCH_SECONDS_A_PIXEL
        if seconds >= self._searched_at + pause:
            course = self._search(frame, course)
        self._course = course or self._course
        if course is None or self._rivals.is_contested(seconds):
            self._window = None
            self._rereader.forget()
            return []
        self._rivals.followed(course.posed.place, is_plain=self._plain_at == seconds)
        faces = self._rereader.faces(frame, course)
        return faces if zoom == 1 else [replace(face, quad=face.quad / zoom) for face in faces]

    def _wait_until(self, seconds: float) -> None:
        """A cube that has gone from the picture has likely been moved. A camera that stalls says nothing of the kind.

        So after a long wait for a frame, the cube is looked for as if it had been seen more lately.
        """
        wait, self._now = seconds - self._now, seconds
        if self._course and wait > _STEADY:
            excused = wait - math.sqrt(wait * _STEADY)
            self._course = replace(self._course, seconds=self._course.seconds + excused)
            self._plain_at += excused

    def _follow(self, frame: Pyramid, course: Course) -> Course | None:
        """The cube, if it is near where it was."""
        place, now, posed = course.posed.place, self._now, None
        if self._is_still(frame, course):
            self._plain_at = now
            return Course(course.posed, now, course.rotation, slip=0.0)
        if now - course.seconds < _BLINK and (posed := self._poser.settle(frame, course.expected(now))):
            if (posed.depth_error > _WELL_LEANT or not posed.is_rigid) and now - self._leant_at > _LEAN_EVERY:
                posed, self._leant_at = self._poser.either_way(frame, posed), now
            self._plain_at = now if self._is_plain(frame, posed, self._plain_at < course.seconds) else self._plain_at
            posed = posed if posed.sureness > _HELD and now - self._plain_at < _GIVEN_UP else None
        if not posed or (self._plain_at < now and posed.error > _ILL_POSED):
            self._spares.watch(frame, now)
            proposals = self._spares.without(self._finder.propose_near(frame, place.centre, place.width))
            if found := self._posed(frame, proposals[:2], LIKELY):
                posed, self._plain_at = found, now
                if now - course.seconds >= _BLINK:
                    self._rivals.found(found.place, now)
        self._posed_at = now
        self._window = _window(frame, posed.place) if posed and self._plain_at == now else None
        if posed and self._plain_at < now:
            posed = replace(posed, sureness=posed.sureness * _DOUBTFUL)
        return course.onward(posed, now) if posed else None

    def _is_still(self, frame: Pyramid, course: Course) -> bool:
        if self._window is None:
            return False
        is_fresh = self._now - self._posed_at < _FRESH
        change = cv2.norm(_window(frame, course.posed.place), self._window, cv2.NORM_INF)
        return change <= (_NEARLY_STILL if is_fresh else _STILL)

    def _is_plain(self, frame: Pyramid, posed: Posed, was_doubtful: bool) -> bool:
        """The poser can make a cube of bright clutter, so where there is doubt the aligner must see a face too."""
        if not posed.is_sure or (posed.error < _WELL_POSED and not was_doubtful):
            return posed.is_sure
        faces = ((quad, self._finder.align(frame, quad)) for quad in list(shown_faces(posed).values())[:2])
        return any(face is not None and Place.of([quad]).holds(face, _SAME_FACE) for quad, face in faces)

    def _posed(self, frame: Pyramid, proposals: Iterable[Quad], least: float) -> Posed | None:
        """The cube behind the widest of the proposals that is a face with that probability.

        Where it must be sure of the face, it must be well posed too.
        """
        for proposal in sorted(proposals, key=lambda quad: -Place.of([quad]).width):
            quad = self._finder.align(frame, proposal, least)
            posed = None if quad is None else self._poser.settle(frame, outlines.behind(quad))
            if posed and posed.is_sure and (least < SURE or posed.error < _WELL_POSED):
                return posed
        return None

    def _search(self, frame: Pyramid, followed: Course | None) -> Course | None:
        """Looks all over the frame, for a cube or for one with a better claim than that which is followed."""
        self._search_size, self._searched_at, here = self._next_size(frame), self._now, followed and followed.posed
        self._spares.watch(frame, self._now)
        proposals = self._spares.without(self._finder.propose(frame, self._search_size))
        elsewhere = (quad for quad in proposals if not (here and here.place.holds(quad, _SAME_CUBE)))
        if not (found := self._posed(frame, elsewhere, SURE)):
            return followed
        if here and self._rivals.is_spare(found.place, self._now):
            self._spares.add(frame, shown_faces(here).values(), self._now)
        elif here and not is_nearer(found.place, here.place):
            return followed
        self._rivals.found(found.place, self._now)
        self._window, self._plain_at = None, self._now
        return Course.of(found, self._now)

    def _next_size(self, frame: Pyramid) -> int:
        """Mostly the smallest that would show the cube as it last was."""
        self._searches += 1
        if self._course is None or self._searches % 5 == 0:
            return next(self._other_sizes)
        needed = _SMALLEST_FOUND * max(frame.width, frame.height) / self._course.posed.place.width
        return next((size for size in (NEAR, USUAL, _MIDDLING) if size >= needed), FAR)


def _window(frame: Pyramid, place: Place) -> Image:
    return frame.thumbnail(place.centre, 0.9 * place.width, _STILL_WINDOW)
