"""The text on a date."""

import re
from datetime import date
from itertools import permutations

import pytest
from builders import instrument
from ferries import BODY, CITED, KEY, amending, fill, law, other, status, text

import glossator
from glossator.language import Translator
from glossator.writers import notes

HEADING, FIRST, SECOND, POINT_A, POINT_B, THIRD = law().partition("Điều 2. ")[2].splitlines()[:6]
HEADING = f"Điều 2. {HEADING}"
NEW_FIRST = "Sửa đổi khoản 1 Điều 2 như sau:\n“1. Bến phải có đèn.”."
NEW_ARTICLE = "Sửa đổi Điều 2 như sau:\n“Điều 2. Bến\nBến do xã quản lý.”."


@pytest.mark.parametrize(
    ("instruction", "provision", "expected"),
    [
        (NEW_FIRST, "Điều 2", [HEADING, "1. Bến phải có đèn.", SECOND, POINT_A, POINT_B, THIRD]),
        (NEW_ARTICLE, "Điều 2", ["Điều 2. Bến", "Bến do xã quản lý."]),
        ("Bãi bỏ khoản 2 Điều 2.", "Điều 2", [HEADING, FIRST, "2. (được bãi bỏ)", THIRD]),
        ("Bãi bỏ Điều 2, trừ khoản 1.", "Điều 2", [HEADING, FIRST, "2. (được bãi bỏ)", "3. (được bãi bỏ)"]),
        (
            "Bãi bỏ Chương I (trừ Điều 1).",
            "Chương I",
            [
                "Chương I QUY ĐỊNH CHUNG",
                "Điều 1. Phạm vi điều chỉnh",
                "Luật này quy định về bến đò ngang.",
                "Điều 2. (được bãi bỏ)",
            ],
        ),
        ("Bãi bỏ Mục 2 Chương II.", "Điều 4", ["Điều 4. (được bãi bỏ)"]),
        (
            "Bổ sung điểm a1 vào sau điểm a khoản 2 Điều 2 như sau:\n“a1) Sức chở;”.",
            "khoản 2 Điều 2",
            [SECOND, POINT_A, "a1) Sức chở;", POINT_B],
        ),
        (
            "Bổ sung Điều 3a vào trước Điều 4 như sau:\n“Điều 3a. Vé\nKhách mua vé.”.",
            "Mục 2 Chương II",
            ["Mục 2. HÀNH KHÁCH", "Điều 3a. Vé", "Khách mua vé.", "Điều 4. Áo phao", "Hành khách phải mặc áo phao."],
        ),
        (
            "Sửa đổi đoạn mở đầu khoản 2 Điều 2 như sau:\n“2. Chủ bến công khai:”.",
            "khoản 2 Điều 2",
            ["2. Chủ bến công khai:", POINT_A, POINT_B],
        ),
        (
            "Sửa đổi tên Điều 4 như sau:\n“Điều 4. An toàn”.",
            "Điều 4",
            ["Điều 4. An toàn", "Hành khách phải mặc áo phao."],
        ),
        (
            "Thay cụm từ “cấp huyện” bằng cụm từ “cấp xã” tại Điều 3.",
            "Điều 3",
            ["Điều 3. Chứng chỉ", "Người lái đò phải có chứng chỉ do Ủy ban nhân dân cấp xã cấp."],
        ),
        ("Thay cụm từ “giá vé” bằng cụm từ “mức phí” tại Điều 2.", "điểm a khoản 2 Điều 2", ["a) Mức phí;"]),
        (
            "Thay cụm từ “Uỷ ban nhân dân cấp huyện” bằng từ “Sở” tại khoản 3 Điều 2.",
            "khoản 3 Điều 2",
            ["3. Sở kiểm tra bến trong thời hạn 10 ngày."],
        ),
        ("Bỏ cụm từ “Chủ bến” tại khoản 2 Điều 2.", "khoản 2 Điều 2", ["2. Phải niêm yết:", POINT_A, POINT_B]),
        (
            "Bổ sung vào cuối khoản 1 Điều 2 đoạn sau:\n“Nhà chờ phải có ghế.”",
            "khoản 1 Điều 2",
            [FIRST, "Nhà chờ phải có ghế."],
        ),
        (
            "Bổ sung Điều 3a vào Mục 2 Chương II như sau:\n“Điều 3a. Vé\nKhách mua vé.”.",
            "Mục 2 Chương II",
            ["Mục 2. HÀNH KHÁCH", "Điều 3a. Vé", "Khách mua vé.", "Điều 4. Áo phao", "Hành khách phải mặc áo phao."],
        ),
        ("Bỏ cụm từ “và nhà chờ” tại khoản 1 Điều 2.", "khoản 1 Điều 2", ["1. Bến phải có cầu dẫn."]),
        (
            "Bổ sung cụm từ “, phao” vào sau cụm từ “cầu dẫn” tại khoản 1 Điều 2.",
            "khoản 1 Điều 2",
            ["1. Bến phải có cầu dẫn, phao và nhà chờ."],
        ),
    ],
)
def test_an_operation_changes_the_text_from_its_day(library, instruction, provision, expected):
    original = text(fill(library, law()), provision).text
    fill(library, amending(instruction))
    before, after = text(library, provision, "2022-12-31"), text(library, provision, "2023-01-01")
    assert (before.text, before.changes, before.complete) == (original, (), True)
    assert (after.text.splitlines(), after.complete) == (expected, True)
    assert [(one.by.key, one.acting_provision, one.date) for one in after.changes] == [
        ("912/2022/QH15", "khoản 1 Điều 1", date(2023, 1, 1))
    ]


