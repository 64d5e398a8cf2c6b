"""A dated text and a comparison in each format."""

import io
import re
import zipfile
from dataclasses import replace
from datetime import date
from itertools import count
from typing import get_args

import lxml.html
import pytest
from builders import docx as word_file
from builders import read, word_paragraph
from cobalt.schemas import get_schema
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from glossator.answers import Instrument, State
from glossator.document import Identity
from glossator.errors import OutputError
from glossator.language import Translator
from glossator.library.comparing import compare
from glossator.texts import Change, DatedText, TextNode, Words
from glossator.writers import akn, docx, html, notes, terminal_texts
from glossator.writers.files import check_output
from glossator.writers.pieces import walk

AKN = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
HOSTILE = "<script>&\0\x0b\x1b[31m\u202e\ud800\uffff[bold]"
DECREE = Instrument("vn:901", Identity("decree", "901/2021/NĐ-CP", "Về chợ", "Chính phủ", date(2021, 1, 5)))
AMENDING = Instrument("vn:903", Identity("decree", "903/2022/NĐ-CP", "Sửa đổi", issued=date(2022, 1, 3)))


def change(operation, provision, acting="khoản 1 Điều 1", **fields):
    return Change(operation, provision, date(2022, 3, 1), AMENDING, acting, "Sửa như sau.", "event", **fields)


CHANGES = (
    change("replace_words", "khoản 3 Điều 1", old="xã", new="phường"),  # overwritten by the repeal
    change("repeal", "khoản 3 Điều 1", "Điều 2"),
    change("replace_words", "khoản 1 Điều 1", old="10 ngày", new="05 ngày"),
    change("delete_words", "khoản 1 Điều 1", old="làm việc"),
    change("insert_provision", "khoản 2a Điều 1"),
)
UNAPPLIED = replace(
    change("unparsed", "Điều 2", "Điều 3", reason="it was not understood"), instruction="Đổi chỗ hai ý."
)


def node(id, kind, number="", words=(), *children, **fields):
    words = (Words(words),) if isinstance(words, str) else words
    return TextNode(id, kind, number=number, words=words, children=children, **fields)


def paragraph(id, words):
    return node(id, "paragraph", "", words)


def holder(id, kind, *children, **fields):
    return node(id, kind, "", (), *children, **fields)


def cell(id, words, **spans):
    return holder(id, "cell", paragraph(f"{id}__p", words), **spans)


def dated(*nodes, **fields):
    plain = "\n".join(line for root in nodes for line in root.lines)
    answer = DatedText("901/2021", "vn:901", None, date(2023, 1, 1), "in_force", plain, False, CHANGES, (UNAPPLIED,))
    return replace(answer, **{"reason": "Nothing ends it.", "document": DECREE, "nodes": nodes, **fields})


DEADLINE = (Words("Trong "), Words("05 ngày", 2), Words("", 3), Words(" phải nộp phí."))
ARTICLE = node(
    *("art_1", "article", "Điều 1.", "Thời hạn"),
    node("art_1__cl_1", "clause", "1.", DEADLINE, citation="khoản 1 Điều 1"),
    paragraph("art_1__p_1", "Đoạn ở giữa."),
    node("art_1__cl_2a", "clause", "2a.", "Nộp qua mạng.", changes=(4,), status="suspended"),
    node("art_1__cl_3", "clause", "3.", "(được bãi bỏ)", changes=(1,), repealed=True, citation="khoản 3 Điều 1"),
    citation="Điều 1",
)
QUOTING = node(
    *("art_2", "article", "Điều 2.", "Trích dẫn"),
    holder("art_2__q", "quotation", node("art_2__q__art_9", "article", "“Điều 9.", "Được trích”")),
    unapplied=(0,),
)
TABLE = holder(
    *("anx_1__t", "table"),
    holder("r1", "row", cell("c1", "Loại", rows=2), cell("c2", "Mức phí", columns=2)),
    holder("r2", "row", cell("c3", "Ngày"), cell("c4", "Đêm")),
)
LAW = dated(
    holder(
        *("doc", "document"),
        holder("front", "front", paragraph("front__p", "NGHỊ ĐỊNH")),
        node("chp_1", "chapter", "Chương I", "QUY ĐỊNH CHUNG", ARTICLE, QUOTING),
        holder("closing", "closing", paragraph("closing__p", "TM. CHÍNH PHỦ")),
        node("anx_1", "annex", "Phụ lục I", "BIỂU PHÍ", TABLE),
    )
)
ORIGINAL = node(
    *("art_1", "article", "Điều 1.", "Thời hạn"),
    node("art_1__cl_1", "clause", "1.", "Trong 10 ngày làm việc phải nộp phí."),
    paragraph("art_1__p_1", "Đoạn ở giữa."),
    node("art_1__cl_3", "clause", "3.", "Nộp tại xã."),
)
COMPARISON = compare(dated(ORIGINAL, on=date(2021, 6, 1), changes=()), dated(ARTICLE))
REPEAL = "Khoản 3 Điều 1 được bãi bỏ theo quy định tại Điều 2 của Nghị định số 903/2022/NĐ-CP, có hiệu lực kể từ ngày 01 tháng 3 năm 2022."  # noqa: E501

