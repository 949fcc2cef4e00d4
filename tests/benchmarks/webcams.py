"""Videos as poor cameras would have had them: `python -m tests.benchmarks.webcams CAMERA FOLDER COPY`.

The copy has the folder's other files too, so it is scored as the folder is. `laptop` is pale and grainy, has half the
frames, and hunts for its exposure and its white. `phone` is garish, hunts for its focus, and stalls as on weak Wi-Fi.
`lamps` has daylight on one side, and on the other a warm lamp whose flicker rolls down the picture.
`mirror`, `warm`, `cool` (mirrored too) and `small` change the picture only a little, to find results that rest on luck.
"""

import argparse
import math
import shutil
from pathlib import Path

import cv2
import numpy as np

from vision.videos import Frame, Video, write_video

LUMA = np.array([0.114, 0.587, 0.299])
WARMER = np.array([-1.15, 0, 0.85])  # natural logs of BGR


def swing(seconds, period):
    return math.sin(2 * math.pi * seconds / period)


def graded(image, saturation, gains=1.0, haze=0.0):
    mix = (saturation * np.eye(3) + (1 - saturation) * LUMA) * gains
    return cv2.transform(image, np.column_stack([mix * (1 - haze), np.full(3, 255 * haze)]))


def laptop(frames):
    rng, grain = np.random.default_rng(1), None
    for image, seconds in (frame for count, frame in enumerate(frames) if count % 2 == 0):
        height, width = image.shape[:2]
        if grain is None or grain.shape[:2] != (2 * height, width):
            grain = cv2.resize(rng.normal(0, 7, (height, width // 2, 3)), (width, 2 * height)).astype(np.int16)
        gains = np.exp(0.25 * swing(seconds, 4.3) + 0.1 * swing(seconds, 11) * WARMER - 0.15)
        top = rng.integers(height)
        yield Frame(cv2.add(graded(image, 0.7, gains, 0.1), grain[top : top + height], dtype=cv2.CV_8U), seconds)


def phone(frames):
    rng, stall = np.random.default_rng(1), (2.0, 2.5)
    for image, seconds in frames:
        if seconds >= stall[1]:
            start = seconds + rng.exponential(5)
            stall = start, start + rng.uniform(0.2, 1)
        if seconds < stall[0]:
            unfocused = max(swing(seconds, 9) - 0.85, 0) / 0.15 * image.shape[0] / 240  # pixels
            sharpened = cv2.addWeighted(image, 1.7, cv2.blur(image, (3, 3)), -0.7, 0)
            seen = graded(cv2.GaussianBlur(image, (0, 0), unfocused) if unfocused > 0.3 else sharpened, 1.35, 1.15)
            yield Frame(cv2.imdecode(cv2.imencode(".jpg", seen, [cv2.IMWRITE_JPEG_QUALITY, 40])[1], 1), seconds)


def lamps(frames):
    down, across = np.meshgrid(np.linspace(0, 1, 24), np.linspace(0, 1, 8), indexing="ij")
    for image, seconds in frames:
        flicker = 0.25 * np.sin(2 * np.pi * (3 * down + 1.3 * seconds)) * across
        light = np.exp(flicker[..., None] + 0.5 * (across[..., None] - 0.5) * WARMER - 0.1)
        light = cv2.resize((128 * light).astype(np.uint8), image.shape[1::-1])
        yield Frame(cv2.multiply(image, light, scale=1 / 128), seconds)


def each_frame(change):
    return lambda frames: (Frame(change(image), seconds) for image, seconds in frames)


CAMERAS = {
    "laptop": laptop,
    "phone": phone,
    "lamps": lamps,
    "mirror": each_frame(lambda image: cv2.flip(image, 1)),
    "warm": each_frame(lambda image: graded(image, 1.0, np.exp(0.12 * WARMER - 0.1))),
    "cool": each_frame(lambda image: cv2.flip(graded(image, 0.9, np.exp(0.08 - 0.1 * WARMER)), 1)),
    "small": each_frame(lambda image: cv2.resize(image, None, fx=0.8, fy=0.8, interpolation=cv2.INTER_AREA)),
}


def on_one_canvas(frames, sizes):
    """A phone that is turned changes the size of its frames, which a copy cannot."""
    height, width = np.max(list(sizes), axis=0)
    for image, seconds in frames:
        yield Frame(np.pad(image, [(0, height - image.shape[0]), (0, width - image.shape[1]), (0, 0)]), seconds)


def steadily(frames, rate):
    """With None for each frame that is missing."""
    count = 0
    for image, seconds in frames:
        missing = max(round(seconds * rate) - count, 0)
        yield from [None] * missing + [image]
        count += missing + 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("camera", choices=CAMERAS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("copy", type=Path)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.copy.mkdir(parents=True)
    for path in args.folder.iterdir():
        if path.suffix == ".mp4":
            video = Video(path)
            frames = on_one_canvas(video.frames(), {frame.image.shape[:2] for frame in Video(path).frames(1)})
            write_video(args.copy / path.name, steadily(CAMERAS[args.camera](frames), video.rate), video.rate)
        elif path.is_file():
            shutil.copyfile(path, args.copy / path.name)


if __name__ == "__main__":
    main()