@pytest.mark.parametrize("body", [BODY, re.sub(r"(?m)^(Chương .*\n|Mục ).*\n", "", BODY)], ids=["chapters", "none"])
def test_an_inserted_chapter_stands_where_its_articles_belong(library, body):
    chapter = ["Chương Ia", "BẾN NỔI", "Điều 2a. Neo", "Bến nổi phải có neo."]
    fill(library, law(body=body), amending("Bổ sung Chương Ia như sau:\n“" + "\n".join(chapter) + "”."))
    assert text(library).complete
    articles = [node.citation for node in text(library).nodes[0].walk() if node.kind == "article"]
    assert articles == [f"Điều {label}" for label in ("1", "2", "2a", "3", "4", "5")]


@pytest.mark.parametrize(
    ("closing", "complete"),
    [
        (f"Bãi bỏ khoản 1 Điều 2 của {CITED}.", True),
        (f"Luật này thay thế khoản 1 Điều 2 của {CITED}.", True),
        (f"Bãi bỏ Điều 2 của {CITED}.", False),
    ],
)
def test_a_law_does_not_repeal_the_new_wording_that_it_gives(library, closing, complete):
    answer = text(fill(library, law(), f"{amending(NEW_FIRST)}{closing}"), "khoản 1 Điều 2")
    assert (answer.text, answer.complete) == ("1. Bến phải có đèn.", complete)
    assert answer.status == ("in_force" if complete else "unknown")


@pytest.mark.parametrize(
    ("title", "applied"), [("khoản 1 Điều 2 và các mẫu", True), ("một số điều của Quy chế", False)]
)
def test_an_article_is_not_lost_in_an_attachment_that_the_title_names(library, title, applied):
    source = instrument(
        "912/2022/QH15", "1/6/2022", NEW_FIRST, title=f"Sửa đổi {title} kèm theo {CITED}", issuer="QUỐC HỘI"
    )
    answer = text(fill(library, law(), source), "khoản 1 Điều 2")
    assert (answer.text != FIRST, answer.complete) == (applied, applied)


@pytest.mark.parametrize(
    "limit",
    [
        "Luật này hết hiệu lực kể từ ngày 01 tháng 01 năm 2025.",
        "Quy định tại khoản 1 Điều 1 của Luật này được áp dụng đến hết ngày 31 tháng 12 năm 2024.",
    ],
)
def test_a_change_that_was_to_last_for_a_time_is_in_doubt_after_it(library, limit):
    fill(library, law(), f"{amending(NEW_FIRST)}{limit}")
    assert [text(library, "Điều 2", day).complete for day in ("2024-12-31", "2025-01-01")] == [True, False]


def test_deleting_the_last_of_a_list_takes_its_comma(library):
    fill(library, law(body=BODY.replace(" và nhà chờ", ", nhà chờ")), amending("Bỏ cụm từ “nhà chờ” tại Điều 2."))
    assert text(library, "khoản 1 Điều 2").text == "1. Bến phải có cầu dẫn."


def test_the_note_on_a_paragraph_does_not_speak_of_its_whole_provision(library):
    fill(
        library,
        law(body=BODY.replace("nhà chờ.", "nhà chờ.\nNhà chờ có ghế.")),
        amending("Bãi bỏ đoạn 2 khoản 1 Điều 2."),
    )
    (change,) = text(library, "Điều 2").changes
    assert notes.note(change, Translator("en")).startswith("A part of khoản 1 Điều 2 was repealed")


