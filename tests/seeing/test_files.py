"""Photos and videos as people really bring them."""

import json
import re
import struct
import zlib
from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from companion.film import Script, film, plan
from tests.support.stills import photo, played_cube
from vision.errors import VisionError
from vision.photos import most_pixels, open_photo, open_scaled
from vision.reader import FaceReader
from vision.videos import write_video

CUBE = played_cube(3)
PICTURE = photo(*CUBE)[0]
RGB = Image.fromarray(PICTURE[..., ::-1])
TURN = Image.Transpose
STORED_AS = {  # what a camera does to an upright picture, by EXIF orientation
    2: TURN.FLIP_LEFT_RIGHT,
    3: TURN.ROTATE_180,
    4: TURN.FLIP_TOP_BOTTOM,
    5: TURN.TRANSPOSE,
    6: TURN.ROTATE_90,
    7: TURN.TRANSVERSE,
    8: TURN.ROTATE_270,
}


def assert_same_picture(image):
    assert image.shape == PICTURE.shape
    assert cv2.absdiff(image, PICTURE).mean() < 4


@pytest.mark.parametrize("suffix", ["jpg", "heic"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_every_exif_orientation_comes_out_upright(tmp_path, orientation, suffix):
    exif = Image.Exif()
    exif[0x0112] = orientation
    options = {"enc_params": {"preset": "ultrafast"}} if suffix == "heic" else {}
    RGB.transpose(STORED_AS[orientation]).save(tmp_path / f"a.{suffix}", exif=exif.tobytes(), quality=80, **options)
    assert_same_picture(open_photo(tmp_path / f"a.{suffix}"))


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.jpg", "CMYK"), ("a.png", "RGBA"), ("a.webp", "RGB"), ("a.avif", "RGB"), ("мой куб 魔方.tiff", "RGB")],
)
def test_formats_and_names(tmp_path, name, mode):
    RGB.convert(mode).save(tmp_path / name, quality=90)
    assert_same_picture(open_photo(tmp_path / name))


def test_sixteen_bits(tmp_path):
    cv2.imwrite(str(tmp_path / "colour.png"), PICTURE.astype(np.uint16) * 257)
    cv2.imwrite(str(tmp_path / "grey.png"), np.full((4, 4), 100 * 257, np.uint16))
    assert_same_picture(open_photo(tmp_path / "colour.png"))
    assert open_photo(tmp_path / "grey.png")[0, 0].tolist() == [100, 100, 100]


def test_48_megapixels_read_like_a_small_picture(tmp_path):
    cv2.imwrite(str(tmp_path / "a.jpg"), cv2.resize(PICTURE, (8000, 6000)))
    (large,), (small,) = (FaceReader().read(image) for image in (open_photo(tmp_path / "a.jpg"), PICTURE))
    assert (large.colour_text(), large.mark_text()) == (small.colour_text(), small.mark_text())


@pytest.mark.parametrize(("name", "mode"), [("a.jpg", "RGB"), ("a.png", "P"), ("a.tiff", "RGBA")])
def test_a_huge_photo_is_kept_small_and_upright_and_knows_its_scale(tmp_path, name, mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = RGB.resize((1200, 150))
    upright.convert(mode, dither=0, palette=1).resize((9600, 1200), 0).transpose(STORED_AS[6]).save(
        tmp_path / name, exif=exif.tobytes()
    )
    image, scale = open_scaled(tmp_path / name)
    assert (image.shape, scale) == ((300, 2400, 3), 4)
    assert cv2.absdiff(image[::2, ::2, ::-1], np.asarray(upright)).mean() < 4


def test_a_huge_jpeg_is_never_decoded_whole(tmp_path, monkeypatch):
    Image.new("RGB", (9600, 800)).save(tmp_path / "a.jpg")
    decoded, load_end = [], JpegImageFile.load_end
    monkeypatch.setattr(JpegImageFile, "load_end", lambda photo: decoded.append(photo.im.size) or load_end(photo))
    open_photo(tmp_path / "a.jpg")
    assert decoded == [(2400, 200)]


@pytest.mark.parametrize(
    ("form", "options", "megapixels"),
    [("JPEG", {}, 120), ("JPEG", {"progressive": True}, 76), ("HEIF", {}, 63), ("AVIF", {}, 32), ("WEBP", {}, 29)],
)
def test_each_format_is_held_to_what_its_decoder_can_afford(tmp_path, form, options, megapixels):
    Image.new("RGB", (64, 64)).save(tmp_path / "a", form, **options)
    with Image.open(tmp_path / "a") as small:
        assert most_pixels(small, 1000) == megapixels * 10**6


def test_running_out_of_memory_names_the_photo(tmp_path, monkeypatch):
    RGB.save(tmp_path / "a.jpg")
    monkeypatch.setattr(JpegImageFile, "load_prepare", Mock(side_effect=MemoryError))
    with pytest.raises(VisionError, match=r"a\.jpg is too large for the memory"):
        open_photo(tmp_path / "a.jpg")


def png_claiming(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    chunks = [struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in (header, b"IDAT")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


JPEG = cv2.imencode(".jpg", PICTURE)[1].tobytes()
BAD_PHOTOS = {
    "is empty": b"",
    "is damaged or cut off": JPEG[: len(JPEG) // 2],
    "is not a photo": b"game: cube\n",
    "has more than the 104 megapixels allowed for its format": png_claiming(10_500),
    "has more than the 120 megapixels allowed": png_claiming(60_000),
    "does not exist": None,
}


@pytest.mark.parametrize("cause", BAD_PHOTOS)
def test_a_bad_photo_is_named_and_does_not_stop_the_rest(cli, tmp_path, cause):
    bad, good = tmp_path / "bad.jpg", tmp_path / "good.jpg"
    if BAD_PHOTOS[cause] is not None:
        bad.write_bytes(BAD_PHOTOS[cause])
    good.write_bytes(JPEG)
    result = cli("scan", bad, good, "--json")
    assert result.exit_code == 1
    assert re.fullmatch(f"Error: {re.escape(str(bad))} {cause}[^\n]*\n", result.stderr)
    assert [len(json.loads(line)["faces"]) for line in result.stdout.splitlines()] == [0, 1]


def test_scan_prints_for_people_and_draws(cli, tmp_path):
    (tmp_path / "a.jpg").write_bytes(JPEG)
    result = cli("scan", tmp_path / "a.jpg", "--draw", tmp_path / "out")
    assert re.fullmatch(r".*a\.jpg: 1 face\n(  ([WRGYOB][.XO] ?){3}\n){3}", result.output)
    assert cv2.absdiff(open_photo(tmp_path / "out" / "a.jpg.read.jpg"), PICTURE).max() > 200


def test_scan_rebuilds_a_cube_from_six_photos_or_says_what_to_show(cli, tmp_path):
    files = [tmp_path / f"{face}.jpg" for face in range(6)]
    for face, file in enumerate(files):
        cv2.imwrite(str(file), photo(*CUBE, face=face, roll=face, gains=(0.7 + face / 15, 0.9, 1.05 - face / 20))[0])
    assert json.loads(cli("scan", "--cube", *files, "--json").output) == {"colours": CUBE[0], "marks": CUBE[1]}
    result = cli("scan", "--cube", *files[:4], "--json")
    assert (result.exit_code, json.loads(result.output)["show"]) == (1, "O")


@pytest.fixture(scope="module")
def turned_over(tmp_path_factory):
    script = Script(15, most_turns=0, scrambled=True, size=(400, 300), rate=6)
    path = tmp_path_factory.mktemp("films") / "cube.mp4"
    write_video(path, film(script), script.rate)
    return path, plan(script).opening


def test_scan_rebuilds_a_cube_from_a_video(cli, turned_over):
    assert json.loads(cli("scan", "--cube", turned_over[0], "--json").output)["colours"] == turned_over[1]


@pytest.mark.parametrize(("paper", "page"), [("a4", b"595.2756 841.8898"), ("letter", b"612 792")])
def test_the_marker_sheet_has_its_papers_size(cli, tmp_path, paper, page):
    assert cli("markers", tmp_path / "m.pdf", "--paper", paper).exit_code == 0
    assert page in (tmp_path / "m.pdf").read_bytes()
