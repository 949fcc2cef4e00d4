import cv2
import numpy as np

from vision import quads
from vision.pyramid import Pyramid


def test_halving_only_a_part_of_the_frame_gives_the_same_patches_as_halving_it_all():
    rng = np.random.default_rng(0)
    for _ in range(20):
        frame = cv2.blur(rng.integers(0, 255, (*rng.integers(20, 700, 2), 3), np.uint8), (3, 3))
        whole = Pyramid(frame)
        whole.scaled(0.1)
        centre, width = rng.uniform(-100, 700, 2), rng.uniform(20, 400)
        quad = ((quads.UNIT_SQUARE + rng.normal(0, 0.05, (4, 2))) * width + centre).astype(np.float32)
        window = np.array([[width / 27, 0.3, centre[0]], [-0.2, width / 27, centre[1]]])
        for method, *asked in (("cut", quad, 56, 0.25), ("window", centre, 28 / width, 96), ("sample", window, 64)):
            assert cv2.absdiff(getattr(Pyramid(frame), method)(*asked), getattr(whole, method)(*asked)).max() <= 1
