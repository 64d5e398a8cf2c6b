"""PDF files: the text layer where it can be trusted, and OCR where it cannot."""

from collections.abc import Callable
from contextlib import closing

import pypdfium2
from pypdfium2 import raw as pdfium

from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import Draft
from glossator.readers.formats import ocr
from glossator.readers.formats.foreign import damaged, password_protected
from glossator.readers.formats.text_layer import TextLayer
from glossator.readers.layout import stamps, typesetting
from glossator.readers.layout.legibility import is_garbled
from glossator.readers.layout.typesetting import SetLine

_FEW_WORDS = 60
_DPI = 300
_MOST_PIXELS = 20_000_000


def read(data: bytes, progress: Callable[[], None]) -> Draft:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        protected = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise (password_protected() if protected else damaged()) from error
    with closing(document):
        # PDFium would rebuild what it can of a cut-off file, and the missing pages would pass for blank ones.
        if b"%%EOF" not in data.rstrip(b"\0")[-65536:]:
            raise damaged()
        limits.check(len(document), limits.PAGES, Message("pages"))
        tesseract = ocr.Tesseract()
        pages = []
        for index in range(len(document)):
            progress()
            with closing(document[index]) as page:
                pages.append(_read_page(page, index + 1, tesseract))
    return typesetting.compose(pages)


def _read_page(page: pypdfium2.PdfPage, number: int, tesseract: ocr.Tesseract) -> list[SetLine]:
    with closing(page.get_textpage()) as text_page:
        lines = stamps.without_stamps(typesetting.set_lines(TextLayer(text_page).words(), number))
    text = " ".join(line.text for line in lines)
    if is_garbled(text):
        problem = Message("page {number} has a garbled text layer", number=number)
    elif len(text.split()) < _FEW_WORDS and _shows_unread_text(page):
        problem = Message("page {number} is a scan", number=number)
    else:
        return lines
    width, height = page.get_size()
    scale = min(_DPI / 72, (_MOST_PIXELS / (width * height)) ** 0.5)
    image = page.render(scale=scale, grayscale=True, draw_annots=False).to_numpy()
    return stamps.without_stamps(typesetting.set_lines(tesseract.read(image, scale, problem), number)) or lines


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
