"""PDF files: the text layer where it can be trusted, and OCR where it cannot."""

import ctypes
import re
from collections.abc import Callable, Iterator
from contextlib import closing

import pypdfium2
from pypdfium2 import raw as pdfium

from glossator.errors import ReadError
from glossator.readers import furniture, layout, limits, ocr
from glossator.readers.draft import Draft
from glossator.readers.layout import Box, SetLine
from glossator.readers.legibility import is_garbled

# PDFium puts U+0002 or U+FFFE for a hyphen that ends a line.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_SHORT_NUMBER = re.compile(r"(?<!^)\d{1,3}(?=\W*$)|^\d{1,3}(?=\D)")
_FEW_WORDS = 60
_DPI = 300
_MOST_PIXELS = 20_000_000


def read(data: bytes, progress: Callable[[], None]) -> Draft:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        protected = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise ReadError("the PDF is " + ("password-protected" if protected else "truncated or damaged")) from error
    with closing(document):
        # PDFium would rebuild what it can of a cut-off file, and the missing pages would pass for blank ones.
        if b"%%EOF" not in data.rstrip(b"\0")[-65536:]:
            raise ReadError("the PDF is truncated or damaged")
        limits.check(len(document), limits.PAGES, "pages")
        tesseract = ocr.Tesseract()
        pages = []
        for index in range(len(document)):
            progress()
            with closing(document[index]) as page:
                pages.append(_read_page(page, index + 1, tesseract))
    return layout.compose(pages)


def _read_page(page: pypdfium2.PdfPage, number: int, tesseract: ocr.Tesseract) -> list[SetLine]:
    with closing(page.get_textpage()) as text_page:
        lines = furniture.without_stamps(layout.set_lines(_boxes(text_page), number))
    text = " ".join(line.text for line in lines)
    if is_garbled(text):
        problem = f"page {number} has a garbled text layer"
    elif len(text.split()) < _FEW_WORDS and _shows_unread_text(page):
        problem = f"page {number} is a scan"
    else:
        return lines
    width, height = page.get_size()
    scale = min(_DPI / 72, (_MOST_PIXELS / (width * height)) ** 0.5)
    image = page.render(scale=scale, grayscale=True, draw_annots=False).to_numpy()
    return furniture.without_stamps(layout.set_lines(tesseract.read(image, scale, problem), number)) or lines


def _boxes(text_page: pypdfium2.PdfTextPage) -> Iterator[Box]:
    handle, count = text_page.raw, text_page.count_chars()
    text = text_page.get_text_range()
    if len(text) != count:  # the bulk call skips some characters, and positions are asked for by index
        text = "".join(chr(min(pdfium.FPDFText_GetUnicode(handle, i), 0x10FFFF)) for i in range(count))
    rectangle, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    font = ctypes.create_string_buffer(128)
    turned = _turner(text_page)

    def measure(index: int) -> tuple[float, float, float, float]:
        pdfium.FPDFText_GetLooseCharBox(handle, index, rectangle)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        (x0, y0), (x1, y1) = turned(rectangle.left, rectangle.top), turned(rectangle.right, rectangle.bottom)
        return min(x0, x1), max(x0, x1), round(turned(x.value, y.value)[1], 1), round(abs(y1 - y0), 1)

    def box(start: int, end: int) -> Box:
        left, _, baseline, size = measure(start)
        pdfium.FPDFText_GetFontInfo(handle, start, font, len(font), None)
        word = text[start:end].replace("\x02", "-").replace("\ufffe", "-").replace("\x01", "")
        return Box(word, left, measure(end - 1)[1], baseline, size, b"Bold" in font.value)

    for word in _WORD.finditer(text):
        cuts = {word.start(), word.end()}
        # A footnote's number is written against its word, which may itself be a number: "1961¹".
        if _SHORT_NUMBER.search(word[0]) and len(word[0]) < 80:
            baselines = [measure(i)[2] for i in range(*word.span())]
            cuts |= {word.start() + i for i in range(1, len(baselines)) if abs(baselines[i] - baselines[i - 1]) > 1}
        ordered = sorted(cuts)
        yield from map(box, ordered, ordered[1:])


def _turner(text_page: pypdfium2.PdfTextPage) -> Callable[[float, float], tuple[float, float]]:
    """Maps page coordinates to ones in which the text runs rightwards and lines follow downwards."""
    count = text_page.count_chars()
    angles = [pdfium.FPDFText_GetCharAngle(text_page.raw, count * i // 9) for i in range(9)] if count else [0]
    quarters = [round(angle / 1.5708) % 4 for angle in angles]
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[max(quarters, key=quarters.count)]
    return lambda x, y: (x * cos - y * sin, -x * sin - y * cos)


def _shows_unread_text(page: pypdfium2.PdfPage) -> bool:
    """Whether the page shows ink that its text layer does not account for. Blank pages and watermarks do not."""
    width, height = page.get_size()
    covered = shapes = 0.0
    for item in page.get_objects(
        filter=[pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM, pdfium.FPDF_PAGEOBJ_PATH]
    ):
        if item.type == pdfium.FPDF_PAGEOBJ_PATH:
            shapes += pdfium.FPDFPath_CountSegments(item.raw)  # letters may be drawn as outlines
        elif item.level == 0:
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
    if covered < 0.25 * width * height and shapes < 5000:
        return False
    for item in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_TEXT]):
        pdfium.FPDFPageObj_SetIsActive(item.raw, False)
    pixels = page.render(scale=1200 / max(width, height), grayscale=True, draw_annots=False).to_numpy()
    for item in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_TEXT]):
        pdfium.FPDFPageObj_SetIsActive(item.raw, True)
    return bool((pixels < 150).mean() > 0.0005)
