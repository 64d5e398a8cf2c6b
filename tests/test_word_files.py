import pytest
from builders import FIXTURES, docx, odt, read, word_paragraph

NUMBERED = """NGHỊ ĐỊNH
Điều 1. Phạm vi
1. Khoản một:
a) điểm a;
b) điểm b.
Đoạn giữa
2. Khoản hai.
Điều 2. Hiệu lực
1. Bãi bỏ MỚI xong.
[1] Chú thích."""
LEVELS = "".join(
    f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/></w:lvl>'
    for depth, (style, pattern) in enumerate([("decimal", "Điều %1."), ("decimal", "%2."), ("lowerLetter", "%3)")])
)
NUMBERING = f"""<w:abstractNum w:abstractNumId="0">{LEVELS}</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/>
<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>"""


def item(text, depth, instance=1):
    return word_paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{instance}"/></w:numPr>')


def numbered_docx():
    changed = """<w:r><w:t>Bãi bỏ </w:t></w:r><w:del><w:r><w:delText>CŨ</w:delText></w:r></w:del>
    <w:ins><w:r><w:t>MỚI</w:t></w:r></w:ins><w:r><w:footnoteReference w:id="2"/></w:r><w:r><w:t> xong.</w:t></w:r>
    <w:r><w:rPr><w:vanish/></w:rPr><w:t>ẨN</w:t></w:r>"""
    paragraphs = [word_paragraph("NGHỊ ĐỊNH"), item("Phạm vi", 0), item("Khoản một:", 1), item("điểm a;", 2)]
    paragraphs += [item("điểm b.", 2), word_paragraph("Đoạn giữa"), item("Khoản hai.", 1), item("Hiệu lực", 0)]
    note = f'<w:footnote w:id="2">{word_paragraph("Chú thích.")}</w:footnote>'
    return docx("".join(paragraphs) + item(changed, 1), numbering=NUMBERING, footnotes=note)


def numbered_odt():
    levels = "".join(
        f'<text:list-level-style-number text:level="{depth}" style:num-prefix="{before}" style:num-suffix="{after}"'
        f' style:num-format="{style}"/>'
        for depth, before, after, style in [(1, "Điều ", ".", "1"), (2, "", ".", "1"), (3, "", ")", "a")]
    )

    def items(*texts, attributes=""):
        content = "".join(f"<text:list-item>{text}</text:list-item>" for text in texts)
        return f"<text:list {attributes}>{content}</text:list>"

    def p(text):
        return f"<text:p>{text}</text:p>"

    note = (
        f"<text:note><text:note-citation>1</text:note-citation><text:note-body>{p('Chú thích.')}</text:note-body>"
        f"</text:note>"
    )
    body = f"<text:tracked-changes>{p('CŨ')}</text:tracked-changes>{p('NGHỊ ĐỊNH')}"
    body += items(
        p("Phạm vi") + items(p("Khoản một:") + items(p("điểm a;"), p("điểm b."))), attributes='text:style-name="L"'
    )
    body += p("Đoạn giữa") + items(
        items(p("Khoản hai.")),
        p("Hiệu lực") + items(p(f"Bãi bỏ MỚI{note}<text:s/>xong.")),
        attributes='text:style-name="L" text:continue-numbering="true"',
    )
    return odt(body, f'<text:list-style style:name="L">{levels}</text:list-style>')


def numbered_rtf():
    head = r"{\rtf1\ansi{\fonttbl{\f0\fcharset0 Times;}}{\header Trang 1\par}{\*\generator X}"
    lines = [line.replace(" ", r"\tab}", 1) for line in NUMBERED.splitlines()[:-2]]
    text = "".join((r"{\listtext " + line if "tab" in line else line) + r"\par " for line in lines)
    text += r"1. Bãi bỏ {\deleted CŨ}MỚI{\super\chftn{\*\footnote\chftn Chú thích.}} xong.{\v ẨN}\par}"
    return (head + "".join(c if c.isascii() else rf"\u{ord(c)}\'3f" for c in text)).encode()