PROVISIONS = ["annex", "part", "chapter", "section", "subsection", "article", "clause", "point"]
WORDS = st.builds(Words, st.sampled_from(["", "chữ ", HOSTILE]), st.none() | st.integers(0, len(CHANGES) - 1))


@st.composite
def trees(draw, kind, depth=4):
    if kind in PROVISIONS or kind == "document":
        smaller = PROVISIONS[PROVISIONS.index(kind) + 1 :] if kind in PROVISIONS else ["front", "closing", *PROVISIONS]
        kinds = [*smaller, "paragraph", "quotation", "table"]
    else:
        blocks = {"front": ["paragraph", "table"], "closing": ["paragraph", "table"], "cell": ["paragraph"]}
        others = {"quotation": [*PROVISIONS, "paragraph", "table"], "table": ["row"], "row": ["cell"], "paragraph": []}
        kinds = (blocks | others)[kind]
    children = draw(st.lists(st.sampled_from(kinds), max_size=4)) if kinds and depth else []
    has_words = kind in PROVISIONS or kind == "paragraph"
    return TextNode(
        "",
        kind,
        number=draw(st.sampled_from(["", "1."])) if kind in PROVISIONS else "",
        words=tuple(draw(st.lists(WORDS, max_size=2))) if has_words else (),
        children=tuple(draw(trees(child, depth - (kind not in ("table", "row")))) for child in children),
        changes=draw(st.sampled_from([(), (1,), (0, 4)])),
        unapplied=draw(st.sampled_from([(), (0,)])),
        repealed=has_words and draw(st.booleans()),
        status=draw(st.sampled_from([None, *get_args(State)])),
        columns=draw(st.integers(1, 3)) if kind == "cell" else 1,
        rows=draw(st.integers(1, 3)) if kind == "cell" else 1,
    )


@st.composite
def texts(draw):
    ids = count()

    def named(node):
        return replace(node, id=f"đ_{next(ids)}", children=tuple(map(named, node.children)))

    kinds = draw(st.just(["document"]) | st.lists(st.sampled_from(PROVISIONS), min_size=1, max_size=2))
    odd = Instrument(HOSTILE, Identity(number=HOSTILE, issuer=HOSTILE))
    last = Change(
        "replace_words",
        *(draw(st.sampled_from([None, value])) for value in (HOSTILE, date(2022, 1, 1), odd, HOSTILE, HOSTILE)),
        *("event", HOSTILE, HOSTILE, HOSTILE),
    )
    return dated(
        *(named(draw(trees(kind, 3))) for kind in kinds),
        changes=(*CHANGES, last),
        unapplied=(last,),
        document=draw(st.sampled_from([DECREE, odd, None])),
    )


def on_terminal(answer, language="en"):
    stream = io.StringIO()
    if isinstance(answer, DatedText):
        terminal_texts.write_texts([answer], stream, language)
    else:
        terminal_texts.write_comparison(answer, stream, language)
    return stream.getvalue()


def unwrapped(shown):
    return " ".join(shown.split())


def word_part(file, name, path):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(file)).read(name)).xpath(path, namespaces={"w": WORD})


def valid_akn(text):
    root = etree.fromstring(akn.render(text))
    get_schema(AKN, strict=True).assertValid(root)
    return lambda path: root.xpath(path, namespaces={"a": AKN, "g": "urn:glossator:akn"})


