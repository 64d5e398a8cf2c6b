"""Markdown gives what the plain text gives."""

import re
import textwrap

import pytest
from builders import DECREE, docx, read, word_paragraph

from glossator.readers import read_text


def as_pandoc(text):
    text = re.sub(r"(?m)^(\d+|[a-z])([.)]) ", r"\1\\\2 ", text)
    text = re.sub(r"(?m)^(Căn cứ.*)", r"*\1*", re.sub(r"(?m)^(Điều .*|NGHỊ ĐỊNH)$", r"**\1**", text))
    return "\n\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in text.splitlines() if line)


def as_an_assistant(text):
    text = re.sub(r"(?m)^([a-z]\)) ", r"   - **\1** ", re.sub(r"(?m)^Điều", "### Điều", text))
    return "```markdown\n" + text.replace("901/2021/NĐ-CP", "[901/2021/NĐ-CP](https://example.invalid/a_b)") + "```\n"


FORMS = {
    "pandoc": as_pandoc,
    "pandoc on Windows": lambda text: "\ufeff" + as_pandoc(text).replace("\n", "\r\n"),
    "an assistant": as_an_assistant,
    "only escapes": lambda text: re.sub(r"(?m)^([a-z])\)", r"\1\\)", text),
    "a space inside the bold": lambda text: re.sub(r"(?m)^(Điều \d\. )", r"**\1**", text),
    "a comment first": lambda text: f"<!-- image -->\n\n## {text}",
}


@pytest.mark.parametrize("form", FORMS)
def test_markdown_is_read_as_the_plain_text(form):
    assert read(FORMS[form](DECREE).encode(), "decree.md").text == read_text(DECREE).text


def test_clauses_keep_their_numbers_and_a_form_its_blanks():
    body = "3. Phí là 5*3*2 (*) và (*).\n3. Ngày ___/___/2025, <title> ký.\n7. Hết.\n[1]: Luật"
    assert read_text(f"## Điều 1\n{body}").text == f"Điều 1\n{body}"


@pytest.mark.parametrize(
    "text",
    [
        "Mức (*) và (**) tính theo 2*a*b; Căn_cứ Nghị_định ______ ngày __/__/2025.\n* Ghi chú: xem (**).",
        "* IN THE HIGH COURT\n# RAO ..... Petitioner\n*** *** ***\nThe words** were omitted**",
    ],
)
def test_plain_text_keeps_its_asterisks_and_underscores(text):
    assert read_text(text).text == text


@pytest.mark.parametrize(
    "table",
    [
        "| Vùng | Mức phí |\n|---|--:|\n| I | **500** đồng |",
        "+------+-----------+\n| Vùng | Mức phí   |\n+======+===========+\n| I    | **500**   |\n"
        "|      | đồng      |\n+------+-----------+",
        "  Vùng   Mức phí\n  ------ --------------\n  I      **500** đồng",
        "  --------------\n  Vùng   Mức phí\n  ------ -------\n  I      **500**\n         đồng\n\n  --------------",
        "<table>\n<tr><th>Vùng</th><th>Mức\nphí</th></tr><tr><td>I</td><td>500 đồng</td></tr>\n</table>",
    ],
    ids=["pipes", "grid", "simple", "multiline", "HTML"],
)
def test_a_table_keeps_its_cells(table):
    source = read(f"{table}\n\n**Điều 1. Phí**\n".encode(), "fees.md")
    (found,) = source.tables
    cells = [[source.text[cell.start : cell.end].split() for cell in row] for row in found.rows]
    assert cells == [[["Vùng"], ["Mức", "phí"]], [["I"], ["500", "đồng"]]]
    assert source.text.endswith("\nĐiều 1. Phí")


def test_a_cell_past_the_header_is_not_lost():
    assert "Bãi bỏ Điều 5" in read_text("| Mục | Nội dung |\n|---|---|\n| 1 | Phí | Bãi bỏ Điều 5 |").text


@pytest.mark.parametrize("struck", ["~~Luật Đất đai~~", "~~**Luật Đất đai**~~", "~~Luật~~ <strike>Đất đai</strike>"])
def test_struck_out_words_are_read_as_in_word_and_html(struck):
    runs = "<w:r><w:rPr><w:strike/></w:rPr><w:t>Theo Luật Đất đai</w:t></w:r><w:r><w:t> 2013.</w:t></w:r>"
    files = [f"Theo {struck} 2013.".encode(), "<p>Theo <s>Luật Đất đai</s> 2013.".encode(), docx(word_paragraph(runs))]
    assert [read(file).text for file in files] == ["Theo Luật Đất đai 2013."] * 3


def test_a_no_break_space_may_follow_a_headings_mark():
    assert read("#\xa0HỢP ĐỒNG\n\n##\xa0Điều 1. Giá".encode()).text == "HỢP ĐỒNG\nĐiều 1. Giá"


def test_a_few_tags_in_a_text_are_not_its_words():
    assert (
        read_text("Theo Luật <b>Đất đai</b><br>2013.\nGiá < 5 đồng.").text == "Theo Luật Đất đai\n2013.\nGiá < 5 đồng."
    )
