"""The periods through which a law passes."""

from datetime import date

import pytest
from builders import instrument

import glossator

LAW = "981/2020/NĐ-CP"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    texts = [
        instrument(LAW, "1/3/2020", "Phí\n1. Phí là 10 đồng.\n2. Nộp tại xã.", "Vé\nVé có giá trị một ngày."),
        instrument(
            "982/2021/NĐ-CP",
            "1/5/2021",
            f"Sửa đổi khoản 1 Điều 1 Nghị định số {LAW} như sau:\n“1. Phí là 20 đồng.”",
            title=f"Sửa đổi, bổ sung một số điều của Nghị định số {LAW}",
        ),
        instrument("983/2022/NĐ-CP", "1/6/2022", f"Bãi bỏ Điều 2 Nghị định số {LAW}."),
        instrument(
            "984/2023/NĐ-CP", "1/7/2023", f"Nghị định này thay thế Nghị định số {LAW}.", starts="từ ngày 01/01/2090"
        ),
    ]
    with glossator.Library(tmp_path_factory.mktemp("versions") / "library.db") as library:
        for text in texts:
            library.add(glossator.analyze(text))
        yield library


def periods(library, query):
    return [(str(version.start), str(version.end), version.status) for version in library.versions(query)]


def test_a_law_has_a_version_from_each_day_on_which_something_happens_to_it(library):
    assert periods(library, LAW) == [
        ("2020-03-01", "2021-04-30", "in_force"),
        ("2021-05-01", "2022-05-31", "in_force"),
        ("2022-06-01", "2089-12-31", "partly_expired"),
        ("2090-01-01", "None", "expired"),
    ]
    (amendment,) = next(one for one in library.versions(LAW) if one.covers(date(2022, 5, 31))).developments
    assert (amendment.by.key, amendment.provisions) == ("982/2021/NĐ-CP", ("khoản 1 Điều 1",))


def test_a_provision_has_only_its_own_and_none_after_its_end(library):
    assert periods(library, f"Điều 2 {LAW}") == [
        ("2020-03-01", "2022-05-31", "in_force"),
        ("2022-06-01", "None", "expired"),
    ]


def test_an_amending_law_ends_with_the_law_that_it_amends(library):
    assert periods(library, "982/2021/NĐ-CP") == [
        ("2021-05-01", "2089-12-31", "in_force"),
        ("2090-01-01", "None", "expired"),
    ]


def test_a_comparison_can_be_limited_to_provisions(library):
    comparison = library.diff(LAW, date(2020, 3, 1), date(2023, 1, 1), provisions=["Điều 1"])
    assert [(one.before, one.after) for one in comparison.differences] == [("1. Phí là 10 đồng.", "1. Phí là 20 đồng.")]
