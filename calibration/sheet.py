"""The sheet of printed markers, as a PDF at true size."""

from io import BytesIO
from pathlib import Path
from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

Paper = Literal["a4", "letter"]
USUAL_CUBE_MM = 57
_MARKER_SHARE = 10 / 57  # of the cube's width, which is 0.53 of a cell
_EACH = 54  # markers for each player: two full cubes
_MARGIN = 20 * mm
_RULER = 50  # millimetres
_TITLE = "Cube game markers"
_LARGEST_BYTES = 100_000  # a sheet takes 4,000

# In marker diameters.
_BAR_WIDTH, _BAR_LENGTH = 0.16, 0.75
_RING_INSIDE, _RING_OUTSIDE = 0.43, 0.75
_PITCH = 1.3


def marker_sheet(paper: Paper = "a4", cube_mm: float = USUAL_CUBE_MM) -> bytes:
    width, height = A4 if paper == "a4" else LETTER
    diameter = cube_mm * _MARKER_SHARE * mm
    output = BytesIO()
    page = Canvas(output, pagesize=(width, height), invariant=True)
    page.setTitle(_TITLE)
    page.setViewerPreference("PrintScaling", "None")
    _draw_heading(page, height - _MARGIN, diameter / mm, cube_mm)
    columns = int((width - 2 * _MARGIN) / (diameter * _PITCH))
    for index in range(2 * _EACH):
        row, column = divmod(index, columns)
        page.saveState()
        page.translate(_MARGIN + diameter * (column * _PITCH + 0.5), height - 62 * mm - diameter * row * _PITCH)
        page.scale(diameter, diameter)
        (_draw_cross if index < _EACH else _draw_ring)(page)
        page.restoreState()
    page.save()
    return output.getvalue()


def is_marker_sheet(path: Path) -> bool:
    return path.stat().st_size < _LARGEST_BYTES and f"/Title ({_TITLE})".encode() in path.read_bytes()


def _draw_heading(page: Canvas, top: float, marker_mm: float, cube_mm: float) -> None:
    page.setFont("Helvetica-Bold", 16)
    page.drawString(_MARGIN, top, f"Markers, {marker_mm:.0f} mm, for a {cube_mm:g} mm cube")
    page.setFont("Helvetica", 10)
    page.drawString(
        _MARGIN, top - 8 * mm, "Print at 100% on matt sticker paper and cut out. A game takes at most 27 each."
    )
    page.drawString(_MARGIN + (_RULER + 4) * mm, top - 19 * mm, f"This line must measure {_RULER} mm.")
    page.line(_MARGIN, top - 18 * mm, _MARGIN + _RULER * mm, top - 18 * mm)
    for tick in range(0, _RULER + 1, 10):
        page.line(_MARGIN + tick * mm, top - 18 * mm, _MARGIN + tick * mm, top - 16 * mm)


def _draw_cross(page: Canvas) -> None:
    page.circle(0, 0, 0.5, stroke=0, fill=1)
    page.setFillGray(1)
    for angle in (45, 90):
        page.rotate(angle)
        page.rect(-_BAR_LENGTH / 2, -_BAR_WIDTH / 2, _BAR_LENGTH, _BAR_WIDTH, stroke=0, fill=1)


def _draw_ring(page: Canvas) -> None:
    page.setLineWidth((_RING_OUTSIDE - _RING_INSIDE) / 2)
    page.circle(0, 0, (_RING_OUTSIDE + _RING_INSIDE) / 4)
    page.setStrokeGray(0.7)  # the line to cut along
    page.setLineWidth(0.01)
    page.circle(0, 0, 0.5)
