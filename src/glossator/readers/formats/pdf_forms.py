"""What was typed onto a PDF page, which its text layer lacks: the fields of a form, and free text.

The values are read, and not their appearances, which a file may lack or have in a font without Vietnamese letters.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import ExitStack

import pypdfium2
from pypdfium2 import raw as pdfium

from glossator.readers.formats.frame import Frame
from glossator.readers.layout.blanks import Entry

_PASSWORD = 1 << 13  # of a text field's flags


class Form:
    def __init__(self, document: pypdfium2.PdfDocument) -> None:
        # Also where the document lists no form: programs that join PDFs keep the fields, and drop the list.
        self._settings = pdfium.FPDF_FORMFILLINFO(version=2)
        self._handle = pdfium.FPDFDOC_InitFormFillEnvironment(document, self._settings)

    def close(self) -> None:
        pdfium.FPDFDOC_ExitFormFillEnvironment(self._handle)

    def entries(self, page: pypdfium2.PdfPage, frame: Frame) -> Iterator[Entry]:
        if not (count := pdfium.FPDFPage_GetAnnotCount(page)):
            return
        with ExitStack() as stack:
            pdfium.FORM_OnAfterLoadPage(page, self._handle)
            stack.callback(pdfium.FORM_OnBeforeClosePage, page, self._handle)
            for index in range(count):
                annotation, box = pdfium.FPDFPage_GetAnnot(page, index), pdfium.FS_RECTF()
                stack.callback(pdfium.FPDFPage_CloseAnnot, annotation)
                if (text := self._shown(annotation)).strip() and pdfium.FPDFAnnot_GetRect(annotation, box):
                    yield Entry(text, *frame.across(box), *frame.upright(box))

    def _shown(self, annotation: pdfium.FPDF_ANNOTATION) -> str:
        kind = pdfium.FPDFAnnot_GetSubtype(annotation)
        if _is_unseen(pdfium.FPDFAnnot_GetFlags(annotation)):
            return ""
        if kind == pdfium.FPDF_ANNOT_FREETEXT:
            # A callout is a reader's comment, and comments are not read in any format.
            is_comment = _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"IT") == "FreeTextCallout"
            return "" if is_comment else _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")
        return self._value(annotation) if kind == pdfium.FPDF_ANNOT_WIDGET else ""

    def _value(self, widget: pdfium.FPDF_ANNOTATION) -> str:
        field = self._handle, widget
        match pdfium.FPDFAnnot_GetFormFieldType(*field):
            case pdfium.FPDF_FORMFIELD_TEXTFIELD if not pdfium.FPDFAnnot_GetFormFieldFlags(*field) & _PASSWORD:
                return _string(pdfium.FPDFAnnot_GetFormFieldValue, *field)
            case pdfium.FPDF_FORMFIELD_COMBOBOX | pdfium.FPDF_FORMFIELD_LISTBOX:
                # A choice's value may be a code for the label that is shown, or the user's own words.
                options = range(pdfium.FPDFAnnot_GetOptionCount(*field))
                chosen = (i for i in options if pdfium.FPDFAnnot_IsOptionSelected(*field, i))
                labels = "; ".join(_string(pdfium.FPDFAnnot_GetOptionLabel, *field, i) for i in chosen)
                return labels or _string(pdfium.FPDFAnnot_GetFormFieldValue, *field)
            case pdfium.FPDF_FORMFIELD_CHECKBOX | pdfium.FPDF_FORMFIELD_RADIOBUTTON:
                return "☒" if pdfium.FPDFAnnot_IsChecked(*field) else "☐"
        return ""


def _is_unseen(flags: int) -> bool:
    """Neither on the screen nor in print."""
    never_shown = flags & pdfium.FPDF_ANNOT_FLAG_NOVIEW and not flags & pdfium.FPDF_ANNOT_FLAG_PRINT
    return bool(flags & pdfium.FPDF_ANNOT_FLAG_HIDDEN or never_shown)


def _string(get: Callable[..., int], *arguments: object) -> str:
    """PDFium first says how many bytes a string takes, with the null that ends it."""
    size = get(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    get(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")
