"""Videos as phones and editors really save them."""

import shutil
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import parse_headers

import av
import cv2
import numpy as np
import pytest

from vision.drawing import jpeg
from vision.errors import VisionError
from vision.ffmpeg import Decoder
from vision.videos import Video, write_video

RATE, SECONDS = 6, 12
STICKERS = np.array([[225, 225, 225], [40, 30, 190], [70, 160, 20], [30, 205, 215], [20, 110, 220], [170, 70, 15]])
PICTURE = cv2.resize(STICKERS.reshape(2, 3, 3).astype(np.uint8), (90, 60), interpolation=cv2.INTER_NEAREST_EXACT)
SOUND = ["-f", "lavfi", "-i", "sine=r=8000:d=20"]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path, noise = tmp_path_factory.mktemp("films") / "film.mp4", np.random.default_rng(0)
    write_video(path, (PICTURE + noise.integers(20, size=(60, 90, 1), dtype=np.uint8) for _ in range(72)), RATE)
    return path


def ffmpeg(*args):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg makes these files")
    subprocess.run(["ffmpeg", "-v", "error", *map(str, args)], check=True)


def ticks(path, per_second=float("inf")):
    return [round(frame.seconds * RATE) for frame in Video(path).frames(per_second)]


def test_only_the_frames_wanted_are_given(film):
    assert (Video(film).rate, Video(film).seconds) == (RATE, SECONDS)
    assert ticks(film, 2) == list(range(0, RATE * SECONDS, 3))


SAVED_AS = {
    "a.mov": [],
    "vidéo 一 100%d.webm": ["-deadline", "realtime", "-cpu-used", 8, "-threads", 1],
    "a.avi": ["-c", "copy"],
    "latin-1-title.mkv": ["-c", "copy", "-metadata", "title=Caf\udce9"],
    "index-first.mp4": ["-c", "copy", "-movflags", "faststart"],
    "long-sound.mkv": [*SOUND, "-c:v", "copy", "-c:a", "pcm_u8"],
    "long-sound.mp4": [*SOUND, "-c:v", "copy", "-movflags", "faststart"],
    "late-start.mkv": ["-c", "copy", "-output_ts_offset", 10],
    "late-start.mp4": ["-c", "copy", "-output_ts_offset", 10, "-movflags", "faststart"],
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_whole_file_is_read_to_its_end_and_half_of_it_is_called_cut_off(tmp_path, film, name):
    path = tmp_path / name
    ffmpeg("-i", film, *SAVED_AS[name], path)
    assert ticks(path) == list(range(RATE * SECONDS))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(VisionError, match=f"{name} is cut off"):
        ticks(path)


def test_a_file_trimmed_without_encoding_again_starts_at_the_cut_and_is_whole(tmp_path, film):
    ffmpeg("-i", film, "-g", 999, "-sc_threshold", 10**9, "-c:v", "mpeg4", tmp_path / "one-key-frame.mp4")
    ffmpeg("-ss", 7, "-i", tmp_path / "one-key-frame.mp4", "-c", "copy", tmp_path / "trimmed.mp4")
    assert ticks(tmp_path / "trimmed.mp4") == list(range(RATE * (SECONDS - 7)))


def test_a_recording_that_does_not_give_its_length_is_whole(tmp_path, film):
    ffmpeg("-i", film, "-c", "copy", "-live", 1, tmp_path / "a.mkv")
    assert ticks(tmp_path / "a.mkv") == list(range(RATE * SECONDS))


def test_a_picture_that_changes_its_shape_is_read_as_it_comes(tmp_path):
    pictures = [PICTURE, cv2.rotate(PICTURE, cv2.ROTATE_90_CLOCKWISE), PICTURE[:30]]
    (tmp_path / "a.mjpeg").write_bytes(b"".join(jpeg(picture, 95) for picture in pictures))
    for frame, picture in zip(Video(tmp_path / "a.mjpeg").frames(), pictures, strict=True):
        assert frame.image.shape == picture.shape
        assert np.median(cv2.absdiff(frame.image, picture)) < 4


def test_a_frame_that_grows_beyond_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("vision.videos.MOST_PIXELS", 90 * 60)
    (tmp_path / "a.mjpeg").write_bytes(jpeg(PICTURE) * 200 + jpeg(np.vstack([PICTURE] * 2)))
    with pytest.raises(VisionError, match="larger than"):
        ticks(tmp_path / "a.mjpeg")


def test_a_network_camera_is_asked_for_rtsp_over_tcp():
    description = "v=0\r\nm=video 0 RTP/AVP 26\r\na=control:track\r\n"
    with socket.create_server(("127.0.0.1", 0)) as camera, ThreadPoolExecutor() as threads:
        camera.settimeout(30)
        threads.submit(Decoder, f"rtsp://127.0.0.1:{camera.getsockname()[1]}/live", stream_timeout=30)
        with camera.accept()[0] as line, line.makefile("rb") as requests:
            while not requests.readline().startswith(b"SETUP"):
                number, size = parse_headers(requests)["CSeq"], len(description)
                line.sendall(
                    f"RTSP/1.0 200 OK\r\nCSeq: {number}\r\nContent-Length: {size}\r\n\r\n{description}".encode()
                )
            assert parse_headers(requests)["Transport"].startswith("RTP/AVP/TCP")


def test_a_rotation_tag_is_obeyed(tmp_path, film):
    data = bytearray(film.read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 20] = struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0)  # a quarter turn clockwise
    (tmp_path / "a.mp4").write_bytes(data)
    upright, tagged = (next(Video(path).frames()).image for path in (film, tmp_path / "a.mp4"))
    assert np.array_equal(tagged, cv2.rotate(upright, cv2.ROTATE_90_CLOCKWISE))


