"""Speed in yardsticks, as ratios within one run.

    python -m tests.benchmarks.speed frames [PHOTO...]   reading a 640x480 frame from cold
    python -m tests.benchmarks.speed film VIDEO          `companion referee` against decoding plus the yardstick
    python -m tests.benchmarks.speed memory VIDEO        peak memory, and the same after ten times as long

A yardstick is grey, a 5x5 Gaussian blur, Canny(30, 60) and findContours on the same frame, on one thread.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import chain, islice
from pathlib import Path

import cv2

from tests.support.stills import photo, played_cube
from vision.photos import open_photo
from vision.reader import FaceReader
from vision.videos import Video, write_video

ROUNDS = 7


def yardstick(image):
    edges = cv2.Canny(cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (5, 5), 0), 30, 60)
    cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)


def cpu_seconds(job, *args):
    started = time.process_time()
    job(*args)
    return time.process_time() - started


def as_vga(image):
    """On its side if need be, scaled to fit, and filled out to 640x480 with its own reflection."""
    image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE) if image.shape[0] > image.shape[1] else image
    scale = min(640 / image.shape[1], 480 / image.shape[0])
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(image, 0, 480 - image.shape[0], 0, 640 - image.shape[1], cv2.BORDER_REPLICATE)


def frames(files):
    rendered = (photo(*played_cube(seed), seed=seed)[0] for seed in range(30))
    reader, costs = FaceReader(), []
    for image in (as_vga(open_photo(file)) for file in files) if files else rendered:
        rounds = [(cpu_seconds(reader.read, image), cpu_seconds(yardstick, image)) for _ in range(ROUNDS)]
        costs.append([statistics.median(times) for times in zip(*rounds, strict=True)])
    reading, yardsticks = (sum(times) for times in zip(*costs, strict=True))
    print(
        f"{len(costs)} frames: {reading / yardsticks:.2f} yardsticks in all ({1000 * reading / len(costs):.1f} ms each)"
    )
    print(f"the median frame: {statistics.median(a / b for a, b in costs):.2f} yardsticks")


def refereed(video):
    """CPU seconds and peak megabytes of the whole command."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "companion", "referee", video, "--json"]
        process = subprocess.Popen(command, env={**os.environ, "COMPANION_DATA": data}, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def film(video):
    def baseline():
        capture = cv2.VideoCapture(str(video))
        while (image := capture.read()[1]) is not None:
            yardstick(image)

    (seconds, megabytes), allowed = refereed(video), cpu_seconds(baseline)
    print(f"{seconds:.1f} s of CPU against {allowed:.1f} s: a ratio of {seconds / allowed:.2f}, in {megabytes:.0f} MB")


def memory(video):
    """The long film dwells on its first third ten times over, so that the game is still on and much is going wrong."""
    source = Video(video)
    length = round(source.seconds * source.rate)
    with tempfile.TemporaryDirectory() as scratch:
        for times in (1, 10):
            thirds = chain.from_iterable(islice(Video(video).frames(), length // 3) for _ in range(3 * times))
            write_video(Path(scratch) / "long.mp4", (frame.image for frame in thirds), source.rate)
            print(f"{times} times as long: {refereed(Path(scratch) / 'long.mp4')[1]:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["frames", "film", "memory"])
    parser.add_argument("files", nargs="*", type=Path)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.job == "frames":
        frames(args.files)
    else:
        {"film": film, "memory": memory}[args.job](*args.files)


if __name__ == "__main__":
    main()
