"""Names for the arrays that pass between the stages."""

from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]
"""Rows, columns and channels of 8 bits, in OpenCV's BGR order."""

Array = NDArray[Any]

Quad = NDArray[Any]
"""Four (x, y) corners, clockwise on the screen. (0, 0) is the outer corner of the first pixel."""
