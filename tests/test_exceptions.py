"""What a repeal spares, and how an answer tells of it."""

from datetime import date

import pytest
from builders import instrument

import glossator

LAW, ON = "910/2020/NĐ-CP", date(2024, 1, 1)
UNDERSTOOD = ["Khoản 6 Mục I Phần III;", "Phần IV; Phần VI;"]
NOT_UNDERSTOOD = ["Khoản 1 Mục VII, khoản 1 và nội dung tại tên khoản 2 Mục XI nội dung C Phần V;", "Mẫu đơn xin đò;"]
ITEMS = [
    f"1. Điều 4 Nghị định số {LAW};",
    f"2. Điều 5 Nghị định số {LAW}, trừ khoản 2;",
    f"3. Phụ lục I Nghị định số {LAW}, trừ các nội dung sau:",
    *UNDERSTOOD,
    *NOT_UNDERSTOOD,
    f"4. Phụ lục II Nghị định số {LAW}, trừ các mẫu số: 14, 14a và 28;",
    f"5. Phụ lục III Nghị định số {LAW}, trừ Mục II và Mục IV.",
]


@pytest.fixture
def status(library):
    wording = "\n".join(["Thi hành\nCác quy định sau đây hết hiệu lực:", *ITEMS])
    library.add(glossator.analyze(instrument("911/2022/NĐ-CP", "1/6/2022", wording)))
    return lambda provision: library.status(f"{provision} Nghị định {LAW}", ON)


@pytest.mark.parametrize(
    "provision, state",
    [
        ("Điều 4", "expired"),
        ("Điều 5", "partly_expired"),
        ("khoản 1 Điều 5", "expired"),
        ("Phụ lục I", "partly_expired"),
        ("Phần IV Phụ lục I", "in_force"),
        ("Phần V Phụ lục I", "unknown"),
        ("Phụ lục II", "partly_expired"),
        ("Mục I Phụ lục III", "expired"),
        ("Mục II Phụ lục III", "in_force"),
    ],
)
def test_an_exception_lies_within_what_is_ended(status, provision, state):
    assert status(provision).status == state


def test_exceptions_that_were_not_all_understood_are_quoted_once(status):
    reason = status("Phụ lục I").reason
    assert [reason.count(item.rstrip(";")) for item in (*UNDERSTOOD, *NOT_UNDERSTOOD)] == [1, 1, 1, 1]
    assert "some matters" not in reason and "14a" not in reason
    assert status("Điều 5").reason.endswith("except for khoản 2 Điều 5.")


def test_the_whole_is_told_that_there_are_exceptions_and_no_more(status):
    whole = status("")
    assert "Điều 4 by" in whole.reason and "Phụ lục I (with exceptions) by" in whole.reason
    kept = {cited for event in whole.history if event.action == "continues" for cited in event.provisions}
    assert "Phần IV Phụ lục I" in kept and not {"Phần V", "Phần V Phụ lục I"} & kept