@pytest.mark.parametrize(
    ("one", "start"),
    [
        (CHANGES[1], REPEAL),
        (
            CHANGES[2],
            "Cụm từ “10 ngày” tại khoản 1 Điều 1 được thay thế bởi cụm từ “05 ngày” theo quy định tại khoản 1",
        ),
        (CHANGES[3], "Cụm từ “làm việc” tại khoản 1 Điều 1 được bãi bỏ theo"),
        (change("insert_words", "Điều 1", new="{và}"), "Cụm từ “{và}” được bổ sung vào Điều 1 theo"),
        (change("replace_provision", "điểm a khoản 1 Điều 1"), "Điểm a khoản 1 Điều 1 được sửa đổi, bổ sung theo"),
        (change("change_heading", "Chương I", None), "Tên Chương I được sửa đổi theo quy định tại Nghị định số 903"),
        (
            Change("repeal", None, date(2022, 2, 10), None, None, None, "event"),
            "Văn bản được bãi bỏ theo quy định tại hiệu chỉnh của người dùng, có hiệu lực kể từ ngày 10 tháng 02 năm",
        ),
    ],
)
def test_a_change_is_worded_like_a_consolidated_texts_footnote(one, start):
    assert notes.note(one, Translator("vi")).startswith(start)


def test_the_terminal_marks_each_change_without_colour():
    shown = on_terminal(LAW)
    assert {
        "In force on 2023-01-01",
        "1. Trong {05 ngày}[1][2] phải nộp phí.",
        "2a.[3] Nộp qua mạng. [Suspended]",
        "3.[4] (được bãi bỏ)",
        "Điều 2. Trích dẫn [! Not applied: no. 1]",
        "| Loại | Mức phí |",
    } <= set(shown.splitlines())
    assert shown.index("INCOMPLETE") < shown.index("NGHỊ ĐỊNH") and "\x1b" not in shown
    words = unwrapped(shown)
    assert "[4] Khoản 3 Điều 1 was repealed under Điều 2 of Nghị định số 903/2022/NĐ-CP, in force from 2022-03" in words
    assert "[5] The words “xã”" in words
    assert "Not applied: it was not understood. “Đổi chỗ hai ý.”" in words


def test_only_an_incomplete_text_says_that_it_is_even_with_nothing_to_list():
    for complete in (True, False):
        text = dated(ARTICLE, complete=complete, unapplied=())
        outputs = on_terminal(text, "vi"), html.render_texts([text], "vi").decode(), akn.render(text, "vi").decode()
        assert ["CHƯA ĐẦY ĐỦ" in output for output in (*outputs, read(docx.render([text])).text)] == [not complete] * 4


def test_colour_adds_nothing_to_the_words_and_long_lines_wrap(monkeypatch):
    long = dated(node("cl", "clause", "1.", (Words("một hai " * 30), Words("ba bốn " * 30, 2), Words("x" * 200))))
    plain = on_terminal(long)
    assert all(len(line) <= 110 or " " not in line for line in plain.splitlines())
    assert "một hai " * 30 + "{" + "ba bốn " * 30 + "}[1]" in unwrapped(plain)
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "110", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    coloured = on_terminal(long)
    assert coloured != plain == re.sub(r"\x1b\[[\d;]*m", "", coloured)


def test_a_comparison_shows_the_words_that_went_and_came():
    shown = unwrapped(on_terminal(COMPARISON))
    assert "Amended: 1. Trong [-10-] {+05+} ngày [-làm việc-] phải nộp phí. - The words “10 ngày”" in shown
    assert "Inserted: {+2a. Nộp qua mạng.+}" in shown and "Removed: [-3. Nộp tại xã.-]" in shown
    assert "Other changes - The words “xã”" in shown and "INCOMPLETE" in shown
    assert "No differences found" in on_terminal(compare(LAW, LAW))
    page = lxml.html.fromstring(html.render_comparison(COMPARISON, "vi"))
    assert page.xpath("//del/text()") == ["10", "làm việc", "3. Nộp tại xã."]
    assert page.get_element_by_id("art_1__cl_3").getnext().text.strip() == REPEAL


def test_a_page_has_the_note_on_each_change_in_its_place():
    page = lxml.html.fromstring(html.render_texts([LAW, LAW], "vi"))
    clause = page.get_element_by_id("art_1__cl_1")
    assert (clause.text_content(), clause.xpath("mark/text()")) == ("1. Trong 05 ngày phải nộp phí.", ["05 ngày"])
    assert page.get_element_by_id("text2-art_1__cl_3").getnext().text.strip() == REPEAL
    assert page.xpath("//*[@id='c1']/@rowspan | //*[@id='c2']/@colspan") == ["2", "2"]
    assert page.xpath("//h3[@id='art_2__q__art_9']") == page.xpath("//@src | //link") == []
    ids = page.xpath("//@id")
    assert len(set(ids)) == len(ids) and {href[1:] for href in page.xpath("//@href")} <= set(ids)


