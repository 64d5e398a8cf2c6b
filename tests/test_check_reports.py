"""The reports of a check: at a terminal, as CSV, as a page, and as comments in a copy of a Word file."""

import csv
import io
import re
import unicodedata
import zipfile
from dataclasses import replace
from datetime import date

import pytest
from builders import docx as word_file
from builders import odt, read, word_paragraph, zipped
from lxml import etree
from lxml import html as lxml_html

from glossator.answers import Event, Instrument, Status
from glossator.checks import Aside, Check, Finding, Place, Rewriting
from glossator.document import Document, Identity
from glossator.errors import OutputError
from glossator.language import Translator
from glossator.texts import DatedText
from glossator.web.addresses import Addresses
from glossator.web.finding_marks import finding_marks
from glossator.writers import check_csv, check_docx, check_terminal, docx, html
from glossator.writers.files import check_output

ON = date(2025, 6, 1)


def decree(number):
    return Instrument(number, Identity("decree", number, "về trạm xe"))


OLD, NEW, AMENDING = decree("901/2021/NĐ-CP"), decree("904/2024/NĐ-CP"), decree("905/2025/NĐ-CP")


def finding(text, verdict="dead", status="expired", spans=((0, 5),), provision=None, document=OLD, **fields):
    answer = Status(text, ON, status, "the answer's own reason", document, (provision,) if provision else ())
    places = tuple(Place(start, end, paragraph=7) for start, end in spans)
    return Finding(text, spans, verdict, answer, **{"reason": "Ended on 2024-07-01.", "places": places, **fields})


def check_of(*findings, **fields):
    known = {"dated": date(2024, 1, 5), "catalogue_as_of": date(2025, 1, 2), "library_as_of": date(2025, 3, 4)}
    return Check("contract.docx", ON, "dead", findings, **known | fields)


DEAD = finding(
    "Nghị định 901",
    id="dead0001",
    places=(Place(0, 5, 3, "khoản 2 Điều 1", 4), Place(9, 12, 8, page=5), Place(20, 25, 31)),
    instead=(NEW,),
)
PARTS = tuple(f"Điều {number}" for number in range(101, 131))
DOUBTED = finding("Nghị định 904", "unsettled", "in_force", id="open0002", reason="A doubt.", dead_provisions=PARTS)
DOUBTED = replace(DOUBTED, answer=replace(DOUBTED.answer, candidates=(AMENDING,)))
REWRITING = Rewriting("Điều 2", date(2025, 2, 1), AMENDING, "Điều 1", "Báo trước 10 ngày.", "Báo trước 05 ngày.")
FINE = finding("Điều 2 Nghị định 904", "ok", "in_force", provision="Điều 2", id="fine0003", rewritings=(REWRITING,))
WAIVED = finding("Thông tư 902", id="gone0004", waiver="Kept for the old deposits")
FULL = check_of(
    WAIVED, FINE, DOUBTED, DEAD, stale=2, not_legislation=(Aside("Nghị quyết 01/HĐQT", (Place(1, 4, 12),)),)
)


def at_terminal(check, language="en"):
    stream = io.StringIO()
    check_terminal.write([check], stream, language)
    return stream.getvalue()


def as_csv(check, language="en"):
    stream = io.StringIO()
    check_csv.write([check], stream, language)
    return stream.getvalue()


def as_page(check, language="en"):
    return lxml_html.fromstring(html.render_checks([check], language)).find(".//main").text_content()


def flat(text):
    return " ".join(text.split())


FORMATS = [at_terminal, as_csv, as_page]