FILES = {
    "docx": numbered_docx,
    "odt": numbered_odt,
    "rtf": numbered_rtf,
    "doc": (FIXTURES / "numbered.doc").read_bytes,
}


@pytest.mark.parametrize("form", FILES)
def test_numbering_changes_and_footnotes_read_as_word_shows_them(form):
    assert read(FILES[form](), "always-called.doc").text == NUMBERED


@pytest.mark.parametrize("form", ["docx", "odt", "rtf"])
def test_a_footnote_knows_where_it_is_called(form):
    source = read(FILES[form]())
    assert source.text[: source.footnotes[0].anchor].endswith("Bãi bỏ MỚI")


def test_numbers_come_from_styles_and_may_restart():
    styles = """<w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="Article"><w:basedOn w:val="Base"/></w:style>"""
    body = (
        word_paragraph("Một", '<w:pStyle w:val="Article"/>') + item("Bảy", 0, instance=2) + item("Tám", 0, instance=2)
    )
    assert read(docx(body, numbering=NUMBERING, styles=styles)).text == "Điều 1. Một\nĐiều 7. Bảy\nĐiều 8. Tám"


def test_the_header_table_is_read_and_a_deleted_row_is_not():
    def row(*cells, properties=""):
        content = "".join(f"<w:tc>{word_paragraph(cell)}</w:tc>" for cell in cells)
        return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"

    table = f"<w:tbl>{row('Số: 01/2020/NĐ-CP', 'Hà Nội')}{row('Số: 02', properties='<w:del/>')}</w:tbl>"
    assert read(docx(table)).text == "Số: 01/2020/NĐ-CP\nHà Nội"


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    body = word_paragraph("Nghị định số 01/", "<w:rPr><w:del/></w:rPr>") + word_paragraph("2020/NĐ-CP")
    assert read(docx(body)).text == "Nghị định số 01/2020/NĐ-CP"


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    flat = f"""<?xml version="1.0"?><?mso-application progid="Word.Document"?>
    <!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>
    <d><body><p><r><t>Điều 1&e;</t></r></p></body></d>"""
    assert read(flat.encode()).text == "Điều 1"


STYLED = """Chương I Chung
Điều 1. Một
Điều 2. Hai
Chương II Riêng
Điều 3. Ba
2.1 khoản hiện ra
Số 15−CP ☑ 5 μg ≥ 2 lộ
Hết."""
HIDING = """<w:style w:type="character" w:styleId="Hidden"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Heir"><w:basedOn w:val="Hidden"/></w:style>
<w:style w:type="paragraph" w:styleId="Drafting"><w:rPr><w:vanish/></w:rPr></w:style>"""
DRAFTING, HEIR = '<w:pStyle w:val="Drafting"/>', '<w:rStyle w:val="Heir"/>'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def styled_docx():
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>{more}<w:lvlText w:val="{text}"/>'
        f"</w:lvl>"
        for depth, style, text, more in [
            (0, "upperRoman", "Chương %1", ""),
            (1, "decimal", "Điều %2.", '<w:lvlRestart w:val="0"/>'),
            (2, "decimal", "%1.%3", "<w:isLgl/>"),
        ]
    )
    symbol = '<w:rFonts w:ascii="Symbol"/>'
    signs = '<w:r><w:t>Số 15</w:t><w:sym w:font="Symbol" w:char="F02D"/><w:t>CP </w:t>'
    signs += '<w:sym w:font="Wingdings" w:char="F0FE"/><w:t> 5 </w:t></w:r>'
    body = "".join(map(item, ["Chung", "Một", "Hai", "Riêng", "Ba", "khoản"], [0, 1, 1, 0, 1, 2]))
    body += word_paragraph(run("hiện ") + run("KIỂU ", HEIR) + run("ra")) + word_paragraph("ĐOẠN", DRAFTING)
    body += word_paragraph(signs + run("m", symbol) + run("g ") + run("\uf0b3", symbol) + run(" 2"))
    body += word_paragraph(run("ẨN ") + run("lộ", '<w:vanish w:val="0"/>'), DRAFTING) + word_paragraph("Hết.")
    return docx(body, numbering=NUMBERING.replace(LEVELS, levels), styles=HIDING)