@pytest.mark.parametrize(("misprint", "applied"), [("11/2021/QH14", True), ("11/2022/QH15", False)])
def test_an_amendment_reaches_a_law_whose_number_it_misprints(library, misprint, applied):
    fill(library, law(number="11/2021/QH15", issued="1/11/2021"), amending(NEW_FIRST).replace(KEY, misprint))
    answer = library.text("khoản 1 Điều 2 11/2021/QH15", date(2026, 1, 1))
    assert (answer.text != FIRST, answer.complete) == (applied, applied)


@pytest.mark.parametrize(
    ("deferral", "between"),
    [
        ("Từ ngày 01 tháng 01 năm 2025, khoản 1 Điều 1 của Luật này có hiệu lực thi hành.", ("not_yet_in_force", True)),
        ("Quy định về ghế tại khoản 1 Điều 1 của Luật này có hiệu lực từ ngày 01/01/2025.", ("unknown", False)),
        ("Riêng việc bổ sung khoản 4 Điều 2 có hiệu lực từ ngày 01/01/2025.", ("unknown", False)),
    ],
)
def test_a_deferred_instruction_waits_in_both_the_text_and_the_status(library, deferral, between):
    fill(library, law(), amending("Bổ sung khoản 4 Điều 2 như sau:\n“4. Bến có ghế.”.") + deferral)
    early, late = (text(library, "khoản 4 Điều 2", day) for day in ("2024-01-01", "2025-01-01"))
    assert (early.text, early.status, early.complete) == (None, *between)
    assert (late.text, late.status, late.complete) == ("4. Bến có ghế.", "in_force", True)
    assert "khoản 1 Điều 1" not in deferral or late.changes[0].date == date(2025, 1, 1)


@pytest.mark.parametrize(
    "deferral",
    [
        "Khoản 1 Điều 1 của Luật này có hiệu lực sau 02 năm kể từ ngày Luật này có hiệu lực.",
        "Khoản 1 Điều 1 của Luật này có hiệu lực cùng thời điểm Luật Đô thị có hiệu lực.",
        "Các luật khác giữ nguyên; riêng việc bãi bỏ Điều 4 được thực hiện từ ngày 01/01/2025.",
    ],
)
def test_a_repeal_that_may_be_deferred_is_in_doubt(library, deferral):
    answer = text(fill(library, law(), amending("Bãi bỏ Điều 4.") + deferral), "Điều 4", "2024-01-01")
    assert (answer.status, answer.complete) == ("unknown", False)


@pytest.mark.parametrize(
    ("repeal", "expected"),
    [
        ("Bãi bỏ Mục 1 Chương II.", ("expired", True)),
        ("Bãi bỏ các điều từ Điều 2 đến Điều 4.", ("unknown", False)),
        ("Bãi bỏ Điều 3 và Điều 4.", ("in_force", True)),
        ("Gộp Điều 3 và Điều 3a thành Điều 3 và sửa đổi như sau:\n“Điều 3. Mới\nMới.”", ("unknown", False)),
    ],
)
def test_what_a_later_instruction_does_to_an_inserted_article(library, repeal, expected):
    inserting = amending("Bổ sung Điều 3a vào sau Điều 3 như sau:\n“Điều 3a. Vé\nKhách mua vé.”.")
    answer = text(fill(library, law(), inserting, amending(repeal, year=2024)), "Điều 3a")
    assert (answer.status, answer.complete) == expected


def test_changed_words_name_their_instruction(library):
    fill(library, law(), amending(NEW_FIRST, "Thay cụm từ “10 ngày” bằng cụm từ “05 ngày” tại Điều 2."))
    answer = text(library, "Điều 2")
    first, second, third = answer.nodes[0].children
    assert [answer.changes[index].acting_provision for index in first.changes] == ["khoản 1 Điều 1"]
    marked = [(words.text, answer.changes[words.change].old) for words in third.words if words.change is not None]
    assert marked == [("05 ngày", "10 ngày")] and not second.changes
    assert text(library, "Điều 3").changes == ()


