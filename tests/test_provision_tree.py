"""The provision tree, through the outline and through a text that nothing has changed."""

from ferries import BODY, KEY, amending, fill, law, read, text

import glossator

ANNEXES = """.
CHỦ TỊCH QUỐC HỘI
PHỤ LỤC I
NỘI QUY MẪU
Điều 1. Giờ mở bến
Bến mở từ 5 giờ.
PHỤ LỤC II
CÁC LOẠI ĐÒ
1. Đò chèo.
2. Đò máy."""


def ids(source):
    return {division.citation: division.id for division in read(source).outline}


def test_a_section_belongs_to_its_chapter_and_an_article_to_neither():
    found = ids(law())
    assert found["Mục 2 Chương II"] == "chp_II__sec_2"
    assert found["điểm b khoản 2 Điều 2"] == "art_2__cl_2__pt_b"
    assert found["Điều 4"] == "art_4"


def test_an_annex_has_provisions_of_its_own():
    found = ids(law(ANNEXES))
    assert (found["Điều 1"], found["Điều 1 Phụ lục I"]) == ("art_1", "annex_I__art_1")


def test_a_number_that_is_used_twice_gives_two_ids():
    outline = read(law(body=BODY.replace("Điều 4. Áo phao", "Điều 3. Áo phao"))).outline
    assert [division.id for division in outline if division.citation == "Điều 3"] == ["art_3", "art_3_2"]


def test_an_insertion_moves_no_id(library):
    fill(library, law(), amending("Bổ sung Điều 2a vào sau Điều 2 như sau:\n“Điều 2a. Biển báo\nBến có biển báo.”."))
    before, after = (
        {node.id: node.line for node in text(library, on=day).nodes[0].walk()} for day in ("2022-01-01", "2024-01-01")
    )
    assert before.items() < after.items() and after.keys() - before.keys() == {"art_2a", "art_2a__para_1"}


def test_quoted_text_is_a_subtree_and_no_part_of_the_outline(library):
    source = amending("Sửa đổi Điều 4 như sau:\n“Điều 4. Áo phao\n1. Chủ đò phát áo phao.\n2. Khách mặc áo phao.”.")
    assert list(ids(source)) == ["Điều 1", "khoản 1 Điều 1", "Điều 2"]
    (clause,) = fill(library, source).text("khoản 1 Điều 1 912/2022/QH15").nodes
    assert [node.kind for node in clause.walk()] == ["clause", "quotation", "article", "clause", "clause"]


def test_a_citation_that_wraps_to_a_new_line_is_no_article():
    wrapped = BODY.replace(
        "phải mặc áo phao.", "phải mặc áo phao theo quy định tại\nĐiều 12. Luật Đường sông năm 2019."
    )
    assert ids(law(body=wrapped)) == ids(law())


def test_an_unchanged_text_loses_no_word(library):
    assert text(fill(library, law(ANNEXES))).text.split() == law(ANNEXES).split()


def test_a_table_stays_a_table(library, tmp_path):
    table = "<table><tr><td>Loại đò</td><td>Số khách</td></tr><tr><td>1. Đò chèo</td><td>12</td></tr></table>"
    page = "".join(f"<p>{line}</p>" for line in law().splitlines())
    file = tmp_path / "law.html"
    file.write_text(f"<meta charset=utf-8>{page.replace('<p>Chương III', f'{table}<p>Chương III')}", encoding="utf-8")
    library.add(glossator.analyze(file))
    assert text(library, "Điều 4").text.splitlines()[-2:] == ["Loại đò\tSố khách", "1. Đò chèo\t12"]
    assert library.status(f"khoản 1 Điều 4 {KEY}").status == "unknown"
