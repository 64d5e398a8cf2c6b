"""A library as rows: each version of each article, and each paragraph of a judgment."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby, pairwise

import pytest
import reports
from builders import instrument
from divided_bench import divided_bench
from ferries import BODY, CITED, KEY, amending, fill, law, other, read
from listed import OLD, data_set

import glossator
from glossator.errors import NotFoundError

AMENDER, GUIDE, RULES, LETTER = "912/2022/QH15", "931/2021/NĐ-CP", "932/2021/QĐ-TTg", "933/2021/TT-BTC"
LAWS = [
    law(", trừ quy định tại khoản 2 Điều này.\n2. Điều 4 của Luật này có hiệu lực từ ngày 01 tháng 07 năm 2021."),
    amending(
        "Sửa đổi, bổ sung khoản 1 Điều 2 như sau:\n“1. Bến phải theo khoản 2 Điều này và Luật Sông nước.”.",
        f"Bổ sung Điều 2a vào sau Điều 2 như sau:\n“Điều 2a. Phí bến\nPhí theo Điều 1 Nghị định số {GUIDE}.”.",
        "Bãi bỏ Điều 3.",
        "Thay thế cụm từ “phao cứu sinh” bằng cụm từ “phao tròn” tại Điều 1.",
    ),
    instrument(
        "915/2023/QH15", "1/10/2023", f"Ngưng hiệu lực Điều 4 {CITED} đến hết ngày 31/03/2024.", issuer="QUỐC HỘI"
    ),
    other(f"{CITED} hết hiệu lực kể từ ngày Luật này có hiệu lực."),
    instrument(GUIDE, "1/4/2021", f"Phạm vi\nNghị định này quy định chi tiết {CITED}.", "Phí\nPhí là 10 đồng."),
    instrument(RULES, "1/4/2021", "Ban hành kèm theo Quyết định này Quy chế bến đò.", issuer="THỦ TƯỚNG CHÍNH PHỦ")
    + "Nơi nhận:\n- Các Bộ;\nTHỦ TƯỚNG\nQUY CHẾ\nBến đò\n(Ban hành kèm theo Quyết định số 932/2021/QĐ-TTg)\n"
    "Điều 1. Giờ mở bến\nBến mở từ 5 giờ.\nĐiều 2. Vé\nVé bán theo Điều 1 Quy chế này và Điều 2 Quyết định này.\n",
    instrument(LETTER, "1/4/2021", issuer="BỘ TÀI CHÍNH").partition("Điều 1.")[0]
    + "Bộ hướng dẫn như sau:\nI. MỨC THU\n1. Mỗi lượt thu 10 đồng.\n2. Trẻ em được miễn.\n",
    instrument("934/2021/NĐ-CP", "1/4/2021", "Phạm vi\nVề bến phà.").replace("Số: 934", "DỰ THẢO\nSố:    "),
]


@pytest.fixture(scope="module")
def laws(tmp_path_factory):
    with glossator.Library(tmp_path_factory.mktemp("rows") / "library.db") as library:
        yield fill(library, *LAWS)


def periods(library, query):
    rows = library.provisions(query)
    return [(str(row.valid_from), str(row.valid_to), row.status, row.complete) for row in rows]


def test_an_article_has_a_new_row_only_when_its_own_words_status_or_completeness_change(laws):
    assert periods(laws, f"Điều 4 {KEY}") == [
        ("None", "2021-06-30", "not_yet_in_force", True),
        ("2021-07-01", "2023-09-30", "in_force", True),
        ("2023-10-01", "2024-03-31", "suspended", True),
        ("2024-04-01", "2024-12-31", "in_force", True),
        ("2025-01-01", "None", "expired", True),
    ]
    *_, repealed = laws.provisions(f"Điều 3 {KEY}")
    assert (repealed.id, repealed.text, repealed.valid_to) == (f"{KEY}#art_3@2023-01-01", "Điều 3. (được bãi bỏ)", None)
    assert [(one.key, one.acting_provision, one.operation) for one in repealed.changes] == [
        (AMENDER, "khoản 3 Điều 1", "repeal")
    ]
    _, before, after, _ = laws.provisions(f"Điều 1 {KEY}")
    assert (before.text, before.complete, after.complete) == (after.text, True, False)
    assert [one.operation for one in after.unapplied] == ["replace_words"]


def test_an_inserted_article_has_its_place_and_no_words_before_it_comes(laws):
    rows = [row for row in laws.provisions(KEY, date(2022, 1, 1)) if row.kind == "article"]
    assert [row.provision_id for row in rows] == ["art_1", "art_2", "art_2a", "art_3", "art_4", "art_5"]
    assert (rows[2].text, rows[2].status) == (None, "not_yet_in_force")
    assert (rows[3].heading, rows[3].path) == ("Chứng chỉ", ("Chương II HOẠT ĐỘNG", "Mục 1. NGƯỜI LÁI ĐÒ"))
    assert {row.provision for row in laws.provisions(AMENDER) if row.kind == "article"} == {"Điều 1", "Điều 2"}


def test_an_insertion_that_cannot_be_made_stays_visible(library):
    fill(library, law())
    library.add_event(f"Điều 2a {KEY}", "inserts", date(2023, 1, 1))
    rows = [row for row in library.provisions(KEY, date(2024, 1, 1)) if row.kind == "article"]
    assert (rows[2].provision, rows[2].text, rows[2].complete) == ("Điều 2a", None, False)


def assert_rows_agree(library, years):
    days = [date(year, month, 1) - timedelta(back) for year in years for month in (1, 4, 7, 10) for back in (0, 1)]
    with library.transaction():
        for _, group in groupby(list(library.provisions()), lambda row: (row.key, row.provision_id)):
            rows = list(group)
            assert rows[0].valid_from is rows[-1].valid_to is None
            for one, later in pairwise(rows):
                assert one.valid_to + timedelta(1) == later.valid_from
                assert (one.text, one.status, one.complete) != (later.text, later.status, later.complete)
            for day in [*days, *filter(None, (day for row in rows for day in (row.valid_from, row.valid_to)))]:
                (row,) = (row for row in rows if row.covers(day))
                text = library.text(row.key, day, provisions=[row.provision] if row.provision else [])
                assert (row.status, row.complete) == (text.status, text.complete), (row.id, day)
                assert row.kind != "article" or row.text == text.text, (row.id, day)


def test_rows_agree_with_text_and_status_on_every_day_and_leave_no_gap(laws):
    assert_rows_agree(laws, range(2021, 2026))
    assert periods(laws, f"Điều 1 {AMENDER}")[-1][:3] == ("2025-01-01", "None", "expired")  # spent with its law


def test_rows_agree_with_a_register_too(library, tmp_path):
    glossator.import_vbpl(library, data_set(tmp_path / "register"))
    assert_rows_agree(library, [2015, 2020])
    assert periods(library, f"Điều 1 {OLD}")[-1][:3] == ("2020-07-01", "None", "unknown")  # no text ends it


@pytest.mark.parametrize("day", [date(2019, 1, 1), date(2023, 12, 31), date(2030, 1, 1)])
def test_a_date_picks_rows_of_the_full_export_which_have_each_line_once(laws, day):
    rows = list(laws.provisions(on=day))
    assert rows == [row for row in laws.provisions() if row.covers(day)]
    for key, own in groupby(rows, lambda row: row.key):
        assert "\n".join(row.text for row in own if row.text) == laws.text(key, day).text


def test_an_attached_regulation_has_articles_of_its_own_and_a_draft_is_never_in_force(laws):
    rows = list(laws.provisions(on=date(2022, 1, 1)))
    attached = [row for row in rows if row.key == RULES and row.heading == "Vé"]
    assert [(row.provision, [cite.articles for cite in row.cites]) for row in attached] == [
        ("Điều 2 Phụ lục kèm-theo", [("Điều 1 Phụ lục kèm-theo",), ("Điều 2",)])
    ]
    assert {(row.status, row.complete) for row in rows if row.key.startswith("text:")} == {("unknown", False)}


def test_citations_are_resolved_also_in_what_an_amendment_wrote(laws):
    cites = [(row, cite) for row in laws.provisions(f"Chương I {KEY}", date(2024, 1, 1)) for cite in row.cites]
    assert [(cite.text, cite.key, cite.provisions, cite.internal, cite.held) for _, cite in cites] == [
        ("khoản 2 Điều này", KEY, ("khoản 2 Điều 2",), True, True),
        ("Luật Sông nước", None, (), False, False),
        (f"Nghị định số {GUIDE}", GUIDE, ("Điều 1",), False, True),
    ]
    assert all(row.text[cite.start : cite.end] == cite.text and cite.resolved == bool(cite.key) for row, cite in cites)


@pytest.mark.parametrize(
    ("words", "key", "articles", "held"),
    [
        (f"Chương II {CITED}", KEY, ("Chương II Phần I",), True),
        (f"Mục 2 Chương II {CITED}", KEY, ("Mục 2 Chương II Phần I",), True),
        (f"các điều từ Điều 2 đến Điều 4 {CITED}", KEY, ("Điều 2", "Điều 3", "Điều 4"), True),
        (f"Điều 90 {CITED}", KEY, (), False),
        ("Phụ lục I", GUIDE, (), False),
        ("Điều 90", None, (), False),
    ],
)
def test_a_link_names_only_rows_that_exist(library, words, key, articles, held):
    fill(library, law(body=f"Phần I\nBẾN\n{BODY}"), instrument(GUIDE, "1/4/2021", f"Phí\nPhí thu theo {words}."))
    cites = [cite for row in library.provisions(f"Điều 1 {GUIDE}", date(2022, 1, 1)) for cite in row.cites]
    assert [(cite.key, cite.articles, cite.held) for cite in cites] == [(key, articles, held)]


def test_a_law_that_gives_its_own_name_links_to_itself_and_not_to_its_predecessor(library):
    fill(library, law(), other("Phí\nPhí theo Điều 2 của Luật Bến đò.", title="BẾN ĐÒ"))
    cites = [cite for row in library.provisions("Điều 1 920/2024/QH15", date(2026, 1, 1)) for cite in row.cites]
    assert [(cite.key, cite.internal) for cite in cites] == [("920/2024/QH15", True)]


def test_copies_give_one_set_of_rows_and_a_stale_library_none_that_is_complete(library, notices):
    library.add(replace(read(law()), source="a.txt", analysis_version="older"))
    library.add(replace(read(law(". Hết.")), source="b.txt"))
    rows = list(library.provisions())
    assert len({row.id for row in rows}) == len(rows)
    assert {(row.stale, row.complete) for row in rows} == {(True, False)}
    assert "stale" in notices[-1]


def test_a_query_must_name_what_is_held(laws):
    assert {row.provision for row in laws.provisions(f"điểm a khoản 2 Điều 2 {KEY}")} == {"Điều 2"}
    for query in (f"Điều 9 {KEY}", "45/2019/QH14"):
        with pytest.raises(NotFoundError):
            next(laws.provisions(query))


def test_a_write_between_rows_neither_changes_them_nor_is_lost(library):
    rows = fill(library, law(), LAWS[4]).provisions()
    next(rows)
    fill(library, LAWS[3])
    assert "expired" not in {next(rows).status for _ in range(20)}
    rows.close()
    assert len(library) == 3


def test_a_judgment_gives_all_its_words_as_paragraphs_with_roles_and_opinions(library):
    library.add(judgment := divided_bench())
    rows = list(library.provisions())
    assert " ".join(row.text for row in rows).split() == judgment.text.split()
    assert len({row.id for row in rows}) == len(rows)
    assert {row.status for row in rows} == {None}
    court, dissent = (row for row in rows if row.provision == "para 2")
    assert [(row.provision_id, row.opinion, row.role) for row in (court, dissent)] == [
        ("para-2", "court", "RATIO"),
        ("opinion-2__para-2", "dissent", "RATIO"),
    ]
    assert dissent.text[dissent.sentences[-1].start : dissent.sentences[-1].end].endswith("Contract Act, 1872.")
    assert ("Indian Contract Act, 1872", ("Section 151",)) in {(cite.key, cite.provisions) for cite in dissent.cites}
    assert [(row.provision, row.opinion) for row in rows if "regret" in row.text] == [(None, "dissent")]
    assert [row.opinion for row in rows if row.kind == "footnote"] == ["court", "dissent"]


def test_a_case_is_resolved_with_its_treatment_from_the_day_of_the_judgment(library):
    earlier = reports.decided("Mira Sen v. State of Goa", "(2001) 19 SCC 901", "2001-02-03")
    overruled = reports.treated(reports.case("Mira Sen v. State of Goa", "(2001) 19 SCC 901"), "overruled")
    reports.fill(library, earlier, reports.citing(1, overruled, reports.case("Nobody")))
    assert [(cite.key, cite.held, cite.treatment) for row in library.provisions() for cite in row.cites] == [
        ("(2001) 19 SCC 901", True, "overruled"),
        (None, False, None),
    ]
    assert {row.key for row in library.provisions(on=date(2025, 3, 2))} == {"(2001) 19 SCC 901"}
