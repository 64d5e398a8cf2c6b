"""A check as comments in a copy of a Word file."""

import io
import re
import unicodedata
import zipfile
from dataclasses import replace

import pytest
from builders import docx as word_file
from builders import odt, read, word_paragraph, zipped
from findings import DOUBTED, FINE, FULL, ON, PARTS, WAIVED, check_of, finding
from lxml import etree

from glossator.document import Document
from glossator.errors import OutputError
from glossator.texts import DatedText
from glossator.writers import check_docx, docx
from glossator.writers.files import check_output

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LAW = "Nghị định 901"
TITLE = word_paragraph("HỢP ĐỒNG")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def parts(file):
    with zipfile.ZipFile(io.BytesIO(file)) as package:
        return {name: package.read(name) for name in package.namelist()}


def with_comments(file, occurrences=slice(None), **fields):
    """A copy in which `LAW` is dead at those of its occurrences."""
    document = Document.of(read(file), "vn")
    spans = tuple(found.span() for found in re.finditer(LAW, document.text))[occurrences]
    copy = check_docx.commented(file, document, check_of(finding(LAW, spans=spans, **fields)))
    assert read(copy).text == document.text
    return copy


def comments(file):
    """Each of ours as the words in its range and its own text, once the file is seen to keep Word's rules."""
    trees = {name: etree.fromstring(xml) for name, xml in parts(file).items() if name.startswith("word/")}
    marked, events = {}, {}
    for element in (element for tree in trees.values() for element in tree.iter(etree.Element)):
        name, number = etree.QName(element).localname, element.get(f"{W}id")
        if name in ("commentRangeStart", "commentRangeEnd", "commentReference"):
            events.setdefault(number, []).append(name)
            marked.setdefault(number, "")
            assert (element.getparent().tag == f"{W}r") == (name == "commentReference")
            assert not list(element.iterancestors(f"{W}txbxContent"))
        elif name == "t":
            marked |= {number: marked[number] + element.text for number, seen in events.items() if len(seen) == 1}
    assert all(seen == ["commentRangeStart", "commentRangeEnd", "commentReference"] for seen in events.values())
    annotations = [f"{W}{name}" for name in ("comment", "ins", "del", "rPrChange", "bookmarkStart")]
    ids = [element.get(f"{W}id") for tree in trees.values() for element in tree.iter(*annotations)]
    assert len(ids) == len(set(ids))
    ours = [one for tree in trees.values() for one in tree.iter(f"{W}comment") if one.get(f"{W}author") == "Glossator"]
    return [(marked[one.get(f"{W}id")], "\n".join("".join(p.itertext()) for p in one)) for one in ours]


CHANGE = 'w:author="A" w:date="2024-01-01T00:00:00Z"'
FIELD = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="Điều %1."/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
NUMBERED = '<w:numPr><w:numId w:val="1"/></w:numPr>'


@pytest.mark.parametrize(
    "runs",
    [
        run(f"Theo ({LAW}), và"),
        run("Theo Ngh") + run("ị đ", "<w:b/>") + run("ịnh 90") + run("1;"),
        f"<w:r><w:t>Theo</w:t><w:tab/><w:t>{LAW}</w:t><w:br/><w:t>và</w:t></w:r>",
        f'<w:hyperlink w:anchor="a">{run("Theo Nghị")}</w:hyperlink>{run(" định 901.")}',
        f'<w:fldSimple w:instr="REF a">{run(LAW)}</w:fldSimple>',
        f"{FIELD.format('begin')}<w:r><w:instrText>REF {LAW}</w:instrText></w:r>{FIELD.format('separate')}"
        f"{run(LAW)}{FIELD.format('end')}",
        f'{run("Nghị định ")}<w:del w:id="0" {CHANGE}><w:r><w:delText>900</w:delText></w:r></w:del>'
        f'<w:ins w:id="1" {CHANGE}>{run("901 này")}</w:ins>',
        run(f"Theo {LAW} này", f'<w:b/><w:rPrChange w:id="1" {CHANGE}><w:rPr/></w:rPrChange>'),
        run(f"{LAW} ẩn ", "<w:vanish/>") + run(f"\u200b Theo\xa0\xa0{LAW}"),
        f"<w:sdt><w:sdtPr/><w:sdtContent>{run(f'Theo {LAW}.')}</w:sdtContent></w:sdt>",
    ],
)
def test_a_comment_is_on_the_words_of_its_citation(runs):
    (opening, summary), (words, comment) = comments(with_comments(word_file(TITLE + word_paragraph(runs))))
    assert (opening, words) == ("HỢP ĐỒNG", LAW)
    assert "1 dead" in summary and "could not be marked" not in summary and "Ended on 2024-07-01." in comment


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (unicodedata.normalize("NFD", f"Căn cứ {LAW} của"), unicodedata.normalize("NFD", LAW)),
        ("C¨n cø NghÞ ®Þnh 901 cña ChÝnh phñ vµ c¸c luËt", "NghÞ ®Þnh 901"),
        ("Caên cöù Nghò ñònh 901 cuûa Chính phuû vaø caùc luaät", "Nghò ñònh 901"),
    ],
)
def test_converted_letters_are_found(line, words):
    assert comments(with_comments(word_file(TITLE + word_paragraph(line))))[1][0] == words


