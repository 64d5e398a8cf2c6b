import json

import pytest
from builders import DECREE, FIXTURES, docx, odt, read, word_paragraph
from hypothesis import given
from hypothesis import strategies as st

import glossator
from glossator import Document
from glossator.readers.formats.alignment import counterparts

MERGED = [[("A", 2, 2), "B"], ["C\nC2"], ["D", "", "E"]]
INNER = [["F", "G"], ["H", "I"]]
TWO_COLUMNS, STARTS, CONTINUES = '<w:gridSpan w:val="2"/>', '<w:vMerge w:val="restart"/>', "<w:vMerge/>"


def tables(source):
    """Each cell's words, with its columns and rows if it is merged."""

    def shown(cell):
        words = source.text[cell.start : cell.end]
        return words if cell.columns == cell.rows == 1 else (words, cell.columns, cell.rows)

    return [[list(map(shown, row)) for row in table.rows] for table in source.tables]


def word_cell(content, properties=""):
    blocks = content if content.startswith(("<w:p>", "<w:tbl>")) else word_paragraph(content)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{blocks}</w:tc>"


def word_row(*cells):
    return "".join(map(word_cell, cells))


def word_table(*rows):
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"


def word_body():
    merged = word_table(
        word_cell("A", TWO_COLUMNS + STARTS) + word_cell("B"),
        word_cell("", TWO_COLUMNS + CONTINUES) + word_cell(word_paragraph("C") + word_paragraph("C2")),
        word_row("D", "", "E"),
    )
    layout = word_table(word_row(word_table(*(word_row(*row) for row in INNER)) + word_paragraph(""), "Side"))
    return word_paragraph("Before") + merged + word_paragraph("Between") + layout + word_paragraph("After")


def odt_cell(content, attributes=""):
    blocks = content if content.startswith("<") else f"<text:p>{content}</text:p>"
    return f"<table:table-cell {attributes}>{blocks}</table:table-cell>"


def odt_table(*rows):
    return f"<table:table>{''.join(f'<table:table-row>{row}</table:table-row>' for row in rows)}</table:table>"


def odt_file():
    covered = "<table:covered-table-cell/>"
    merged = odt_table(
        odt_cell("A", 'table:number-columns-spanned="2" table:number-rows-spanned="2"') + covered + odt_cell("B"),
        2 * covered + odt_cell("<text:p>C</text:p><text:p>C2</text:p>"),
        odt_cell("D") + odt_cell("") + odt_cell("E"),
    )
    layout = odt_table(odt_cell(odt_table(*("".join(map(odt_cell, row)) for row in INNER))) + odt_cell("Side"))
    return odt(f"<text:p>Before</text:p>{merged}<text:p>Between</text:p>{layout}<text:p>After</text:p>")


NESTED_ROW_END = rb"{\*\nesttableprops\trowd\cellx4\cellx8\nestrow}{\nonesttables\par}"
FILES = {
    "docx": docx(word_body()),
    "odt": odt_file(),
    "rtf": rb"{\rtf1 Before\par\trowd\clvmgf\cellx20\cellx30\pard\intbl A\cell B\cell\row"
    rb"\pard\intbl\cell C\par C2\cell\trowd\clvmrg\cellx20\cellx30\row"
    rb"\trowd\cellx10\cellx20\cellx30\pard\intbl D\cell\cell E\cell\row\pard Between\par"
    rb"\trowd\cellx10\cellx20\pard\intbl\itap2 F\nestcell G\nestcell%b H\nestcell I\nestcell%b"
    rb"\pard\intbl\cell Side\cell\row\pard After}" % (NESTED_ROW_END, NESTED_ROW_END),
    "html": b"""<p>Before<table><tr><th colspan=2 rowspan=2>A<th>B<tr><td><p>C<p>C2<tr><td>D<td>&nbsp;<td>E</table>
    Between<table><tr><td><table><tr><td>F<td>G<tr><td>H<td>I</table><td>Side</table>After""",
}


@pytest.mark.parametrize("form", FILES)
def test_each_format_gives_merged_cells_and_innermost_tables(form):
    source = read(FILES[form])
    assert source.text == "Before\nA\nB\nC\nC2\nD\nE\nBetween\nF\nG\nH\nI\nSide\nAfter"
    assert tables(source) == [MERGED, INNER]
    assert [source.text[table.start : table.end] for table in source.tables] == ["A\nB\nC\nC2\nD\nE", "F\nG\nH\nI"]


def test_a_binary_word_file_keeps_wide_rows_together_and_neighbouring_tables_apart():
    """The fixture is `word_body()` and three more tables, saved as .doc by LibreOffice."""
    wide = [[("W", 2, 1)] * 10, ["X"] * 20, ["Y"] * 20]
    assert tables(read((FIXTURES / "tables.doc").read_bytes())) == [MERGED, INNER, [["J", "K"]], [["L", "M"]], wide]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [("abcd", "acd", "a-cd"), ("acd", "abcd", "acd"), ("axyd", "aXYd", "aXYd"), ("aab", "", "---"), ("ab", "Xa", "a-")],
)
def test_two_readings_are_matched_across_what_one_lacks(ours, theirs, expected):
    assert "".join(theirs[found.start : found.stop] or "-" for found in counterparts(ours, theirs)) == expected


def test_an_empty_cell_starts_at_its_tables_next_words():
    source = read(b"<p>Before<table><tr><td><td>A<td><tr><td>B<td></table>After")
    a, b = source.text.index("\nA\n") + 1, source.text.index("\nB\n") + 1
    spans = [(cell.start, cell.end) for row in source.tables[0].rows for cell in row]
    assert spans == [(a, a), (a, a + 1), (b, b), (b, b + 1), (b + 1, b + 1)]


