"""A query is honoured whole."""

from datetime import date

import pytest
from builders import judgment
from shelf import LAW, MARKETS, OLD, acting, status

import glossator
from glossator import LibraryError

ON = date(2025, 6, 1)


@pytest.mark.parametrize(
    "query",
    [
        "Thông tư 901/2021",
        "Thông tư số 901/2021/NĐ-CP",
        "tt 901",
        "Circular 901/2021",
        "Luật 901/2021/NĐ-CP",
        "Nghị định 901/2021 ngày 11/3/2021",
        "901/2021/NĐ-CP năm 2019",
        "Nghị định 901/2021 của Bộ Tài chính",
        "Nghị định 901/2021 về xe máy",
        "Nghị định 903/2022 và 901/2021",
        "dự thảo Nghị định 901/2021",
        "Article 3 901/2021",
        "Điều ba 901/2021",
        "Điều 99 901/2021",
        "Mục 7 901/2021",
        "Điều 3 Chương I 901/2021",
        "Điều 3 Mục 9 Chương II 901/2021",
        "Quyết định 905/2019/QĐ-TTg của Bộ Tài chính",
        "khoản 9 Điều 2 901/2021",
        "Luật Đất đai 20/2019/QH14",
        "Luật Đo đạc 2019 sửa đổi",
        "901/2021/NĐ-CP" + " " * 500 + "Điều 3",
        "Điều 3 2024:DHC:99001",
        "Mehta v. State, 2024:DHC:99001",
        "Riverside Cold Storage v Northern Orchards 1999",
    ],
)
def test_a_query_that_fits_only_in_part_finds_and_changes_nothing(examples, query):
    examples.add(glossator.analyze(LAW))
    answer = examples.status(query, ON)
    assert (answer.status, answer.treatment, examples.find(query)) == ("unknown", (), [])
    for call in (examples.remove, examples.show, examples.document, lambda q: examples.add_event(q, "ends", ON)):
        with pytest.raises(LibraryError):
            call(query)
    assert (len(examples), examples.corrections()) == (6, [])


@pytest.mark.parametrize(
    ("query", "key"),
    [
        (
            "Nghị định số 901/2021/NĐ-CP ngày 10/3/2021 của Chính phủ quy định về dịch vụ xe đạp công cộng",
            "901/2021/NĐ-CP",
        ),
        ("Nghị định của Chính phủ số 901/2021/NĐ-CP", "901/2021/NĐ-CP"),
        ("Decree No. 901/2021/ND-CP", "901/2021/NĐ-CP"),
        ("NĐ 901 năm 2021", "901/2021/NĐ-CP"),
        ("Nghị định 903/2022 sửa đổi Nghị định 901/2021 ngày 10/3/2021", "903/2022/NĐ-CP"),
        ("Quyết định 905/2019/QĐ-TTg của Thủ tướng Chính phủ về sử dụng hè phố", "905/2019/QĐ-TTg"),
        ("Luật Đo đạc số 20/2019/QH14 của Quốc hội", "20/2019/QH14"),
        ("Căn cứ Luật Đo đạc ngày 01 tháng 6 năm 2019;", "20/2019/QH14"),
        ("Luật Đo đạc năm 2019 (sửa đổi, bổ sung năm 2022)", "20/2019/QH14"),
        ("Luật Đo đạc số 20/2019/QH14 đã được sửa đổi theo Luật số 35/2022/QH15 ngày 1/1/2022", "20/2019/QH14"),
        ("Luật số 20/2019/QH14 của Quốc hội khóa XIV, có hiệu lực từ 01/7/2019", "20/2019/QH14"),
        ("Thông tư 902/2021 Bộ GTVT", "902/2021/TT-BGTVT"),
        ("Nghị định 901/2021 về dịch vụ xe đạp đô thị", "901/2021/NĐ-CP"),
        ("Điều 2. Điều kiện cung cấp dịch vụ, Nghị định 901/2021", "901/2021/NĐ-CP"),
        ("Điều 3 Chương II Nghị định 901/2021", "901/2021/NĐ-CP"),
        ("Luật ĐĐ 20/2019/QH14", "20/2019/QH14"),
        ("Riverside Cold Storage v. Northern Orchards, 2024:DHC:99001", "2024:DHC:99001"),
        ("Riverside Cold Storage v Northern Orchards (2024)", "2024:DHC:99001"),
    ],
)
def test_a_full_citation_is_found(examples, query, key):
    examples.add(glossator.analyze(LAW))
    assert [document.key for document in examples.find(query)] == [key]