@pytest.mark.parametrize("which", range(5))
def test_of_the_same_words_only_the_cited_ones_are_marked(which):
    cell = f"<w:tc>{word_paragraph(LAW)}</w:tc>"
    body = word_paragraph(LAW, NUMBERED) + word_paragraph(f"{LAW}, {LAW}", NUMBERED)
    file = word_file(f"{TITLE}{body}<w:tbl><w:tr>{cell}{cell}</w:tr></w:tbl>", numbering=NUMBERING)
    xml = parts(with_comments(file, slice(which, which + 1)))["word/document.xml"].decode()
    assert xml[: xml.rindex("commentRangeStart")].count(LAW) == which


def test_a_citation_in_a_note_is_marked_on_the_notes_call():
    calls = "".join(f'<w:r><w:{kind}Reference w:id="{n}"/></w:r>' for kind, n in (("endnote", 2), ("footnote", 2)))
    file = word_file(
        word_paragraph(run("Giá ") + calls + run("thuê")),
        footnotes=f'<w:footnote w:id="2">{word_paragraph(f"Xem {LAW}.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{word_paragraph(f"Xem {LAW}.")}</w:endnote>',
    )
    copy = with_comments(file, slice(1, 2))
    assert len(comments(copy)) == 2
    marked = '<w:commentRangeStart w:id="1"/><w:r><w:footnoteReference w:id="2"/></w:r><w:commentRangeEnd w:id="1"/>'
    assert marked in parts(copy)["word/document.xml"].decode()
    assert all(parts(copy)[name] == parts(file)[name] for name in ("word/footnotes.xml", "word/endnotes.xml"))


@pytest.mark.parametrize(
    "holder",
    [
        f"<w:r><w:pict><w:txbxContent>{word_paragraph(f'Theo {LAW}')}</w:txbxContent></w:pict></w:r>",
        f"<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{run(f'Theo {LAW}')}</w:sdtContent></w:sdt>",
    ],
)
def test_a_text_box_or_a_plain_control_is_marked_as_a_whole(holder):
    assert comments(with_comments(word_file(TITLE + word_paragraph(holder))))[1][0] == f"Theo {LAW}"


def test_findings_that_share_a_span_share_a_comment_and_spans_may_overlap():
    file = word_file(word_paragraph(f"Điều 5 và Điều 6 {LAW}"))
    shared = [replace(one, spans=((0, 16),), places=()) for one in (FINE, DOUBTED, WAIVED)]
    check = check_of(*shared, finding(LAW, spans=((10, 30),)))
    _, (words, comment), (others, _) = comments(check_docx.commented(file, Document.of(read(file), "vn"), check))
    assert (words, others) == ("Điều 5 và Điều 6", f"Điều 6 {LAW}")
    details = ["Could not be settled", "A doubt.", "open0002", PARTS[-1], "Old wording: Báo trước 10", "old deposits"]
    assert [detail for detail in details if detail not in comment] == []


@pytest.mark.parametrize("body", [TITLE + word_paragraph("Những lời khác hẳn"), ""])
def test_a_finding_whose_words_are_not_found_is_in_the_first_comment(body):
    document = Document("contract.docx", "vn", f"Căn cứ {LAW} và các luật khác")
    check = replace(FULL, findings=(*FULL.findings, finding("Luật A", spans=())))
    ((_, summary),) = comments(check_docx.commented(word_file(body), document, check))
    details = [*(one.text for one in check.findings), "khoản 2 Điều 1, p. 4", "01/HĐQT", "glossator refresh"]
    assert [detail for detail in details if detail not in summary] == []


def test_the_copy_keeps_the_other_parts_and_earlier_comments():
    file = word_file(TITLE + word_paragraph(f"Theo {LAW}"), styles="<!-- as   written -->")
    once = with_comments(file, reason="\x00<&>")
    assert parts(once)["word/styles.xml"] == parts(file)["word/styles.xml"]
    assert b"/word/comments.xml" in parts(once)["[Content_Types].xml"]
    assert b'Target="comments.xml"' in parts(once)["word/_rels/document.xml.rels"]
    assert once == with_comments(file, reason="\x00<&>")
    twice = with_comments(once)
    assert comments(twice)[:2] == comments(once) and len(comments(twice)) == 4
    changed = {name for name, content in parts(twice).items() if content != parts(once).get(name)}
    assert changed == {"word/document.xml", "word/comments.xml"}


MACROS = '<Types><Override PartName="/word/document.xml" ContentType="macroEnabled"/></Types>'


@pytest.mark.parametrize(
    ("original", "cause"),
    [
        *((other, r"only a \.docx") for other in (b"", b"\xd0\xcf\x11\xe0", b"%PDF-1.7", LAW.encode(), odt(""))),
        (word_file(TITLE)[:-30], "damaged"),
        (zipped(**{"word/document.xml": "<a"}), "damaged"),
        (zipped(**parts(word_file(TITLE)), **{"[Content_Types].xml": MACROS}), "has macros"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_a_docx_can_have_comments(original, cause):
    with pytest.raises(OutputError, match=f"contract: .*{cause}.*html or csv"):
        check_docx.commented(original, Document("contract", "vn", LAW), FULL)


def test_neither_a_commented_copy_nor_an_edited_file_of_ours_is_written_over(tmp_path):
    path, ours = tmp_path / "contract.docx", docx.render([DatedText(LAW, None, None, ON, "in_force", "", True)])
    edited = io.BytesIO(ours)
    with zipfile.ZipFile(edited, "a") as package:  # which keeps the maker's name and the seal
        package.writestr("word/footer.xml", "<mine/>")
    for content in (with_comments(word_file(word_paragraph(LAW))), with_comments(ours), edited.getvalue()):
        path.write_bytes(content)
        with pytest.raises(OutputError, match="never written over"):
            check_output(path, "docx")
