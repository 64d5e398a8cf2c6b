"""PDF files: the text layer where it can be trusted, and OCR where it cannot, with what was typed over either."""

from collections.abc import Callable
from contextlib import closing

import pypdfium2
from pypdfium2 import raw as pdfium

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import Draft
from glossator.readers.formats import ocr, text_layer
from glossator.readers.formats.foreign import damaged, password_protected
from glossator.readers.formats.frame import Frame
from glossator.readers.formats.pdf_forms import Form
from glossator.readers.layout import blanks, stamps, typesetting
from glossator.readers.layout.boxes import Box, in_rows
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
        if _is_xfa_only(document):
            raise ReadError("an XFA form, which only Adobe's programs show; print it to a PDF there, and give that")
        scans, pages = ocr.Pages(progress), []
        with closing(Form(document)) as form:
            for index in range(len(document)):
                progress()
                with closing(document[index]) as page:
                    pages.append(_read_page(page, index + 1, form, scans))
    return typesetting.compose(pages)


def _is_xfa_only(document: pypdfium2.PdfDocument) -> bool:
    """Such a file has one page, which asks for another viewer. Not all of them say that they need to be rendered."""
    kind = document.get_formtype()
    if kind != pdfium.FORMTYPE_XFA_FOREGROUND or len(document) != 1:
        return bool(kind == pdfium.FORMTYPE_XFA_FULL)
    with closing(document[0]) as page, closing(page.get_textpage()) as text_page:
        return not pdfium.FPDFPage_GetAnnotCount(page) and "Adobe" in text_page.get_text_range()


def _read_page(page: pypdfium2.PdfPage, number: int, form: Form, scans: ocr.Pages) -> list[SetLine]:
    parts = text_layer.words_by_direction(page) or [(Frame(page, page.get_rotation()), [])]
    lines = _lines(parts, number, typed={})
    text = " ".join(line.text for line in lines)
    problem = None
    if is_garbled(text):
        problem = Message("page {number} has a garbled text layer", number=number)
    elif len(text.split()) < _FEW_WORDS and _shows_unread_text(page):
        problem = Message("page {number} is a scan", number=number)
    if problem:
        width, height = page.get_size()
        scale = min(_DPI / 72, (_MOST_PIXELS / (width * height)) ** 0.5)
        reading = scans.read(page.render(scale=scale, grayscale=True, draw_annots=False).to_pil(), scale, problem)
        if reading.boxes:
            parts = [(Frame(page, page.get_rotation() - reading.degrees), reading.boxes)]
    main, _ = max(parts, key=lambda part: len(part[1]))
    entries = list(form.entries(page, main))
    return _lines(parts, number, {main: entries}) if problem or entries else lines


def _lines(parts: list[tuple[Frame, list[Box]]], number: int, typed: dict[Frame, list[blanks.Entry]]) -> list[SetLine]:
    filled = (blanks.fill(in_rows(words), typed.get(frame, ())) for frame, words in parts)
    return stamps.without_stamps([line for rows in filled for line in typesetting.set_lines(rows, number)])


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
