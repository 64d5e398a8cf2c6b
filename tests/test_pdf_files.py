import shutil

import numpy as np
import pypdfium2
import pytest
from builders import pdf, pdf_lines, pdf_text, read

from glossator import Document, ReadError
from glossator.readers.layout.legibility import is_garbled

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
STAMP = pdf_lines(
    "Signature Not Verified", "Digitally signed by", "Registry Office", "Date: 2024.03.18", "17:52:51 IST", top=700
)
SCAN = "q 595 0 0 842 0 0 cm /Scan Do Q\n"
PROSE = (
    "The appeal against the order of the High Court is dismissed,",
    "and the parties are to bear the costs of this case by halves.",
)


def judgment_pdf():
    def page(number, content):
        return pdf_text(72, 40, "Civil Appeal No. 12 of 2020") + content + pdf_text(290, 800, str(number))

    first = pdf_lines(
        "1. The appellant kept the goods in a warehouse under an agree-",
        "ment which the respondent now disowns. That agreement is non-",
        "negotiable, as was held in Mill Owners v. State of Rajasthan",
    )
    first += (
        pdf_text(468, 124, "1", size=7) + pdf_text(72, 740, "1 (1999) 2 SCC 10", size=8) + STAMP.replace("F 11", "F 5")
    )
    second = pdf_lines("and in many a non-negotiable case since then.", "2. The appeal fails.")
    return pdf(page(1, first), page(2, second), page(3, pdf_lines("3. No costs.")))


def scanned(*lines):
    return pypdfium2.PdfDocument(pdf(pdf_lines(*lines)))[0].render(scale=3, grayscale=True).to_numpy().copy()


def test_lines_words_and_pages_are_rejoined_without_furniture():
    assert read(judgment_pdf()).text == (
        "1. The appellant kept the goods in a warehouse under an agreement which the respondent now disowns. "
        "That agreement is non-negotiable, as was held in Mill Owners v. State of Rajasthan "
        "and in many a non-negotiable case since then.\n2. The appeal fails.\n3. No costs.\n[1] (1999) 2 SCC 10"
    )


def test_pages_and_footnotes_are_kept_as_data():
    document = Document.of(read(judgment_pdf()), "in")
    pages = [document.page_at(document.text.index(words)) for words in ("Mill", "in many", "No costs", "(1999)")]
    assert pages == [1, 2, 3, 1]
    assert document.text[: document.footnotes[0].anchor].endswith("Rajasthan")


def test_letters_from_a_fallback_font_return_to_their_words():
    pieces = [(0, "Ngh"), (4, " s"), (7, " 12"), (3, "í"), (6, "ô")]
    assert read(pdf("".join(pdf_text(72 + 6.6 * column, 100, text) for column, text in pieces))).text == "Nghí sô 12"


def test_a_sideways_page_is_read():
    content = "".join(f"BT /F 11 Tf 0 1 -1 0 {100 + 14 * i} 72 Tm ({line}) Tj ET\n" for i, line in enumerate(PROSE))
    assert read(pdf(content)).text == " ".join(PROSE)


@needs_tesseract
@pytest.mark.parametrize(
    "text_layer",
    ["", STAMP, "BT 3 Tr ET " + pdf_lines(*["Wkh dsshdo djdlqvw wkh rughu ri wkh Kljk Frxuw lv glvplvvhg"] * 6)],
)
def test_a_scan_is_read_whatever_its_text_layer_holds(text_layer):
    source = read(pdf(text_layer + SCAN, image=scanned(*PROSE)))
    assert "The appeal against the order of the High Court is dismissed" in source.text


def test_without_tesseract_a_scan_fails_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ReadError, match=r"page 2 is a scan.*apt install tesseract-ocr tesseract-ocr-vie"):
        read(pdf(pdf_lines(*PROSE), SCAN + STAMP, image=scanned(*PROSE)))


def test_blank_pages_and_watermarks_need_no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")
    pale = np.full((100, 100), 225, dtype=np.uint8)
    assert read(pdf("", SCAN, SCAN + pdf_lines(*PROSE), image=pale)).text == " ".join(PROSE)


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        ("Căn cứ Luật Tổ chức Chính phủ ngày 19 tháng 6 năm 2015; ", False),
        ("C¨n cø LuËt Tæ chøc ChÝnh phñ ngµy 19 th¸ng 6 n¨m 2015; ", False),
        ("The learned counsel for the appellant submitted otherwise. ", False),
        ("1.200.000 | 35% | 2,5 | 17 ", False),
        ("Can cu Lu~t T6 chuc Chinh phu ngay 19 thang 6 nam 2015; ", True),
        ("\ue021\ue022\ue023 \ue024\ue025 ", True),
        ("7KH OHDUQHG FRXQVHO IRU WKH DSSHOODQW VXEPLWWHG ", True),
    ],
)
def test_garbled_text_is_told_from_text(text, garbled):
    assert is_garbled(text * 12) == garbled