@pytest.mark.parametrize("report", FORMATS)
def test_every_format_has_every_detail(report):
    shown = flat(report(FULL))
    details = [
        *("khoản 2 Điều 1, p. 4; p. 5; paragraph 31", "Ended on 2024-07-01.", NEW.label, "dead0001"),
        *("A doubt.", AMENDING.label, "open0002", *PARTS),
        "Điều 2 was amended under Điều 1 of Nghị định số 905/2025/NĐ-CP, in force from 2025-02-01.",
        *("Kept for the old deposits", "Nghị quyết 01/HĐQT", "paragraph 12", "not checked", "glossator refresh"),
        *("2025-06-01", "2024-01-05", "the library (up to 2025-03-04)", "catalogue (up to 2025-01-02)"),
    ]
    assert [detail for detail in details if detail not in shown] == []
    assert "own reason" not in shown
    order = ["Nghị định 901", "A doubt.", "Điều 2 Nghị định 904", "Thông tư 902", "01/HĐQT"]
    assert sorted(order, key=shown.index) == order


@pytest.mark.parametrize("report", FORMATS)
def test_a_report_in_vietnamese_has_no_english_labels(report):
    shown = flat(report(FULL, "vi"))
    assert "trang 4" in shown and "04/03/2025" in shown
    assert [word for word in ("Checked", "amended", "Waived", "paragraph 31", "Dead", "Expired") if word in shown] == []


@pytest.mark.parametrize("report", FORMATS)
def test_a_report_says_when_nothing_is_cited_and_when_there_is_no_library(report):
    assert "cites no legislation" in report(check_of())
    assert "alone, which cannot confirm that a law is in force" in flat(report(check_of(DEAD, library_as_of=None)))


@pytest.mark.parametrize("report", FORMATS)
def test_an_unsettled_finding_never_reads_as_in_force(report):
    shown = flat(report(check_of(DOUBTED))).lower().replace("0 in force", "")
    assert "in force" not in shown and "in_force" not in shown


@pytest.mark.parametrize("report", [at_terminal, as_page])
def test_waived_findings_are_counted_apart(report):
    assert "1 dead, 1 unsettled, 1 in force on 2025-06-01; 1 waived" in report(FULL)


@pytest.mark.parametrize("report", FORMATS)
def test_the_summary_counts_what_was_reworded_and_names_what_may_have_amended_it(report):
    unsure = finding("Điều 3 Nghị định 904", "ok", "in_force", provision="Điều 3", may_be_amended_by=(AMENDING,))
    check = replace(check_of(FINE, unsure, reworded=1, may_be_reworded=1), verdict="ok")
    assert "1 reworded since 2024-01-05; 1 may have been amended by 905/2025/NĐ-CP" in flat(report(check))
    assert "1 reworded since enactment" in flat(report(replace(check, dated=None)))


def articles(text, *numbers, **fields):
    return [finding(text.format(n), provision=f"Điều {n}", id=f"id{n}", **fields) for n in numbers]


@pytest.mark.parametrize("report", [at_terminal, as_page])
@pytest.mark.parametrize(
    ("text", "title"),
    [("Điều {} Nghị định 901", "Điều 5, Điều 6 Nghị định 901"), ("Điều 5 đến Điều 7", "Điều 7 (Điều 5, Điều 6)")],
)
def test_a_range_is_one_entry_for_each_reason(report, text, title):
    shown = flat(report(check_of(*articles(text, 5, 6), *articles(text, 7, reason="Another reason."))))
    assert title in shown and "Điều 5: id id5; Điều 6: id id6" in shown and "id id7" in shown
    assert (shown.count("Ended on"), shown.count("Another reason.")) == (1, 1)


def test_provisions_of_other_citations_or_documents_stay_apart():
    text = "Điều {} Nghị định"
    apart = [*articles(text, 5), *articles(text, 6, spans=((8, 9),)), *articles(text, 7, document=NEW)]
    assert at_terminal(check_of(*apart)).count("Ended on") == 3


def test_one_dead_law_takes_a_few_lines():
    assert len(at_terminal(check_of(DEAD)).splitlines()) <= 8


