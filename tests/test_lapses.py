"""A temporary document or provision ends by its own words, which may let a part of it last longer."""

from datetime import date

import pytest
from builders import instrument

import glossator

KEY = "50/2020/NĐ-CP"
START = "Nghị định này có hiệu lực từ ngày 01/7/2020"
END = "đến hết ngày 31/12/2020"
LONGER = "đến hết ngày 30/6/2021"
SEE_3 = "trừ quy định tại khoản 3 Điều này"


def add(library, *clauses):
    final = "\n".join(f"{number}. {clause}." for number, clause in enumerate(clauses, start=1))
    text = instrument(KEY, "1/6/2020", "Phí\n1. Một.\n2. Hai.", "Hồ sơ\nMột bộ.")
    library.add(glossator.analyze(f"{text.partition('Điều 3.')[0]}Điều 3. Hiệu lực thi hành\n{final}\n"))


def statuses(library, on):
    return [library.status(f"Điều {number} {KEY}", on).status for number in (1, 2)]


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        ([f"{START} {END}, trừ Điều 1 của Nghị định này có hiệu lực {LONGER}"], ["in_force", "expired"]),
        ([f"{START} {END}, riêng Điều 1 tiếp tục có hiệu lực {LONGER}"], ["in_force", "expired"]),
        ([f"{START} {END}", f"Riêng Điều 1 Nghị định này có hiệu lực {LONGER}"], ["in_force", "expired"]),
        (
            [f"{START} {END}, trừ trường hợp quy định tại khoản 2 Điều này", f"Điều 1 được áp dụng {LONGER}"],
            ["in_force", "expired"],
        ),
        (
            [f"{START} {END}", f"Điều 2 có hiệu lực từ ngày 01/9/2020, Điều 1 có hiệu lực {LONGER}"],
            ["in_force", "expired"],
        ),
        (
            [f"{START} {END}", "Điều 1 có hiệu lực từ ngày 01/9/2020 và hết hiệu lực từ ngày 01/7/2021"],
            ["in_force", "expired"],
        ),
        ([f"{START} {END}, trừ quy định về phí có hiệu lực {LONGER}"], ["unknown", "unknown"]),
    ],
)
def test_a_part_may_outlast_its_document(library, clauses, expected):
    add(library, *clauses)
    assert statuses(library, date(2020, 12, 31)) == ["in_force", "in_force"]
    assert statuses(library, date(2021, 6, 30)) == expected
    assert statuses(library, date(2021, 7, 1)) == ["expired", "expired"]


def test_some_matters_may_outlast_their_article_until_a_day_at_the_latest(library):
    matters = "Quy định về phí qua phà tại Điều 1 có hiệu lực đến khi có biểu phí mới nhưng không quá ngày 30/6/2021"
    add(library, START, f"Điều 1 của Nghị định này có hiệu lực {END}, {SEE_3}", matters)
    assert statuses(library, date(2021, 6, 30)) == ["partly_expired", "in_force"]
    assert library.check(f"Theo khoản 2 Điều 1 Nghị định số {KEY}.", date(2021, 6, 30)).verdict == "unsettled"
    assert statuses(library, date(2021, 7, 1)) == ["expired", "in_force"]
    kept, gone = (library.text(f"Điều 1 {KEY}", day) for day in (date(2021, 6, 30), date(2021, 7, 1)))
    assert ("2. Hai." in kept.text, kept.complete) == (True, False)
    assert "Hai" not in gone.text


@pytest.mark.parametrize(
    "clauses",
    [
        [f"{START} {END}, trừ Điều 1"],
        [START, f"Điều 1 của Nghị định này có hiệu lực {END}, trừ khoản 2"],
        [START, f"Điều 1 của Nghị định này có hiệu lực {END}, {SEE_3}", "Quy định về phí có hiệu lực đến khi bị thay"],
    ],
)
def test_an_exception_without_a_last_day_leaves_its_article_unsettled(library, clauses):
    add(library, *clauses)
    assert library.check(f"Theo Điều 1 Nghị định số {KEY}.", date(2030, 1, 1)).verdict == "unsettled"


@pytest.mark.parametrize(
    "clauses",
    [
        [f"{START} {END}, trừ Điều 1 có hiệu lực từ ngày 01/9/2020"],
        [f"{START} {END}, trừ quy định tại khoản 2 Điều này", "Điều 1 có hiệu lực từ ngày 01/9/2020"],
        [f"{START} {END}, trừ quy định tại khoản 2 Điều này", "Điều 1 có hiệu lực đến hết ngày 30/9/2020"],
        [f"{START} {END}", f"Điều 1 Nghị định số 11/2015/NĐ-CP tiếp tục có hiệu lực {LONGER}"],
        [START, f"Nghị định này có hiệu lực {END}, {SEE_3}", "Dự án duyệt khi nó có hiệu lực được làm đến khi xong"],
        [f"{START} {END}, trừ trường hợp giấy phép đã cấp thì tiếp tục có hiệu lực"],
        [f"{START} {END}", f"Giấy phép đã cấp tiếp tục có hiệu lực {LONGER}"],
    ],
)
def test_another_start_an_earlier_end_or_another_thing_keeps_nothing_in_force(library, clauses):
    add(library, *clauses)
    assert statuses(library, date(2021, 1, 1)) == ["expired", "expired"]


def test_an_exception_for_some_cases_is_quoted(library):
    add(library, f"{START} {END}, trừ trường hợp hồ sơ đã nộp")
    answer = library.status(KEY, date(2021, 1, 1))
    assert answer.status == "expired" and "“trừ trường hợp hồ sơ đã nộp”" in answer.reason