@pytest.mark.parametrize("file", [styled_docx, (FIXTURES / "styled.doc").read_bytes])
def test_running_and_legal_numbers_hidden_styles_and_symbols_read_as_word_shows_them(file):
    assert read(file()).text == STYLED


def test_two_styles_that_hide_cancel_out():
    assert read(docx(word_paragraph(run("ẨN") + run("Hiện", HEIR), DRAFTING), styles=HIDING)).text == "Hiện"


def test_a_tables_style_hides_its_own_words_only():
    styles = HIDING + '<w:style w:type="table" w:styleId="Notes"><w:rPr><w:vanish/></w:rPr></w:style>'
    cell = word_paragraph(run("ẨN ") + run("Một ", '<w:vanish w:val="0"/>') + run("Hai", HEIR))
    table = f'<w:tbl><w:tblPr><w:tblStyle w:val="Notes"/></w:tblPr><w:tr><w:tc>{cell}</w:tc></w:tr></w:tbl>'
    assert read(docx(table + word_paragraph("Ba"), styles=styles)).text == "Một Hai\nBa"


def test_a_hidden_paragraph_takes_a_number_and_does_not_show_it():
    skipped = word_paragraph("", '<w:numPr><w:numId w:val="1"/></w:numPr><w:rPr><w:vanish/></w:rPr>')
    assert read(docx(skipped + item("Hai", 0), numbering=NUMBERING)).text == "Điều 2. Hai"


def test_opendocument_styles_hide_and_show_by_inheritance():
    styles = "".join(
        f'<style:style style:name="{name}" style:family="{family}" style:parent-style-name="{parent}">'
        f"<style:text-properties {properties}/></style:style>"
        for name, family, parent, properties in [
            ("Drafting", "paragraph", "", 'text:display="none"'),
            ("P1", "paragraph", "Drafting", ""),
            ("T1", "text", "", 'text:display="true"'),
            ("T2", "text", "T1", 'style:font-name="Symbol1"'),
        ]
    )
    styles += '<style:font-face style:name="Symbol1" svg:font-family="Symbol" xmlns:svg="{}"/>'.format(
        "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
    )
    body = """<text:section text:display="none"><text:p>PHẦN</text:p></text:section><text:p text:style-name="P1">ẨN
    <text:span text:style-name="T1">5 </text:span><text:span text:style-name="T2">m</text:span>ẨN</text:p>"""
    assert read(odt(body, styles)).text == "5 μ"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"{\upr{?i?u 1}{\*\ud{\u272?i\u7873?u 1}}}", "Điều 1"),
        (r"{\info{\upr{\title ?}{\*\ud{\u272?}}}}A", "A"),
        (r"A\u8211\endash B\u160\~Decree", "A–B Decree"),
        (r"{\uc2\u272\'81\'67i}\u7873 eu {\uc0\u272 i}\u7873\bin2 }}u", "Điều Điều"),
        (r"\u272{i}\u7873\u7873?u", "Điềều"),
        (r"A\u-10187?\u-9216?", "A\U0001d400"),
        (r"5 {\f1 m}g {\f1\'b3\u-4051?}2", "5 μg ≥−2"),
        (r'15{\field{\*\fldinst SYMBOL 45 \\f "Symbol" \\s 12}{\fldrslt\f1}}CP', "15−CP"),
    ],
)
def test_rtf_gives_each_character_once(body, text):
    fonts = r"{\fonttbl{\f0 Times{\*\falt Symbol};}{\f1\fcharset2{\*\panose 0505}Symbol;}}"
    assert read((r"{\rtf1\ansi" + fonts + body + r"\par}").encode()).text == text