def test_a_law_in_force_has_its_reason_only_if_it_is_due_to_end():
    plain = replace(FINE, reason="Ends later.", answer=replace(FINE.answer, reason="Ends later."), rewritings=())
    ending = Event("e", "ends", date(2026, 1, 1), "explicit", NEW)
    due = replace(plain, answer=replace(plain.answer, history=(ending,)))
    assert ["Ends later." in at_terminal(check_of(one)) for one in (plain, due)] == [False, True]


def test_the_changed_words_are_marked():
    assert "Báo trước [-10-] {+05+} ngày." in at_terminal(FULL)
    page = lxml_html.fromstring(html.render_checks([FULL]))
    assert [quote.text_content() for quote in page.iter("blockquote")] == [REWRITING.before, REWRITING.after]
    assert page.xpath("//del/text() | //ins/text()") == ["10", "05"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"before": None}, "Điều 2 was inserted"),
        ({"after": None}, "Điều 2 was repealed"),
        ({"before": None, "after": None}, "The wording is not known."),
        ({"before": None, "after": None, "provision": None}, "The document was amended"),
        ({"by": None, "date": None}, "under a user's correction, from a date that is not known."),
    ],
)
@pytest.mark.parametrize("report", FORMATS)
def test_each_kind_of_rewriting_is_named(report, fields, said):
    assert said in flat(report(check_of(replace(FINE, rewritings=(replace(REWRITING, **fields),)))))


def test_only_the_terminal_shortens_a_long_wording():
    same = " ".join(f"từ{number}" for number in range(200))
    long = check_of(replace(FINE, rewritings=(replace(REWRITING, before=f"{same} cũ", after=f"{same} mới"),)))
    assert "từ199 [-cũ-] {+mới+}" in flat(at_terminal(long))
    assert ["từ100" in report(long) for report in FORMATS] == [False, True, True]


def test_csv_has_a_row_for_each_finding_and_aside():
    rows = list(csv.DictReader(io.StringIO(as_csv(FULL))))
    assert [(row["kind"], row["verdict"]) for row in rows] == [
        *(("finding", "dead"), ("finding", "unsettled"), ("finding", "ok")),
        *(("waived", "dead"), ("not_legislation", "")),
    ]
    assert (rows[2]["old_wording"], rows[2]["new_wording"]) == ("[1] Báo trước 10 ngày.", "[1] Báo trước 05 ngày.")
    assert len(as_csv(check_of(*articles("Điều {} Luật A", 5, 6, 7))).splitlines()) == 4


def test_a_users_text_stays_text():
    hostile = "=1+1 <script>x</script> \x1b[2J {0}"
    rewriting = replace(REWRITING, before=hostile, after=f"{hostile} <img>")
    one = finding(hostile, reason=hostile, waiver=hostile, rewritings=(rewriting,))
    check = replace(check_of(one, not_legislation=(Aside(hostile, ()),)), source=hostile)
    assert "\x1b" not in at_terminal(check)
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(as_csv(check))) for cell in row)
    page = lxml_html.fromstring(html.render_checks([check]))
    assert page.xpath("//main//script | //img | //@src | //main//@href") == []


def test_the_reader_marks_a_waived_finding_unless_a_worse_one_shares_its_words():
    def marks(*findings):
        (mark,), notes = finding_marks(check_of(*findings), Translator(), Addresses(None, None))
        return "".join([mark.opening, *(note.html for note in notes)])

    assert 'class="ref waived"' in marks(FINE, WAIVED) and "Expired · Waived" in marks(WAIVED)
    assert 'class="ref unsettled"' in marks(WAIVED, DOUBTED) and "In force" not in marks(DOUBTED)
    assert "Ended on 2024-07-01." in marks(finding("Luật A", document=None))


def test_the_reader_notes_every_finding_of_words_that_overlap():
    outer, inner = replace(WAIVED, spans=((0, 20),)), replace(DOUBTED, spans=((0, 8),))
    (mark,), notes = finding_marks(check_of(outer, inner), Translator(), Addresses(None, None))
    assert ((mark.start, mark.end), ["Waived" in note.html for note in notes]) == ((0, 20), [False, True])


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
