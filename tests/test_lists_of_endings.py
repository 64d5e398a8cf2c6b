"""Final clauses that end several things at once, from the grammar alone."""

from datetime import date

import pytest
from builders import instrument
from ferries import read

A, B, C = (f"Thông tư số {serial}/2020/TT-BTC" for serial in (11, 12, 13))
SAVED = "trừ Điều 3 tiếp tục có hiệu lực đến hết ngày 31/12/2025"


def changes(clause, heading="Điều khoản thi hành\n"):
    document = read(instrument("9/2025/TT-BTC", "1/4/2025", heading + clause))
    return [
        " ".join(filter(None, [one.action, one.target.key[:2], *one.target.provisions, "" if one.explicit else "?"]))
        for one in document.effects
        if one.action != "starts"
    ]


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        (f"Các văn bản hết hiệu lực thi hành: {A}; {B}.", ["ends 11", "ends 12"]),
        (f"Các thông tư sau đây bị bãi bỏ: {A}, {B}.", ["ends 11", "ends 12"]),
        (f"Các văn bản sau hết hiệu lực, trừ: {A}.", []),
        (f"Thông tư này thay thế các Thông tư: {A}; {B}.", ["ends 11", "ends 12"]),
        (f"Thông tư có hiệu lực từ ngày 1/7/2025 và thay thế {A}.", ["ends 11"]),
        (f"{A} và các Thông tư sửa đổi, bổ sung ({B}, {C}) hết hiệu lực.", ["ends 11", "ends 12", "ends 13"]),
        (f"Bãi bỏ khoản 1 Điều 1 và các Điều: 3, 4 {A}.", ["ends 11 khoản 1 Điều 1 Điều 3 Điều 4"]),
        (f"Bãi bỏ các Điều sau: 3 và 4 của {A}.", ["ends 11 Điều 3 Điều 4"]),
        (f"Bãi bỏ {A}, trừ Điều 3; {B}.", ["ends 11", "ends 12 ?"]),
    ],
)
def test_a_list_within_a_sentence(clause, expected):
    assert [one for one in changes(clause) if one.startswith("ends")] == expected


@pytest.mark.parametrize(
    "clause",
    [
        f"Các văn bản sau hết hiệu lực: {A}; {B}, {SAVED}; {C}.",
        f"1. Các văn bản sau hết hiệu lực:\na) {A};\nb) {B}, {SAVED};\nc) {C}.",
        f"Bãi bỏ {A}, {B} và {C}. Riêng Điều 3 của {B} được tiếp tục áp dụng đến hết ngày 31/12/2025.",
    ],
)
def test_an_exception_with_a_verb_of_its_own_saves_only_what_it_names(clause):
    assert sorted(changes(clause)) == ["continues 12 Điều 3", "ends 11", "ends 12", "ends 13"]


def test_a_list_takes_the_day_of_its_lead_in():
    text = instrument(
        "9/2025/TT-BTC", "1/4/2025", f"Thi hành\nCác văn bản sau hết hiệu lực từ ngày 1/3/2026: {A}; {B}."
    )
    assert [one.takes_effect for one in read(text).effects if one.action == "ends"] == [date(2026, 3, 1)] * 2


def test_an_item_that_is_not_understood_is_doubted():
    items = f"a) {A};\nb) Thông tưKho bãi số 12/2020/TT-BTC."
    assert changes(f"1. Các văn bản sau đây hết hiệu lực:\n{items}") == ["ends 11", "ends 12 ?"]


def test_what_may_be_in_the_title_of_an_item_is_only_doubted():
    item = f"1. {C} sửa đổi, bổ sung một số điều của {A} về kho bãi; {B} về tem rượu."
    assert changes(f"Bãi bỏ các văn bản sau đây:\n{item}") == ["ends 13", "ends 12 ?"]


def test_an_article_without_a_heading_does_not_leave_its_ending_to_the_next_paragraph():
    clause = f"Thông tư này thay thế các nội dung về xuất khẩu của {A}.\nHợp đồng đã ký được thực hiện đến hết hạn."
    assert changes(clause, heading="") == ["ends 11"]


def test_a_provision_singled_out_after_a_partial_ending_is_itself_ended():
    clause = f"Bãi bỏ Điều 3 {A}. Riêng Điều 5 {A} hết hiệu lực từ ngày 1/1/2026."
    assert changes(clause) == ["ends 11 Điều 3", "ends 11 Điều 5"]
