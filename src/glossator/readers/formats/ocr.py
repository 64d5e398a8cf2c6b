"""Read the image of a page, whichever way up it is, in Vietnamese or English."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers.formats import scans, tesseract
from glossator.readers.layout.boxes import Box

_ENGLISH = re.compile(r"\b(?:the|of|and|that|was|is|by|court)\b", re.IGNORECASE)
_VIETNAMESE = re.compile("[ăđơưạ-ỹ]", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]{2}")
_FEW_WORDS = 10
_SURE = 80  # Tesseract's confidence in a word
_LEGIBLE = 0.6  # the share of a page's words of which it is sure


class Reading(NamedTuple):
    boxes: list[Box]
    degrees: float = 0
    """By how much the image was turned, anticlockwise."""
    words: int = 0
    """Specks, rules and dots are none."""
    sure: int = 0

    @property
    def is_legible(self) -> bool:
        return self.sure > _LEGIBLE * self.words


class Pages:
    """Reads the pages of one document, and remembers their language and which way up they were."""

    def __init__(self, progress: Callable[[], None]) -> None:
        self._progress = progress
        self._language: str | None = None
        self._flipped = False

    def read(self, image: Image, scale: float, problem: Message) -> Reading:
        """`image` is greyscale, with `scale` pixels a point. `problem` says why the page needs OCR."""
        image = scans.evened(image)
        if (level := scans.turn_to_level(image)) is None:
            return Reading([])
        if not self._program:
            advice = tesseract.how_to_install()
            raise ReadError("{problem}, and Tesseract is needed to read it; {advice}", problem=problem, advice=advice)
        readings = []
        # A table may have misled the levelling, so the other two quarters come last.
        for turn in (180 * self._flipped, 180 * (not self._flipped), 90, 270):
            reading = self._read_turned(self._program, image, level + turn, scale, problem)
            readings.append(reading)
            if reading.is_legible or (len(readings) == 2 and max(each.words for each in readings) < _FEW_WORDS):
                self._flipped = turn == 180 and reading.is_legible
                break
        return max(readings, key=lambda reading: (reading.is_legible, reading.sure))

    @cached_property
    def _program(self) -> Path | None:
        return tesseract.find()

    @cached_property
    def _installed(self) -> list[str]:
        return tesseract.languages(self._program) if self._program else []

    def _read_turned(self, program: Path, image: Image, degrees: float, scale: float, problem: Message) -> Reading:
        def read_in(language: str) -> Reading:
            if language not in self._installed:
                raise ReadError(
                    "{problem}, and Tesseract's `{wanted}` data is needed to read it; {advice}",
                    problem=problem,
                    wanted=language,
                    advice=tesseract.how_to_install(),
                )
            self._progress()
            found = tesseract.recognise(program, upright, scale, language)
            sure = [word.confidence >= _SURE for word in found if _WORD.search(word.box.text)]
            return Reading([word.box for word in found], degrees, len(sure), sum(sure))

        upright = scans.turned(image, degrees)
        first = self._language or ("vie" if "vie" in self._installed else "eng")
        reading = read_in(first)
        text = " ".join(box.text for box in reading.boxes)
        english = len(_ENGLISH.findall(text)) > 0.05 * len(reading.boxes) + len(_VIETNAMESE.findall(text)) / 2
        wanted = "eng" if english else "vie"
        if wanted != first and reading.words >= _FEW_WORDS:
            reading = read_in(wanted)
        if reading.is_legible and reading.words >= _FEW_WORDS:
            self._language = wanted
        return reading