@pytest.mark.parametrize("transfer", ["arib-std-b67", "smpte2084"], ids=["HLG", "PQ"])
def test_hdr_comes_out_in_the_colours_that_were_filmed(tmp_path, transfer):
    cv2.imwrite(str(tmp_path / "a.png"), PICTURE)
    to_hdr = f"zscale=tin=bt709:pin=bt709:t={transfer}:p=bt2020:m=bt2020nc:r=tv:npl=203,format=yuv420p10le"
    ffmpeg("-loop", 1, "-i", tmp_path / "a.png", "-frames", 2, "-vf", to_hdr, "-c:v", "libx264", tmp_path / "a.mov")
    seen = next(Video(tmp_path / "a.mov").frames()).image[15::30, 15::30].reshape(6, 3)
    assert np.abs(seen - STICKERS).mean() < 8


@pytest.mark.parametrize("name", ["record.txt", "photo.jpg"])
def test_what_is_no_video_is_named(tmp_path, name):
    (tmp_path / name).write_bytes(jpeg(PICTURE) if name == "photo.jpg" else b"game: cube\n" * 999)
    with pytest.raises(VisionError, match=f"{name} .*is not a video"):
        ticks(tmp_path / name)


def test_colours_that_cannot_be_converted_are_named(film, monkeypatch):
    def refuse(*shape):
        raise av.error.InvalidDataError(1, "no such colours")

    monkeypatch.setattr("vision.ffmpeg._to_bgr", refuse)  # which colours FFmpeg refuses depends on its version
    with pytest.raises(VisionError, match="stores its colours"):
        ticks(film)


def test_sound_alone_is_no_video(tmp_path):
    ffmpeg(*SOUND, tmp_path / "a.wav")
    with pytest.raises(VisionError, match="is not a video"):
        Video(tmp_path / "a.wav")


def test_a_film_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(VisionError, match="cannot be written"):
        write_video(tmp_path / "no such folder" / "a.mp4", [PICTURE], RATE)
