"""Estimates `companion/referee/fits.json` from rendered films: `python -m tests.benchmarks.fits COUNT`.

Twists are counted. The fits of a look are those under which the true face is likeliest beside its near rivals: the
same face with one colour, one marker or one row changed.
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import cv2
import msgspec
import numpy as np

from companion.film import plan, shots
from companion.referee.appearance import costs
from companion.referee.fits import FILE, FITS, TwistFits
from tests.benchmarks import truth
from tests.benchmarks.referee_accuracy import careless_script
from vision.tracker import FaceTracker
from vision.videos import Video, write_video

FIRST_SEED = 100
SMALLER = 3  # times: the cube is then about 25 pixels wide
ROWS = np.concatenate([np.arange(9).reshape(3, 3), np.arange(9).reshape(3, 3).T])
STEPS = (1.6, 1.6, 1.3, 1.3, 1.3, 1.12, 1.12, 1.05)


def rivals(codes, rng):
    """By look, rival and cell; and each rival's weight. A marker is as often missing from a rival as added."""
    each, cells = np.arange(len(codes))[:, None], np.arange(9)
    changed = np.repeat(codes[:, None], 4 * 9 + len(ROWS), 1).astype(int)
    changed[:, cells, cells] = (codes + 3 * rng.integers(1, 6, codes.shape)) % 18
    changed[:, 9 + cells, cells] = codes + 9 * (codes // 3 == 1) - 9 * (codes // 3 == 4)
    for by in (1, 2):
        changed[:, 9 * (1 + by) + cells, cells] = codes // 3 * 3 + (codes + by) % 3
    for k, row in enumerate(ROWS):
        changed[each, 36 + k, row] = 3 * rng.integers(6, size=(len(codes), 3))
    is_marked = codes % 3 > 0
    by_mark = np.where(is_marked, 1, is_marked.mean() / 2)
    return changed, np.hstack([np.ones(codes.shape), np.ones(codes.shape), by_mark, by_mark, np.ones((len(codes), 6))])


class Looks:
    """Those that were judged in one way."""

    def __init__(self, labelled, naming):
        sightings, either = zip(*labelled, strict=True)
        self.naming = naming
        self.names, self.marks = (np.array([getattr(each, name) for each in sightings]) for name in ("names", "marks"))
        self.clarity, self.squareness, self.sureness, self.seconds = (
            np.array([getattr(each.look, name) for each in sightings])
            for name in ("clarity", "squareness", "sureness", "seconds")
        )
        self.plain = costs.plain_share(self.names, self.clarity)
        each, either = np.arange(len(sightings)), np.array(either)
        fitting = np.log(np.take_along_axis(self.names[:, None], either[..., None] // 3, 3) + 0.01).sum((2, 3))
        codes = either[each, fitting.argmax(1)]
        changed, self.weights = rivals(codes, np.random.default_rng(0))
        self.places = np.concatenate([codes[:, None], changed], 1) + 18 * (np.arange(9) + 9 * each[:, None, None])

    def loss(self):
        cells = costs.cells(self.names, self.marks, self.squareness, self.naming)
        faces = costs.of_face(cells.take(self.places).sum(2), costs.junk(self.names)[:, None], self.naming)
        weight = costs.readings(self.seconds) * costs.quality(self.squareness, self.sureness, self.plain)
        return float((self.weights * np.logaddexp(0, (faces[:, :1] - faces[:, 1:]) * weight[:, None])).sum())


def fit_looks(labelled):
    """One number at a time."""
    namings = costs.BY_NAMER, costs.BY_PALETTE
    stacks = [Looks([each for each in labelled if each[0].naming is naming], naming) for naming in namings]
    least = sum(stack.loss() for stack in stacks)
    for step, name in product(STEPS, FITS.looks.__struct_fields__):
        was = getattr(FITS.looks, name)
        for tried in (was * step, was / step):
            setattr(FITS.looks, name, round(tried, 3))
            if (loss := sum(stack.loss() for stack in stacks)) < least - 1:
                least = loss
                break
            setattr(FITS.looks, name, was)


def fit_twists(count):
    told = count.total() - count["missed"] - count["missed_and_slipped"]
    FITS.twists = TwistFits(*(round((count[name] + 1) / told, 3) for name in TwistFits.__struct_fields__))
    FITS.slipped_unseen = round((count["missed_and_slipped"] + 1) / (count["missed"] + 2), 2)


def estimate(films):
    """Changes `FITS`, from each film's script, readings and shots."""
    labelled, count = [], Counter()
    for script, frames, drawn in films:
        seen = list(truth.views(frames))
        labelled += truth.looks(script, seen, drawn)
        count += truth.twists(script, plan(script), frames, seen, drawn)
    fit_looks(labelled)
    fit_twists(count)


def poor(image):
    small = cv2.resize(image, None, fx=1 / SMALLER, fy=1 / SMALLER, interpolation=cv2.INTER_AREA)
    return cv2.imdecode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 50])[1], cv2.IMREAD_COLOR)


def read(path, is_poor):
    """With quads in the pixels of the film itself."""
    tracker, zoom = FaceTracker(), SMALLER if is_poor else 1
    frames = ((tracker.read(poor(image) if is_poor else image, at), at) for image, at in Video(path).frames())
    return [([replace(face, quad=face.quad * zoom) for face in faces], at) for faces, at in frames]


def filmed(script, path):
    """Writes the film, and gives its shots without their pictures."""
    drawn = []
    write_video(path, (drawn.append(shot._replace(image=None)) or shot.image for shot in shots(script)), script.rate)
    return drawn


def films(count, path):
    """The first half are read a second time, as a poor camera would show them."""
    for number in range(count):
        script = replace(careless_script(FIRST_SEED + number), most_turns=12)
        drawn = filmed(script, path)
        for is_poor in (False, True)[: 1 + (2 * number < count)]:
            yield script, read(path, is_poor), drawn


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    with tempfile.TemporaryDirectory() as scratch:
        estimate(films(parser.parse_args().count, Path(scratch) / "film.mp4"))
    Path(str(FILE)).write_bytes(msgspec.json.format(msgspec.json.encode(FITS)) + b"\n")


if __name__ == "__main__":
    main()