def test_a_near_miss_is_offered_and_a_missing_article_tells_of_the_whole(examples):
    assert [one.key for one in examples.status("Thông tư 901/2021/NĐ-CP").candidates] == ["901/2021/NĐ-CP"]
    assert "as a whole: Ended on 2025-01-01" in examples.status("Điều 99 901/2021", ON).reason
    assert examples.status("904/2024", ON, provisions=["the second article"]).status == "unknown"


def test_removal_takes_no_paraphrase_and_names_the_words_that_do_not_fit(examples):
    with pytest.raises(LibraryError, match="“máy” does not fit"):
        examples.remove("Nghị định 901/2021 về dịch vụ xe đạp máy")


def test_a_section_belongs_to_its_chapter(library):
    divided = OLD.replace("Điều 1.", "Chương I\nMục 1. MỘT\nĐiều 1.").replace("Điều 2.", "Mục 2. HAI\nĐiều 2.")
    library.add(
        glossator.analyze(
            divided.replace("Điều 3.", "Chương II\nMục 1. BA\nĐiều 3.").replace("Điều 4.", "Mục 2. BỐN\nĐiều 4.")
        )
    )
    library.add_event(f"Mục 2 Chương I {MARKETS}", "ends", date(2020, 1, 1))
    asked = ("Điều 2", "Điều 4", "Mục 2 Chương II", "Mục 3 Chương II", "Mục 2")
    assert [status(library, f"{one} {MARKETS}") for one in asked] == [
        "expired",
        "in_force",
        "in_force",
        "unknown",
        "unknown",
    ]


def test_a_search_drops_no_word(examples):
    with pytest.raises(LibraryError, match="64 words"):
        examples.search("xe " * 64 + "absent")


def test_show_keeps_to_the_provision(examples):
    def relations(edges, other):
        return {(getattr(edge, other).key[:3], edge.relation) for edge in edges}

    assert relations(examples.show("Điều 4 901/2021").incoming, "source") == {("904", "expires")}
    assert ("903", "expires") in relations(examples.show("Điều 2 901/2021").incoming, "source")
    assert relations(examples.show("Điều 2 904/2024").outgoing, "target") == {("16/", "refers")}


def test_a_section_has_only_the_judgments_that_cite_it(library):
    library.add(glossator.analyze(judgment("He was charged under Section 302 and Section 376(2) of the IPC.")))
    counts = {
        query: len(library.status(query).treatment)
        for query in ("IPC", "Section 302 IPC", "IPC Section 376", "Section 30 IPC", "Section 420 IPC")
    }
    assert (list(counts.values()), library.show("Section 420 IPC").incoming) == ([1, 1, 1, 0, 0], ())


@pytest.mark.parametrize("last", [1000, 99999])
def test_a_huge_range_is_kept_as_a_range(library, last):
    repealing = glossator.analyze(acting(f"Bãi bỏ từ Điều 2 đến Điều {last} của Nghị định số {MARKETS}."))
    assert [effect.target.provisions for effect in repealing.effects if effect.action == "ends"] == [
        (f"Điều 2–{last}",)
    ]
    library.add(repealing)
    library.add(glossator.analyze(OLD))
    asked = ("Điều 1", "Điều 2", "Điều 4", f"Điều 3–{last}", "")
    assert [status(library, f"{one} {MARKETS}") for one in asked] == ["in_force", *["expired"] * 3, "partly_expired"]
    contract = glossator.analyze(f"Căn cứ Nghị định số {MARKETS}.")
    assert library.check(contract).verdict == "ok"
    library.add_event(f"Điều 1 {MARKETS}", "ends", ON)
    assert library.check(contract).verdict == "unsettled"