def test_our_reader_reads_the_footnotes_back():
    source = read(docx.render([LAW]), "law.docx")
    footnotes = [source.text[note.start : note.end] for note in source.footnotes]
    assert len(footnotes) == len(CHANGES) and footnotes[3].endswith(REPEAL)
    assert source.text[source.footnotes[3].anchor :].startswith(" (được bãi bỏ)")
    for words in ("Bản không chính thức", "1. Trong 05 ngày phải nộp phí.", "[Ngưng hiệu lực]", "Đổi chỗ hai ý."):
        assert words in source.text


def test_a_word_file_has_headings_spans_and_a_header():
    file = docx.render([LAW])
    styles = word_part(file, "word/document.xml", "//w:pStyle/@w:val | //w:rStyle/@w:val")
    assert [style[-1] for style in styles if style.startswith("Heading")] == ["2", "5", "5", "1", "1"]
    assert set(styles) <= set(word_part(file, "word/styles.xml", "//@w:styleId"))
    assert word_part(file, "word/document.xml", "//w:tcPr/*/@w:val") == ["restart", "2", "continue"]
    touching = "//w:r[w:footnoteReference]/following-sibling::*[1][w:footnoteReference]"
    assert word_part(file, "word/document.xml", touching) == []
    assert "không chính thức · Chưa đầy đủ" in word_part(file, "word/header.xml", "string()")


def test_only_a_word_file_that_we_last_saved_is_written_over(tmp_path):
    path, ours = tmp_path / "law.docx", docx.render([LAW])
    for content in (word_file(word_paragraph("Hợp đồng")), ours[:-100], b"mine"):
        path.write_bytes(content)
        with pytest.raises(OutputError, match="not last saved by Glossator"):
            check_output(path, "docx")
    path.write_bytes(ours)
    check_output(path, "docx")
    with pytest.raises(OutputError, match=r"cannot write html as \.docx"):
        check_output(path, "html")


def test_a_law_is_an_act_with_its_history():
    find = valid_akn(LAW)
    assert [etree.QName(part).localname for part in find("a:act/*")] == [
        *("meta", "preface", "body", "conclusions", "attachments")
    ]
    expression = "a:act/a:meta//a:FRBRExpression/a:FRBR"
    assert find(f"{expression}uri/@value") == ["/akn/vn/act/decree/2021-01-05/901-2021-nđ-cp/vie@2023-01-01"]
    assert find(f"{expression}authoritative/@value | //g:text/@complete") == ["false", "false"]
    assert find("//a:eventRef/@date") == ["2021-01-05", "2022-03-01"]
    assert find("//a:textualMod[@type='repeal']/a:destination/@href") == ["#art_1__cl_3", "#art_1__cl_1"]
    assert find("//*[@status]/@eId") == ["art_1__cl_3", "art_2"]
    assert find("string(//*[@eId='art_1__cl_1']//a:p)") == "Trong 05 ngày phải nộp phí."
    assert "Đổi chỗ hai ý." in find("string(//a:note[@placementBase='#art_2'])")


def test_provisions_are_a_portion_and_none_is_written_twice():
    find = valid_akn(dated(ARTICLE.children[0], ARTICLE, changes=CHANGES))
    assert find("a:portion/a:portionBody/*/@eId") == ["art_1"]


@given(texts())
def test_any_tree_is_valid_akoma_ntoso_with_its_nodes_in_order(text):
    find = valid_akn(text)
    ids = [node.id for node in walk(text.nodes)]
    written = [eid for eid in find("//@eId") if eid in ids]
    assert sorted(written) == sorted(ids) and [eid for eid in written if eid != ids[0]] == ids[1:]
    assert {link[1:] for link in find("//@*[starts-with(., '#')]")} <= set(find("//@eId"))


@given(texts())
def test_any_tree_is_a_word_file_with_a_footnote_for_each_change(text):
    file = docx.render([text, text])
    called = word_part(file, "word/document.xml", "//w:footnoteReference/@w:id")
    assert called == word_part(file, "word/footnotes.xml", "w:footnote[not(@w:type)]/@w:id")
    assert len(set(called)) == len(called) >= 2 * len(text.changes)
    assert word_part(file, "word/document.xml", "//w:tc/*[last()][not(self::w:p)] | //w:tr[not(w:tc)]") == []


@given(texts())
def test_text_stays_text_on_a_terminal_and_a_page(text):
    comparison = compare(dated(ORIGINAL, on=date(2021, 6, 1)), text)
    assert (on_terminal(text) + on_terminal(comparison)).replace("\n", "").isprintable()
    for page in (html.render_texts([text]), html.render_comparison(comparison)):
        assert page.count(b"<script>") == 1
