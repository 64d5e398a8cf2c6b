"""Photos and scans of pages: PNG, JPEG, GIF, and TIFF with all its pages."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps, ImageSequence, TiffImagePlugin

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import Draft
from glossator.readers.formats import ocr
from glossator.readers.layout import stamps, typesetting
from glossator.readers.layout.boxes import in_rows

_FORMATS = ("PNG", "JPEG", "TIFF", "GIF")
_PAGE_PIXELS = 2480 * 3508  # A4 at 300 dots an inch, the size of type that Tesseract reads best
_MOST_ENLARGED = 2.5
_LONGEST_SIDE = 30_000  # Tesseract's coordinates have 16 bits
_SCALE = 300 / 72
_SUBFILE_TYPE, _THUMBNAIL_OR_MASK = 254, 0b101
_LEAST_WORDS = 5
_STRAY_WORDS = 30  # as many as a seal and a signature may seem to have


def read(data: bytes, progress: Callable[[], None]) -> Draft:
    with _decoding():
        file = Image.open(io.BytesIO(data), formats=_FORMATS)
        frames = list(_frames(file))
    reader, pages, legible = ocr.Pages(progress), [], 0
    for number, frame in enumerate(frames, start=1):
        progress()
        with _decoding():
            file.seek(frame)
            image = _as_page(file)
        reading = reader.read(image, _SCALE, Message("it is a picture"))
        if reading.is_legible:
            legible += reading.sure
        elif reading.words > _STRAY_WORDS:
            # The other pages must not pass for the whole, nor misread numbers for citations.
            raise ReadError("page {number} of the picture is not legible; take a sharper one", number=number)
        pages.append(stamps.without_stamps(typesetting.set_lines(in_rows(reading.boxes), number)))
    if legible < _LEAST_WORDS:
        raise ReadError("a picture with no legible text")
    return typesetting.compose(pages)


@contextmanager
def _decoding() -> Iterator[None]:
    """Pillow only warns of a TIFF that ends before its last page."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.filterwarnings("error", "Corrupt EXIF data|Truncated File Read", module="PIL.Tiff")
            yield
    except Image.DecompressionBombError:
        limits.check(limits.PIXELS + 1, limits.PIXELS, Message("pixels"))
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, KeyError, UserWarning) as error:
        raise ReadError("the picture is truncated or damaged") from error


def _frames(file: Image.Image) -> Iterator[int]:
    """Those that are pages, from the headers alone. A phone's JPEG has more frames too, such as a map of depth."""
    is_tiff = isinstance(file, TiffImagePlugin.TiffImageFile)
    for number, frame in enumerate(ImageSequence.Iterator(file) if is_tiff else [file]):
        limits.check(number + 1, limits.PAGES, Message("pages"))
        limits.check(frame.width * frame.height, limits.PIXELS, Message("pixels"))
        if not (is_tiff and frame.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK):
            yield number


def _as_page(frame: Image.Image) -> Image.Image:
    """Grey on white, of about a page's size, and as a viewer shows it."""
    across, down = map(float, frame.info.get("dpi") or frame.info.get("resolution") or (1, 1))
    # A fax's dots are twice as tall as they are wide.
    stretch = across / down if down > 0 and 0.25 <= across / down <= 4 else 1
    frame.draft("L", (frame.width // 2, frame.height // 2) if frame.width * frame.height > 4 * _PAGE_PIXELS else None)
    image = _grey(frame)
    width, height = image.width, image.height * stretch
    scale = min((_PAGE_PIXELS / (width * height)) ** 0.5, _MOST_ENLARGED, _LONGEST_SIDE / max(width, height))
    image = image.resize((max(1, round(width * scale)), max(1, round(height * scale))), Image.Resampling.BICUBIC)
    image.info = frame.info
    return ImageOps.exif_transpose(image)


def _grey(frame: Image.Image) -> Image.Image:
    if frame.mode.startswith(("I", "F")):  # 16 bits, which `convert` would clip
        levels = np.asarray(frame, np.float32)
        return Image.fromarray((levels * (255 / max(levels.max(), 1))).astype(np.uint8))
    if not frame.has_transparency_data:
        return frame.getchannel("L") if frame.mode == "LAB" else frame.convert("L")
    ink, opacity = frame.convert("RGBA").convert("LA").split()
    return Image.composite(ink, Image.new("L", frame.size, 255), opacity)
