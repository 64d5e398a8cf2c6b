"""A PDF page, turned so that some of its text runs rightwards."""

import math

import pypdfium2
from pypdfium2 import raw as pdfium


class Frame:
    """Measures from the middle of the page, about which a scan is also turned.

    Args:
        degrees: The direction of the text, anticlockwise.
    """

    def __init__(self, page: pypdfium2.PdfPage, degrees: float) -> None:
        left, bottom, right, top = map(float, page.get_bbox())
        self.degrees, self._x, self._y = degrees, (left + right) // 2, (bottom + top) // 2
        self._cos, self._sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def along(self, x: float, y: float) -> float:
        return (x - self._x) * self._cos + (y - self._y) * self._sin

    def down(self, x: float, y: float) -> float:
        return (x - self._x) * self._sin - (y - self._y) * self._cos

    def across(self, box: pdfium.FS_RECTF) -> tuple[float, float]:
        """The left and the right of a rectangle."""
        middle = self.along((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        half = (abs((box.right - box.left) * self._cos) + abs((box.top - box.bottom) * self._sin)) / 2
        return middle - half, middle + half

    def upright(self, box: pdfium.FS_RECTF) -> tuple[float, float]:
        """Its top and its bottom. A slight turn is taken to have moved it, and not to have made it taller."""
        middle = self.down((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        half = abs(box.top - box.bottom if abs(self._cos) > abs(self._sin) else box.right - box.left) / 2
        return middle - half, middle + half
