"""Read the image of a page with Tesseract, in Vietnamese or English."""

import os
import re
import shutil
import subprocess
from itertools import groupby
from typing import TYPE_CHECKING

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.layout.typesetting import Box

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_INSTALL = Message(
    "install it with: sudo apt install tesseract-ocr tesseract-ocr-vie (macOS: brew install tesseract-lang)"
)
_ENGLISH = re.compile(r"\b(?:the|of|and|that|was|is|by|court)\b", re.IGNORECASE)
_VIETNAMESE = re.compile("[ăđơưạ-ỹ]", re.IGNORECASE)
_LINE_LEVEL, _WORD_LEVEL = "4", "5"


class Tesseract:
    """Reads the pages of one document, and remembers their language."""

    def __init__(self) -> None:
        self._language: str | None = None

    def read(self, image: "NDArray[np.uint8]", scale: float, problem: Message) -> list[Box]:
        """The words of a greyscale image with `scale` pixels a point. `problem` says why the page needs OCR."""
        if not shutil.which("tesseract"):
            raise ReadError("{problem}, and Tesseract is needed to read it; {advice}", problem=problem, advice=_INSTALL)
        installed = _run(["--list-langs"]).split()
        self._language = self._language or ("vie" if "vie" in installed else "eng")
        boxes = _recognise(image, scale, self._language)
        text = " ".join(box.text for box in boxes)
        english = len(_ENGLISH.findall(text)) > 0.05 * len(boxes) + len(_VIETNAMESE.findall(text)) / 2
        wanted = "eng" if english else "vie"
        if wanted == self._language or len(boxes) < 10:
            return boxes
        if wanted not in installed:
            raise ReadError(
                "{problem}, and Tesseract's `{wanted}` data is needed to read it; {advice}",
                problem=problem,
                wanted=wanted,
                advice=_INSTALL,
            )
        self._language = wanted
        return _recognise(image, scale, wanted)


def _recognise(image: "NDArray[np.uint8]", scale: float, language: str) -> list[Box]:
    height, width = image.shape[:2]
    picture = b"P5 %d %d 255\n" % (width, height) + image.tobytes()
    table = _run(["-", "-", "-l", language, "--dpi", str(round(72 * scale)), "-c", "tessedit_create_tsv=1"], picture)
    rows = [row for line in table.splitlines()[1:] if (row := line.split("\t"))[0] in (_LINE_LEVEL, _WORD_LEVEL)]
    boxes = []
    for _, (line, *words) in groupby(rows, key=lambda row: row[1:5]):
        baseline = (int(line[7]) + int(line[9])) / scale
        for word in words:
            left, right = int(word[6]) / scale, (int(word[6]) + int(word[8])) / scale
            if text := word[11].strip().replace("ĐÐ", "Đ"):  # the Vietnamese model doubles Đ with an eth
                # The height of ink says little about the size of type, so every line counts as body text.
                boxes.append(Box(text, left, right, baseline, size=13))
    return boxes


def _run(arguments: list[str], picture: bytes = b"") -> str:
    try:
        return subprocess.run(
            ["tesseract", *arguments],
            input=picture,
            capture_output=True,
            check=True,
            timeout=limits.READER_SECONDS * 0.45,  # a page may be read twice
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # its threads slow it down on few cores
        ).stdout.decode(errors="replace")
    except subprocess.SubprocessError as error:
        raise ReadError("Tesseract failed ({cause})", cause=error) from error