def test_an_inserted_provision_is_amended_in_turn_whatever_the_order_of_adding(tmp_path):
    texts = [
        law(),
        amending("Bổ sung Điều 3a vào sau Điều 3 như sau:\n“Điều 3a. Khám sức khỏe\n1. Khám mỗi năm.\n2. Lưu hồ sơ.”."),
        amending("Thay cụm từ “mỗi năm” bằng cụm từ “mỗi quý” tại khoản 1 Điều 3a.", year=2024),
    ]
    for n, order in enumerate(permutations(texts)):
        with glossator.Library(tmp_path / f"{n}.db") as library:
            fill(library, *order)
            answers = [text(library, "khoản 1 Điều 3a", f"{year}-06-01") for year in (2022, 2023, 2025)]
        assert [(one.status, one.text, one.complete) for one in answers] == [
            ("not_yet_in_force", None, True),
            ("in_force", "1. Khám mỗi năm.", True),
            ("in_force", "1. Khám mỗi quý.", True),
        ]


def test_changes_apply_in_order_of_effect_and_not_of_issue(library):
    slow = amending(NEW_FIRST, starts="từ ngày 01/01/2026")
    fill(library, law(), slow, amending(NEW_FIRST.replace("đèn", "phao"), year=2024))
    assert [text(library, "khoản 1 Điều 2", day).text for day in ("2025-06-01", "2026-06-01")] == [
        "1. Bến phải có phao.",
        "1. Bến phải có đèn.",
    ]


@pytest.mark.parametrize(
    ("instruction", "reason"),
    [
        ("Thay cụm từ “15 ngày” bằng cụm từ “05 ngày” tại Điều 2.", "the words that it names are not there"),
        ("Thay cụm từ “0 ngày” bằng cụm từ “5 ngày” tại Điều 2.", "the words that it names are not there"),
        ("Bỏ cụm từ “nhà chờ” tại khoản 3 Điều 2.", "the words that it names are not there"),
        ("Sửa đổi khoản 7 Điều 2 như sau:\n“7. Mới.”.", "the text has no khoản 7 Điều 2"),
        ("Bổ sung khoản 3 Điều 2 như sau:\n“3. Mới.”.", "the text already has a khoản 3 Điều 2"),
        (
            "Sửa đổi khoản 2 Điều 2 như sau:\n“2. Chủ bến công khai:”.",
            "its new text is only the start of khoản 2 Điều 2",
        ),
        ("Sửa đổi Điều 2 như sau:\n“1. Bến có đèn.”.", "its new text is only the start of Điều 2"),
        ("Sửa đổi Điều 2 như sau:\n“Bỏ quy định về nhà chờ.”.", "its new text reads like a further instruction"),
        ("Bãi bỏ Điều 2 đối với bến ở miền núi.", "it ends only some matters, and does not give their words"),
        ("Thay cụm từ “cấp huyện” bằng cụm từ “cấp xã” trong toàn bộ Luật, trừ Điều 3.", "it could not be read"),
        ("Chuyển khoản 3 Điều 2 thành khoản 4.", "it could not be read"),
        ("Bãi bỏ quy định về nhà chờ tại khoản 1 Điều 2.", "it ends only some matters, and does not give their words"),
    ],
)
def test_what_does_not_fit_changes_nothing_and_is_listed(library, instruction, reason):
    original = text(fill(library, law())).text
    fill(library, amending(instruction))
    whole, article = text(library), text(library, "Điều 2")
    assert (whole.text, whole.complete, article.complete) == (original, False, False)
    assert {one.reason for one in article.unapplied} == {reason}
    assert all(one.instruction.endswith(instruction.partition("\n")[0]) for one in article.unapplied)
    assert text(library, "Điều 2", "2022-12-31").complete


def test_a_doubt_leaves_other_provisions_complete_and_new_wording_settles_it(library):
    fill(library, law(), amending("Bỏ từ “cano” tại khoản 1 Điều 2."), amending(NEW_FIRST, year=2024))
    asked = ("khoản 1 Điều 2", "khoản 3 Điều 2", "Điều 3", "Chương I", "Chương II")
    assert [text(library, one, "2024-01-01").complete for one in asked] == [False, True, True, False, True]
    assert text(library).complete


def test_an_amending_law_that_is_known_and_not_held_makes_all_incomplete_until_it_is_added(library):
    fill(library, law(), other(f"Bến\nBến theo {CITED} đã được sửa đổi, bổ sung theo Luật số 912/2022/QH15."))
    (missing,) = text(library, "Điều 4").unapplied
    assert (missing.by.key, text(library, "Điều 4").complete) == ("912/2022/QH15", False)
    assert "the library does not hold it" in missing.reason and text(library, "Điều 4", "2021-06-01").complete
    assert text(fill(library, amending(NEW_FIRST))).complete


