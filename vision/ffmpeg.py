"""All use of FFmpeg, through PyAV. OpenCV's own copy is missing from its wheels for some systems.

Import this only where a video is opened: it is slow to load, and macOS warns of a program with two FFmpegs.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np
from av.filter import Graph
from av.video.reformatter import VideoReformatter

from vision.arrays import Image
from vision.hdr import HLG, PQ, tone_mapped

_TEXT_CODECS = ("ansi", "bintext")  # FFmpeg will "play" a text file
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
# Before 19, PyAV refuses a file whose title is not UTF-8 unless it is told otherwise.
_ANY_TITLE: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.partition(".")[0]) < 19 else {}
_QUICK_TO_DECODE = 1280 * 720  # pixels; threads add a third to the work, and save these frames little time
_RTSP_OPTIONS = {"rtsp_flags": "prefer_tcp"}  # a firewall drops the pictures that RTSP would send over UDP


class Decoder:
    """The picture track of a file or a stream. Times are in seconds since that track began."""

    def __init__(self, source: str, *, stream_timeout: float | None = None) -> None:
        """Raises OSError if the source cannot be opened, or has no picture."""
        options = _RTSP_OPTIONS if source.startswith("rtsp") else {}  # PyAV warns of an option that is not used
        try:
            self._container = av.open(source, "r", container_options=options, timeout=stream_timeout, **_ANY_TITLE)
        except av.FFmpegError as error:
            raise OSError("not a video") from error
        track = self._container.streams.best("video")
        if not isinstance(track, av.VideoStream) or not track.codec_context or track.name in _TEXT_CODECS:
            self.close()
            raise OSError("no picture")
        codec = track.codec_context
        if stream_timeout is None and codec.width * codec.height > _QUICK_TO_DECODE:
            codec.thread_type = "AUTO"  # which holds back a frame for each core, so it is not for a live picture
        self._track = track
        self._converter = lru_cache(1)(_to_bgr)  # a phone that is turned changes the size in mid-stream
        self.pixels: int = codec.width * codec.height
        self.rate = float(track.average_rate or track.guessed_rate or 0)
        tick = float(track.time_base or 0)
        self._start = (track.start_time or 0) * tick
        # FFmpeg shortens an AVI's duration to fit what is left of the file, but not its count of frames.
        ticks = track.frames if self._container.format.name == "avi" else track.duration
        # Matroska gives no length for a track, only the moment at which the last one ends, which may be the sound.
        self._is_timed_alone = bool(ticks)
        whole = (self._container.duration or 0) / av.time_base - self._start
        self.promised = ticks * tick if ticks else max(whole, 0.0)  # by the header; 0 if it does not say
        self.reached = 0.0  # how much of that has been read

    def frames(self) -> Iterator[av.VideoFrame]:
        """Passes over damaged frames, and stops where no more can be read."""
        with suppress(av.FFmpegError):
            for packet in self._container.demux():
                with suppress(av.InvalidDataError):
                    if is_picture := packet.stream is self._track:
                        yield from self._track.decode(packet)
                    begins = packet.dts if packet.pts is None else packet.pts
                    if begins is not None and (is_picture or not self._is_timed_alone):
                        ends = float((begins + (packet.duration or 0)) * packet.time_base)
                        self.reached = max(self.reached, ends - self._start)

    def seconds(self, frame: av.VideoFrame) -> float:
        """0 for a frame with no time of its own."""
        return 0.0 if frame.time is None else max(frame.time - self._start, 0.0)

    def image(self, frame: av.VideoFrame) -> Image:
        """Upright, and in ordinary colours. A step of its own, so that a skipped frame costs less. Raises OSError."""
        try:
            converter = self._converter(frame.width, frame.height, frame.format.name)
            converter.vpush(frame)
            image: Image = np.ascontiguousarray(converter.vpull().to_ndarray())
        except av.FFmpegError as error:
            raise OSError("unknown colours") from error
        if (transfer := self._track.codec_context.color_trc) in (PQ, HLG):
            image = tone_mapped(image, transfer)
        turn = _TURNS.get(frame.rotation % 360)
        return image if turn is None else cv2.rotate(image, turn)

    def close(self) -> None:
        self._container.close()


def encode(path: Path, images: Iterable[Image | None], rate: float, size: tuple[int, int]) -> None:
    """Writes MPEG-4, with an odd `size` (width, height) cut down to an even one. Raises OSError."""
    width, height = (side // 2 * 2 for side in size)
    converter = VideoReformatter()
    try:
        with av.open(str(path.resolve()), "w") as container:
            track = container.add_stream("mpeg4", Fraction(rate).limit_denominator(1001), {"qmin": "3", "g": "12"})
            codec = track.codec_context
            codec.width, codec.height = width, height
            codec.bit_rate = codec.bit_rate_tolerance = round(1.5 * rate * width * height)
            codec.thread_count = 1  # so that a film is the same on every computer
            for number, image in enumerate(images):
                if image is not None:
                    frame = av.VideoFrame.from_ndarray(image[:height, :width], format="bgr24")
                    frame.pts = number
                    container.mux(track.encode(converter.reformat(frame, format="yuv420p", interpolation="BICUBIC")))
            container.mux(track.encode(None))
    except (av.FFmpegError, ValueError) as error:
        raise OSError("not written") from error


def _to_bgr(width: int, height: int, pixel_format: str) -> Graph:
    """A filter reuses its buffers, where `frame.reformat` takes fresh memory for each frame and a third more time."""
    graph = Graph()
    source = graph.add_buffer(width=width, height=height, format=av.VideoFormat(pixel_format), time_base=Fraction(1))
    scale = graph.add("scale", f"{width}:{height}:flags=bicubic:threads=1")
    graph.link_nodes(source, scale, graph.add("format", "bgr24"), graph.add("buffersink")).configure()
    return graph
