"""Statuses that turn on the provision tree, on single starts, or on the fate of another law."""

from datetime import date

import pytest
from builders import instrument
from ferries import BODY, CITED, KEY, amending, fill, law, other, status, text

import glossator

AMENDER = "912/2022/QH15"
REWRITING = amending("Sửa đổi Điều 2 như sau:\n“Điều 2. Bến\n1. Bến do xã quản lý.\n2. Bến có đèn.”.")
SUCCESSOR = other(f"Thi hành\n{CITED} hết hiệu lực kể từ ngày Luật này có hiệu lực.", title="BẾN ĐÒ")
LATER = "có hiệu lực thi hành từ ngày 01 tháng 01 năm 2027."


def statuses(library, *provisions, **options):
    return [status(library, provision, **options).status for provision in provisions]


def test_a_repealed_section_takes_its_articles_and_no_others(library):
    fill(library, law(), amending("Bãi bỏ Mục 2 Chương II."))
    assert statuses(library, "Điều 4", "Điều 3", "Chương II") == ["expired", "in_force", "partly_expired"]


@pytest.mark.parametrize(("chapter", "others"), [("II", ["in_force", "in_force"]), ("I", ["expired", "in_force"])])
def test_a_chapter_after_an_article_is_repealed_too_unless_it_holds_that_article(library, chapter, others):
    fill(library, law(), amending(f"Bãi bỏ Điều 4, Chương {chapter}."))
    assert statuses(library, "Điều 4", "Điều 1", "Điều 3") == ["expired", *others]
    assert "Người lái đò" in text(library).text and text(library).complete


def test_new_wording_ends_the_clauses_that_it_does_not_repeat(library):
    fill(library, law(), REWRITING)
    assert statuses(library, "khoản 1 Điều 2", "điểm a khoản 2 Điều 2") == ["in_force", "expired"]
    assert statuses(library, "điểm a khoản 2 Điều 2", on="2022-12-31") == ["in_force"]
    gone = text(library, "khoản 3 Điều 2")
    assert (gone.text, gone.complete) == (None, True) and "old wording of Điều 2" in gone.reason


def test_a_repealed_clause_lives_again_in_new_wording(library):
    fill(library, law(), amending("Bãi bỏ khoản 1 Điều 2.", year=2021), REWRITING)
    assert [status(library, "khoản 1 Điều 2", day).status for day in ("2022-06-01", "2023-06-01")] == [
        "expired",
        "in_force",
    ]


def test_a_law_that_only_amends_is_spent_with_its_target(library):
    fill(library, law(), REWRITING, SUCCESSOR)
    assert [status(library, on=day, key=AMENDER).status for day in ("2024-12-31", "2025-01-01")] == [
        "in_force",
        "expired",
    ]


def test_a_law_with_rules_of_its_own_outlives_what_it_amends(library):
    mixed = other(
        "Luồng\nLuồng phải có phao tiêu.", f"Sửa đổi Điều 4 của {CITED} như sau:\n“Điều 4. Vé\nMua vé.”", year=2022
    )
    fill(library, law(), mixed, SUCCESSOR)
    assert statuses(library, "", "Điều 1", "Điều 2", key="920/2022/QH15") == ["in_force", "in_force", "expired"]


def test_an_article_that_amends_two_laws_has_partly_ended_with_one(library):
    amendments = (
        f"Sửa đổi các luật\n1. Sửa đổi Điều 4 của {CITED} như sau:\n“Điều 4. Vé\nMua vé.”\n"
        "2. Sửa đổi Điều 1 của Luật Phà số 905/2019/QH14 như sau:\n“Điều 1. Phà\nPhà có đèn.”"
    )
    fill(library, law(), other(amendments, year=2022), SUCCESSOR)
    cited = ("Điều 1", "khoản 1 Điều 1", "khoản 2 Điều 1")
    assert statuses(library, *cited, key="920/2022/QH15") == ["partly_expired", "expired", "in_force"]
    assert library.check("Theo Điều 1 Luật số 920/2022/QH15.", date(2026, 1, 1)).verdict == "unsettled"


