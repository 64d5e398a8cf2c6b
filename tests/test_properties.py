"""Seeded property tests: spans hold, the form of a file does not matter, and no input breaks a parser."""

import html
import re
import textwrap
import unicodedata
from contextlib import suppress

import pytest
from builders import DECREE, EXAMPLES, JUDGMENT, docx, odt, read, rtf, word_paragraph
from hypothesis import example, given
from hypothesis import strategies as st
from test_pdf_files import judgment_pdf
from test_word_files import FILES

import glossator
from glossator import Document, GlossatorError, ReadError
from glossator.readers import read_text
from glossator.readers.formats import rtf as rtf_reader
from glossator.vietnam.citations.queries import parse_query

AMENDMENT = (EXAMPLES / "laws/decree-2022.txt").read_text(encoding="utf-8")
ANALYZERS = {jurisdiction: glossator.Analyzer(jurisdiction) for jurisdiction in ("vn", "in", None)}


def in_1258(text):
    """Windows-1258 has the vowels, and their tones as separate marks."""
    tones = "\u0300\u0301\u0303\u0309\u0323"
    letters = (unicodedata.normalize("NFD", letter) for letter in text)
    split = (
        unicodedata.normalize("NFC", "".join(c for c in d if c not in tones)) + "".join(c for c in d if c in tones)
        for d in letters
    )
    return "".join(split).encode("cp1258")


def segmented(text):
    for word in (
        "Nghị định",
        "Căn cứ",
        "Chính phủ",
        "hiệu lực",
        "Bãi bỏ",
        "Sửa đổi",
        "bổ sung",
        "Quyết định",
        "thi hành",
    ):
        text = text.replace(word, word.replace(" ", "_"))
    return re.sub(r"([,;:.)])", r" \1", text)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


ANY_TEXT = {
    "CRLF with a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "double spaces and blank lines": lambda text: text.replace(" ", "  ").replace("\n", "\n\n").encode(),
    "zero-width marks": lambda text: text.replace("n", "n\u200b").encode(),
    "docx": lambda text: docx("".join(word_paragraph(line) for line in text.splitlines() if line)),
    "odt": lambda text: odt("".join(f"<text:p>{html.escape(line)}</text:p>" for line in text.splitlines())),
    "rtf": rtf,
    "html": lambda text: "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines()).encode(),
}
VIETNAMESE_TEXT = {
    "NFD": lambda text: unicodedata.normalize("NFD", text).encode(),
    "Windows-1258": in_1258,
    "the other tone placement": lambda text: text.replace("ÒA", "OÀ").encode(),
    "eth": lambda text: text.replace("Đ", "Ð").encode(),
    "capitals": lambda text: text.upper().encode(),
    "spaces in numbers": lambda text: text.replace("/", " / ").replace("-CP", " - CP").encode(),
    "word segmentation": lambda text: segmented(text).encode(),
}


def findings(document):
    references = [
        (r.type, r.relation, r.partial, [(t.key, t.provisions) for t in r.targets]) for r in document.references
    ]
    effects = [(e.action, e.target.key, e.target.provisions, e.takes_effect, e.explicit) for e in document.effects]
    roles = [sentence.role for sentence in document.sentences if sentence.role]
    return (
        document.identity.key,
        document.identity.effective,
        references,
        effects,
        roles,
        [d.citation for d in document.outline],
    )


def analyzed(data):
    (document,) = ANALYZERS[None].stream_bytes("file", data)
    return findings(document)


@pytest.mark.parametrize("form", [*ANY_TEXT, *VIETNAMESE_TEXT])
@pytest.mark.parametrize("text", [DECREE, AMENDMENT], ids=["decree", "amendment"])
def test_legislation_gives_the_same_result_in_any_form(text, form):
    assert analyzed((ANY_TEXT | VIETNAMESE_TEXT)[form](text)) == analyzed(text.encode())


@pytest.mark.parametrize("form", [*ANY_TEXT, "Windows-1252"])
def test_a_judgment_gives_the_same_result_in_any_form(form):
    save = ANY_TEXT.get(form, lambda text: text.replace('"the Act"', "“the Act”").encode("cp1252"))
    assert analyzed(save(JUDGMENT)) == analyzed(JUDGMENT.encode())


@given(st.sampled_from([DECREE, AMENDMENT, JUDGMENT]), st.integers(60, 110))
def test_hard_wraps_change_nothing(text, width):
    assert analyzed(wrapped(text, width).encode()) == analyzed(text.encode())


def scrambled(*texts):
    pieces = re.findall(r"\S+\s?", "\n".join(texts))
    stretch = st.builds(
        lambda at, length: "".join(pieces[at : at + length]), st.integers(0, len(pieces)), st.integers(1, 25)
    )
    return st.lists(stretch | st.text(max_size=4) | st.sampled_from('\n\f“”";:()0'), max_size=25).map("".join)


def assert_spans_hold(document):
    size = len(document.text)
    for span in (
        *document.sentences,
        *document.references,
        *document.entities,
        *document.outline,
        *document.effects,
        *document.pages,
        *document.footnotes,
    ):
        assert 0 <= span.start <= span.end <= size
    for span in (*document.references, *document.entities):
        assert span.text == document.text[span.start : span.end] != ""
    assert Document.from_dict(document.to_dict()) == document


@given(scrambled(DECREE, AMENDMENT))
@example("Điều 1.")
def test_spans_in_legislation_equal_their_slices(text):
    with suppress(ReadError):
        assert_spans_hold(ANALYZERS["vn"].analyze_text(text))


@given(scrambled(JUDGMENT, "FIRST, J.\nO R D E R\n…………J. (FIRST)"))
@example(".")
def test_spans_in_judgments_equal_their_slices_and_every_judgment_has_a_brief(text):
    with suppress(ReadError):
        document = ANALYZERS["in"].analyze_text(text)
        assert_spans_hold(document)
        assert all(extract.start < len(document.text) for extract in glossator.brief(document).ruling.extracts)


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"], max_codepoint=0x7F) | st.just("\n"), min_size=1))
def test_plain_text_changes_only_in_white_space(text):
    with suppress(ReadError):
        assert "".join(read_text(text).text.split()) == "".join(text.split())


@given(scrambled(DECREE))
def test_any_query_parses(query):
    assert all(isinstance(provision, str) for provision in parse_query(query).target.provisions)


RTF_PIECES = [
    b"{",
    b"}",
    b"\\",
    b"\\*",
    b"\\'e",
    b"\\'e9",
    b"\\u-10179",
    b"\\uc9",
    b"\\bin99",
    b"\\bin-1",
    b"\\footnote ",
    b"\\f",
    b"\\ansicpg0 ",
    b"a",
]


@given(st.lists(st.sampled_from(RTF_PIECES), max_size=30))
def test_the_rtf_parser_raises_only_its_own_error(pieces):
    with suppress(ReadError):
        draft = rtf_reader.read(b"{\\rtf1 " + b"".join(pieces) + b"}")
        assert all(line.text.encode() is not None for line in draft.lines)


@given(st.sampled_from([*(make() for make in FILES.values()), judgment_pdf()]), st.data())
def test_a_damaged_file_gives_a_document_or_a_clear_error(original, data):
    damaged = bytearray(original)
    for _ in range(data.draw(st.integers(1, 8))):
        damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    try:
        source = read(bytes(damaged))
    except GlossatorError as error:
        assert str(error)
    else:
        assert_spans_hold(Document.of(source, "vn"))