def test_a_reported_amender_that_only_moved_another_ones_start_is_accounted_for(library):
    report = f"Bến\nBến theo {CITED} đã được sửa đổi, bổ sung theo Luật số 912/2022/QH15 và Luật số 930/2022/QH15."
    moving = instrument(
        "930/2022/QH15",
        "1/9/2022",
        "Lùi thời điểm có hiệu lực của Luật số 912/2022/QH15 đến ngày 01/7/2023.",
        issuer="QUỐC HỘI",
    )
    answer = text(fill(library, law(), amending(NEW_FIRST), other(report), moving))
    assert (answer.complete, answer.changes[0].date) == (True, date(2023, 7, 1))


def test_a_change_without_a_day_is_listed_until_a_user_gives_one(library):
    fill(library, law(), amending(NEW_FIRST, starts="sau 15 ngày kể từ ngày đăng Công báo"))
    (waiting,) = text(library, "Điều 2").unapplied
    assert waiting.reason == "no text gives the day on which it takes effect; add its start as an event"
    library.confirm(KEY, waiting.event, on=date(2022, 7, 1))
    assert (text(library, "khoản 1 Điều 2").text, text(library).complete) == ("1. Bến phải có đèn.", True)


def test_a_rejected_change_is_not_applied_and_one_that_a_user_adds_has_no_words(library):
    fill(library, law(), amending(NEW_FIRST))
    library.reject(KEY, text(library).changes[0].event)
    assert (text(library, "khoản 1 Điều 2").text, text(library).complete) == (FIRST, True)
    library.add_event(f"Điều 4 {KEY}", "amends", date(2024, 1, 1))
    assert [one.reason for one in text(library).unapplied] == ["the library does not have its words"]


def test_an_instruction_that_was_itself_changed_is_not_trusted(library):
    change = "Sửa đổi khoản 1 Điều 1 của Luật số 912/2022/QH15 như sau:\n“1. Sửa đổi khoản 1 Điều 2 như sau: Có còi.”."
    fill(library, law(), amending(NEW_FIRST), other(change))
    assert [text(library, "Điều 2", day).complete for day in ("2024-06-01", "2025-06-01")] == [True, False]


def test_an_instruction_that_was_repealed_before_its_day_never_applies(library):
    repeal = other("Thi hành\nBãi bỏ khoản 1 Điều 1 của Luật số 912/2022/QH15.")
    fill(library, law(), amending(NEW_FIRST, starts="từ ngày 01/01/2026"), repeal)
    assert (text(library, "khoản 1 Điều 2").text, text(library).complete) == (FIRST, True)


def test_a_law_that_has_ended_keeps_its_last_words(library):
    fill(library, law(), amending(NEW_FIRST), other(f"Thi hành\n{CITED} hết hiệu lực kể từ ngày Luật này có hiệu lực."))
    answer = text(library, "khoản 1 Điều 2")
    assert (answer.status, answer.text) == ("expired", "1. Bến phải có đèn.")


@pytest.mark.parametrize("query", [f"Điều 2 {KEY}", "Điều 9 912/2022/QH15", "Điều 1 999/2020/QH14"])
def test_what_is_not_held_has_no_text_and_is_not_complete(library, query):
    answer = fill(library, amending(NEW_FIRST)).text(query)
    assert (answer.query, answer.text, answer.complete, answer.status) == (query, None, False, "unknown")


def test_a_comparison_names_each_change_between_its_dates(library):
    fill(library, law(), amending(NEW_FIRST), amending("Bãi bỏ khoản 3 Điều 2.", year=2024))
    comparison = library.diff(KEY, date(2023, 1, 1), date(2025, 1, 1))
    assert [(one.provision, one.kind, one.before) for one in comparison.differences] == [
        ("khoản 3 Điều 2", "removed", THIRD)
    ]
    assert [change.by.key for change in comparison.changes] == ["912/2024/QH15"] and comparison.complete


def test_a_status_says_what_amended_a_provision_in_force(library):
    fill(library, law(), amending(NEW_FIRST))
    amended = status(library, "Điều 2")
    assert (amended.status, [one.key for one in amended.amended_by]) == ("in_force", ["912/2022/QH15"])
    assert "Amended by khoản 1 Điều 1 of 912/2022/QH15 on 2023-01-01" in amended.reason
    assert status(library, "Điều 3").amended_by == status(library, "Điều 2", "2022-01-01").amended_by == ()


def test_a_provision_that_is_not_understood_never_gives_the_whole_law(library):
    answer = fill(library, law()).text(KEY, provisions=["2"])
    assert (answer.text, answer.status, answer.complete) == (None, "unknown", False)
    assert "“2” names no provision" in answer.reason
