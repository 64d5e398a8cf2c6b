"""Small documents for the tests, in each format."""

import io
import zipfile
import zlib
from pathlib import Path
from xml.sax.saxutils import escape

from glossator import Failure
from glossator.readers import dispatch, formats
from glossator.readers.draft import Unread

EXAMPLES = Path(__file__).parents[1] / "examples"
FIXTURES = Path(__file__).parent / "fixtures"
SHARED = Path(__file__).parents[2] / "shared"
DECREE = (EXAMPLES / "laws/decree-2024.txt").read_text(encoding="utf-8")
JUDGMENT = (EXAMPLES / "judgment.txt").read_text(encoding="utf-8")
TYPE_WORDS = {"NĐ": "NGHỊ ĐỊNH", "TT": "THÔNG TƯ", "QĐ": "QUYẾT ĐỊNH", "NQ": "NGHỊ QUYẾT", "QH": "LUẬT"}


def read(data, name="file"):
    """One document, read in this process."""
    result = dispatch.read(Unread(name, data, formats.detect(name, data)))
    if isinstance(result, Failure):
        raise result.error
    return result


def instrument(number, issued, *articles, title="Quy định về thử nghiệm", starts=None, issuer="CHÍNH PHỦ", kind=None):
    """A Vietnamese instrument. Dates are d/m/y; each article is its text without "Điều N."."""
    kind = kind or TYPE_WORDS[number.rpartition("/")[2][:2]]
    day, month, year = issued.split("/")
    start = f"Hiệu lực thi hành\n{kind.capitalize()} này có hiệu lực {starts or 'kể từ ngày ký'}."
    body = "\n".join(f"Điều {i}. {text}" for i, text in enumerate([*articles, start], start=1))
    return (
        f"{issuer}\nCỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM\nSố: {number}\nHà Nội, ngày {day} tháng {month} năm {year}\n"
        f"{kind}\n{title}\nCăn cứ Hiến pháp nước Cộng hòa xã hội chủ nghĩa Việt Nam;\n{body}\n"
    )


def judgment(*paragraphs):
    heading = JUDGMENT[: JUDGMENT.index("4. Learned")]
    numbered = "\n".join(f"{i}. {text}" for i, text in enumerate(paragraphs, start=4))
    return f"{heading}{numbered}\n"


def zipped(**parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def word_paragraph(text, properties=""):
    runs = text if text.startswith("<") else f"<w:r><w:t>{escape(text)}</w:t></w:r>"
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def docx(body, **parts):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped(**{f"word/{name}.xml": f"<w:{name} {namespace}>{xml}</w:{name}>" for name, xml in parts.items()})


def odt(body, styles=""):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style", "table")
    )
    content = (
        f"<office:document-content {names}>{styles}<office:body><office:text>{body}</office:text></office:body>"
        f"</office:document-content>"
    )
    return zipped(**{"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def rtf(text):
    escaped = "".join(r"\par " if c == "\n" else c if c.isascii() else rf"\u{ord(c)}?" for c in text)
    return (r"{\rtf1\ansi " + escaped + "}").encode()


def pdf_text(x, y, text, size=11):
    """Courier, so that a line's width is its length. `y` is measured down from the top."""
    literal = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F {size} Tf {x} {842 - y} Td ({literal}) Tj ET\n"


def pdf_lines(*lines, top=100):
    return "".join(pdf_text(72, top + 14 * i, line) for i, line in enumerate(lines))


def pdf(*pages, image=None, trailer="", page_keys="", catalog="", more=()):
    """Each page is a content stream. One that holds "/Scan Do" shows the greyscale `image`.

    `more` has further objects, which follow those of the pages: after one page, they are numbered from 7.
    """
    height, width = image.shape[:2] if image is not None else (1, 1)
    pixels = zlib.compress(image.tobytes() if image is not None else b"\xff")

    def stream(data, keys=""):
        return f"<< {keys} /Length {len(data)} >>\nstream\n".encode() + data + b"\nendstream"

    kids = " ".join(f"{5 + 2 * i} 0 R" for i in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>".encode(),
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
        stream(
            pixels,
            f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter"
            f" /FlateDecode",
        ),
    ]
    for i, content in enumerate(pages):
        resources = "/Resources << /Font << /F 3 0 R >> /XObject << /Scan 4 0 R >> >>" + page_keys
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] {resources} /Contents {6 + 2 * i} 0 R >>".encode()
        )
        objects.append(stream(content.encode("cp1252")))
    objects += [body.encode() for body in more]
    data, offsets = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, start=1):
        offsets.append(len(data))
        data += f"{number} 0 obj\n".encode() + body + b"\nendobj\n"
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    size = len(objects) + 1
    return (
        bytes(data)
        + f"xref\n0 {size}\n0000000000 65535 f \n{table}".encode()
        + f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n".encode()
    )