def test_frames_and_empty_grids_are_no_tables_and_do_not_hide_one():
    frame, empty = "<table><tr><td>A<tr><td>B</table>", "<table><tr><td><td></table>"
    assert tables(read(f"<p>Before{frame}{empty}".encode())) == []
    assert tables(read(f"<table><tr><td>{frame}<td>{empty}C</table>".encode())) == [[["A\nB", "C"]]]


def test_cells_keep_their_words_through_cleaning_joining_and_a_legacy_font():
    rows = [["1.", " NghÞ  ®Þnh \u200b cña ChÝnh phñ"], ["2.", "®iÒu kho¶n"]]
    source = read(docx(word_paragraph("C¨n cø luËt sè 5") + word_table(*(word_row(*row) for row in rows))))
    assert source.text == "Căn cứ luật số 5\n1. Nghị định của Chính phủ\n2. điều khoản"
    assert tables(source) == [[["1.", "Nghị định của Chính phủ"], ["2.", "điều khoản"]]]


def test_a_footnote_is_called_from_a_cell_and_its_own_table_is_left_out():
    call = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    note = f'<w:footnote w:id="2">{word_table(word_row("N", "O"))}</w:footnote>'
    word = read(docx(word_table(word_row(f"{call}<w:r><w:t> A</w:t></w:r>", "B")), footnotes=note))
    rich = read(rb"{\rtf1\intbl A{\footnote\pard\intbl N\cell O\cell\row}\cell B\cell\row}")
    assert word.text.endswith("[1] N O") and rich.text.endswith("[1] N O")
    assert tables(word) == tables(rich) == [[["A", "B"]]]


def test_deleted_and_hidden_rows_are_left_out():
    word = docx(word_table("<w:trPr><w:del/></w:trPr>" + word_row("X", "Y"), word_row("A", "B")))
    rich = rb"{\rtf1\intbl{\deleted X\cell Y\cell}\row A\cell B\cell\row}"
    page = b"<table><tr hidden><td>X<td>Y<tr><td>A<td hidden>Z<td>B</table>"
    assert [tables(read(data)) for data in (word, rich, page)] == [[[["A", "B"]]]] * 3


def test_word_rows_keep_their_columns_and_no_words_are_merged_away():
    table = word_table(
        word_cell("A", '<w:hMerge w:val="restart"/>') + word_cell("", "<w:hMerge/>") + word_cell("B", STARTS),
        '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' + word_cell("C") + word_cell("D", CONTINUES),
    )
    assert tables(read(docx(table))) == [[[("A", 2, 1), "B"], ["", "C", "D"]]]


def test_a_cell_spans_no_further_than_its_group_of_rows():
    page = b"<table><thead><tr><td rowspan=5>A<td>B</thead><tbody><tr><td rowspan=0>C<td>D<tr><td>E</tbody></table>"
    assert tables(read(page)) == [[["A", "B"], [("C", 1, 2), "D"], ["E"]]]


@pytest.mark.parametrize(
    ("span", "cell"),
    [(10**9, ("A", 1000, 1)), ("9" * 5000, ("A", 1000, 1)), (-1, "A"), (0, "A"), ("x", "A")],
    ids=range(5),
)
def test_spans_are_bounded(span, cell):
    spans = f'table:number-columns-repeated="{span}" table:number-rows-spanned="{span}"'
    files = [
        f'<table><tr><td colspan="{span}" rowspan="{span}">A<td>B</table>'.encode(),
        docx(word_table(word_cell("A", f'<w:gridSpan w:val="{span}"/>') + word_cell("B"))),
        odt(odt_table(odt_cell("A", spans) + odt_cell("B"))),
    ]
    assert [tables(read(data)) for data in files] == [[[[cell, "B"]]]] * 3


HTML_PIECES = "<table> </table> <tr> </tr> <td> </td> <caption> <div> <main> </main> <nav> </nav> A b 1.".split()  # noqa: SIM905
RTF_PIECES = [
    *(rf"\{word} " for word in "pard intbl itap2 itap999999999 par cell nestcell row trowd clmrg clvmrg".split()),  # noqa: SIM905
    *(r"\cellx9 ", r"\trleft9 ", r"\v ", r"\v0 ", NESTED_ROW_END.decode(), "A", "b", "1."),
]


@given(
    st.lists(st.sampled_from(HTML_PIECES), max_size=40).map(lambda pieces: f"<p>Start{''.join(pieces)}")
    | st.lists(st.sampled_from(RTF_PIECES), max_size=40).map(lambda pieces: rf"{{\rtf1 Start\par {''.join(pieces)}}}")
)
def test_tables_and_cells_are_in_order_whatever_the_markup(markup):
    try:
        source = read(markup.encode())
    except glossator.ReadError as error:
        assert str(error) == "holds no text"
        return
    offsets = [0]
    for table in source.tables:
        assert table.start < table.end
        offsets += [
            table.start,
            *(at for row in table.rows for cell in row for at in (cell.start, cell.end)),
            table.end,
        ]
    assert offsets == sorted(offsets) and offsets[-1] <= len(source.text)


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    """Read in a process of its own, as a .docx is."""
    path = tmp_path_factory.mktemp("tables") / "decree.docx"
    path.write_bytes(docx("".join(map(word_paragraph, DECREE.splitlines())) + word_body()))
    (document,) = glossator.Analyzer().stream(path)
    return document


def test_tables_survive_analysis_and_json(analysed):
    assert tables(Document.from_dict(json.loads(json.dumps(analysed.to_dict())))) == [MERGED, INNER]


def test_tables_survive_parquet(analysed, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    from glossator.writers.parquet import write

    with (tmp_path / "out.parquet").open("wb") as file:
        write([analysed], file)
    (row,) = parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert tables(Document.from_dict(row)) == [MERGED, INNER]
