import io
import os
import struct
import sys
from functools import cache

import numpy as np
import pypdfium2
import pytest
from builders import pdf, pdf_lines, read
from PIL import Image, ImageOps

from glossator import ReadError
from glossator.readers import limits
from glossator.readers.formats import tesseract

needs_tesseract = pytest.mark.skipif(not tesseract.find(), reason="Tesseract is not installed")
LINES = (
    "The appeal against the order of the High Court is dismissed,",
    "and the parties are to bear the costs of this case by halves.",
)
TEXT = " ".join(LINES)


@cache
def page(*lines):
    whole = pypdfium2.PdfDocument(pdf(pdf_lines(*lines or LINES)))[0].render(scale=2, grayscale=True).to_pil()
    return whole.crop((100, 120, 1000, 300))


def saved(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def with_exif():
    exif = Image.Exif()
    exif[274] = 2  # mirrored, which no turning would undo
    return saved(ImageOps.mirror(page()), "JPEG", exif=exif)


def in_shadow():
    light = np.linspace(0.3, 0.95, page().width)
    return saved(Image.fromarray((np.asarray(page()) * light).astype(np.uint8)), "JPEG")


def transparent():
    image = Image.new("RGBA", page().size, "black")
    image.putalpha(ImageOps.invert(page()))
    return saved(image)


def fax():
    lines = (
        page()
        .resize((page().width * 2, page().height), Image.Resampling.BICUBIC)
        .point(lambda grey: 255 * (grey > 170))
    )
    return saved(lines.convert("1"), "TIFF", compression="group3", dpi=(204, 98))


PICTURES = {
    "exif": with_exif,
    "sideways": lambda: saved(page().rotate(-90, expand=True)),
    "upside down and askew": lambda: saved(page().rotate(176, Image.Resampling.BICUBIC, expand=True, fillcolor=255)),
    "in shadow": in_shadow,
    "transparent": transparent,
    "cmyk": lambda: saved(page().convert("CMYK"), "JPEG"),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(page()).astype(np.uint16) * 200 + 3000)),
    "dark screen": lambda: saved(ImageOps.invert(page())),
    "fax": fax,
}


@needs_tesseract
@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_is_read_as_phones_and_scanners_make_it(kind):
    assert read(PICTURES[kind]()).text == TEXT


@needs_tesseract
def test_a_tiff_gives_all_its_pages_and_one_that_is_cut_off_is_refused():
    blank = Image.new("L", page().size, 255)
    file = saved(page(), "TIFF", save_all=True, append_images=[blank, page("There is no order as to the costs.")])
    source = read(file)
    assert (source.text, [page.number for page in source.pages]) == (
        f"{TEXT} There is no order as to the costs.",
        [1, 3],
    )
    with pytest.raises(ReadError, match=r"^[a-z ]+ truncated or damaged"):
        read(file[: len(file) * 2 // 3 - 100])


@needs_tesseract
@pytest.mark.parametrize("lines", [["Menon & Co."], [" "]])
def test_a_logo_or_a_blank_is_refused(lines):
    with pytest.raises(ReadError, match=r"^[a-z ]+ no legible text"):
        read(saved(page(*lines)))


@needs_tesseract
def test_an_illegible_page_is_not_passed_over():
    mirrored = ImageOps.mirror(page(*LINES * 2))
    with pytest.raises(ReadError, match=r"^page 2 of the picture is not legible"):
        read(saved(page(), "TIFF", save_all=True, append_images=[mirrored]))


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    file = bytearray(saved(page(), "JPEG"))
    struct.pack_into(">2H", file, file.index(b"\xff\xc0") + 5, side, side)
    with pytest.raises(ReadError, match=r"^over the limit of 120,000,000 pixels"):
        read(bytes(file))


def test_too_many_pages_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 2)
    monkeypatch.setattr(tesseract, "find", lambda: None)
    with pytest.raises(ReadError, match=r"^over the limit of 2 pages"):
        read(saved(page(), "TIFF", save_all=True, append_images=[page()] * 2))


@pytest.mark.parametrize(
    ("variable", "folder"),
    [
        ("ProgramFiles", "Tesseract-OCR"),
        ("ProgramFiles(x86)", "Tesseract-OCR"),
        ("LOCALAPPDATA", "Tesseract-OCR"),
        ("LOCALAPPDATA", "Programs/Tesseract-OCR"),
    ],
)
def test_on_windows_tesseract_is_found_in_its_usual_folders_and_never_the_current(
    variable, folder, tmp_path, monkeypatch
):
    installed = tmp_path / "system" / folder / "tesseract.exe"
    for program in (installed, tmp_path / "tesseract.exe", tmp_path / folder / "tesseract.exe"):
        program.parent.mkdir(parents=True, exist_ok=True)
        program.touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"PATH": f".{os.pathsep}"})
    monkeypatch.setattr(sys, "platform", "win32")
    assert tesseract.find() is None
    os.environ[variable] = str(tmp_path / "system")
    assert tesseract.find() == installed


@pytest.mark.parametrize(("platform", "advice"), [("win32", "tick Vietnamese"), ("darwin", "brew"), ("linux", "apt")])
def test_without_tesseract_the_message_says_how_to_get_it_here(platform, advice, monkeypatch):
    file = saved(page())
    monkeypatch.setattr(tesseract, "find", lambda: None)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(ReadError, match=f"it is a picture, and Tesseract is needed.*{advice}"):
        read(file)