def test_a_reason_lists_only_the_endings_within_what_is_asked(library):
    fill(library, law(), amending("Bãi bỏ Điều 1 và Điều 4."))
    assert status(library, "Chương II").reason.startswith("Ended in part: Điều 4 by")


def test_a_postponed_law_has_not_started_and_has_ended_nothing(library):
    wording = "Lùi thời điểm có hiệu lực của Luật Bến đò số 920/2024/QH15 đến ngày 01 tháng 01 năm 2027."
    fill(library, law(), SUCCESSOR, instrument("930/2024/QH15", "1/12/2024", wording, issuer="QUỐC HỘI"))
    assert [
        status(library, on=day, key=key).status
        for day in ("2026-12-31", "2027-01-01")
        for key in (KEY, "920/2024/QH15")
    ] == [
        "in_force",
        "not_yet_in_force",
        "expired",
        "in_force",
    ]


def test_a_new_date_in_the_last_article_moves_the_start(library):
    swap = "Thay cụm từ “ngày 01 tháng 01 năm 2021” bằng cụm từ “ngày 01 tháng 7 năm 2023” tại Điều 5."
    fill(library, law(), amending(swap))
    assert [status(library, on=day).status for day in ("2023-06-30", "2023-07-01")] == ["not_yet_in_force", "in_force"]


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (f".\n2. Các chế độ quy định tại Điều 3 và Điều 4 của Luật này {LATER}", ["in_force", "not_yet_in_force"]),
        (
            f".\n2. Quy định về giá vé tại khoản 2 Điều 2 của Luật này và Điều 4 của Luật này {LATER}",
            ["in_force", "not_yet_in_force"],
        ),
        (".\n2. Riêng Điều 4 của Luật này được áp dụng từ ngày 01/01/2027.", ["in_force", "not_yet_in_force"]),
        (f".\n2. Quy định về áo phao của Luật này {LATER}", ["unknown", "unknown"]),
    ],
)
def test_provisions_that_start_late(library, ending, expected):
    fill(library, law(ending))
    assert statuses(library, "Điều 1", "Điều 4") == expected
    assert statuses(library, "Điều 1", "Điều 4", on="2027-01-01") == ["in_force", "in_force"]


def test_an_excepted_provision_starts_on_the_day_that_it_gives_itself(library):
    body = BODY.replace("mặc áo phao.", "mặc áo phao kể từ ngày 15 tháng 8 năm 2020.")
    fill(library, law(", trừ quy định tại Điều 4 của Luật này.", body))
    assert statuses(library, "Điều 3", "Điều 4", on="2020-10-01") == ["not_yet_in_force", "in_force"]


def test_a_law_that_starts_on_promulgation_has_started_in_fifteen_days(library):
    fill(library, law(), amending("Bỏ từ “ngang” tại Điều 1.", starts="từ ngày công bố"))
    days = ("2022-05-31", "2022-06-10", "2022-06-16")
    assert [status(library, on=day, key=AMENDER).status for day in days] == ["not_yet_in_force", "unknown", "in_force"]
    assert [text(library, "Điều 1", day).complete for day in days] == [True, False, True]
    fill(library, amending("Bãi bỏ khoản 1 Điều 2.", "Bỏ từ “vé” tại Điều 2.", starts="từ ngày công bố", year=2023))
    assert status(library, "khoản 1 Điều 2").reason.startswith("Ended on a day up to 2023-06-16")


def test_show_on_an_article_lists_what_amends_guides_and_cites_it(library):
    guide = instrument("940/2021/NĐ-CP", "1/3/2021", f"Phạm vi\nNghị định này quy định chi tiết Điều 2 của {CITED}.")
    citing = instrument("941/2021/NĐ-CP", "1/3/2021", f"Phí\nPhí được niêm yết theo khoản 2 Điều 2 của {CITED}.")
    for source in (law(), REWRITING, guide, citing):
        library.add(glossator.analyze(source))

    def incoming(provision):
        return {(link.relation, link.source.key) for link in library.show(f"{provision} {KEY}").incoming}

    assert incoming("Điều 2") == {("amends", AMENDER), ("guides", "940/2021/NĐ-CP"), ("refers", "941/2021/NĐ-CP")}
    assert incoming("Điều 3") == set()
