"""The trained networks, run through cv2.dnn."""

from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Array


class Network:
    """One of the files in `vision/weights`. Not for use from two threads at once."""

    def __init__(self, name: str, *outputs: str) -> None:
        cv2.setNumThreads(1)  # the pictures are too small for more threads to repay their waiting
        self._model = np.frombuffer((files("vision") / "weights" / f"{name}.onnx").read_bytes(), np.uint8)
        self._outputs = outputs
        self._by_shape: dict[tuple[int, ...], cv2.dnn.Net] = {}  # OpenCV plans a net afresh when its input is resized

    def __call__(self, batch: Array) -> list[Array]:
        """The outputs for a batch of one."""
        if batch.shape not in self._by_shape:
            self._by_shape[batch.shape] = cv2.dnn.readNetFromONNX(self._model)
        net = self._by_shape[batch.shape]
        # OpenCV 4 would take the last of three axes for a picture's channels.
        net.setInput(cv2.Mat(np.ascontiguousarray(batch), wrap_channels=False))  # type: ignore[no-untyped-call]
        return [output[0] for output in net.forward(self._outputs)]
