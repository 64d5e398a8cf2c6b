"""Copies that lack pages, and starts whose year is misprinted."""

from datetime import date

import pytest
from ferries import BODY, CITED, KEY, amending, fill, law, status, text

AMENDER = "912/2022/QH15"
FIRST_PAGE = BODY.partition("\n3. Ủy ban")[0]
LAST_PAGE = BODY[BODY.index("Điều 4.") :]


@pytest.mark.parametrize(
    "copy",
    [
        law("", FIRST_PAGE),
        law("", FIRST_PAGE.removesuffix(" chạy đò.")),
        law(".", FIRST_PAGE.removesuffix(" chạy đò.") + "\n" + LAST_PAGE),
    ],
    ids=["at a full stop", "in a sentence", "in the middle"],
)
def test_the_article_in_which_a_copy_breaks_off_is_incomplete(library, notices, copy):
    fill(library, copy)
    assert "it breaks off in Điều 2" in notices[0]
    asked = ["Điều 1", "Điều 2", "khoản 2 Điều 2", "Chương I", ""]
    assert [text(library, provision).complete for provision in asked] == [True, False, False, False, False]
    assert "breaks off in Điều 2" in text(library, "Điều 2").reason
    rows = {(row.provision, row.complete) for row in library.provisions() if row.provision in ("Điều 1", "Điều 2")}
    assert rows == {("Điều 1", True), ("Điều 2", False)}
    assert [hit.complete for hit in library.search("cầu dẫn")] == [False]


@pytest.mark.parametrize(
    "copy",
    [law(), law("\nCHỦ TỊCH QUỐC HỘI"), law(".", FIRST_PAGE + "\n" + LAST_PAGE)],
    ids=["unsigned", "signed", "an extract"],
)
def test_articles_that_end_are_complete(library, notices, copy):
    fill(library, copy)
    assert text(library, "Điều 2").complete and text(library, "Điều 5").complete and not notices


def test_a_start_that_may_have_the_old_year_settles_nothing_until_the_later_day(library):
    fill(library, law(), amending("Bãi bỏ Điều 4.", "Bỏ cụm từ “và nhà chờ” tại Điều 2.", starts="từ ngày 15/7/2021"))
    days = ["2021-07-14", "2021-07-15", "2022-07-14", "2022-07-15"]
    assert [status(library, on=day, key=AMENDER).status for day in days] == [
        "not_yet_in_force",
        "unknown",
        "unknown",
        "in_force",
    ]
    assert [status(library, "Điều 4", day).status for day in days] == ["in_force", "unknown", "unknown", "expired"]
    assert [text(library, "Điều 2", day).complete for day in days] == [True, False, False, True]
    assert "may mean 2022-07-15" in status(library, "Điều 4", days[1]).reason


@pytest.mark.parametrize(("day", "article"), [(date(2021, 7, 15), "expired"), (date(2022, 7, 15), "in_force")])
def test_a_user_settles_such_a_start(library, day, article):
    fill(library, law(), amending(f"Bãi bỏ Điều 4 của {CITED}.", starts="từ ngày 15/7/2021"))
    start = next(event for event in status(library, key=AMENDER).history if event.action == "starts")
    library.confirm(AMENDER, start.id, day)
    assert status(library, "Điều 4", "2022-01-01", KEY).status == article


def test_a_start_shortly_before_the_issue_reaches_back(library):
    fill(library, law(), amending("Bãi bỏ Điều 4.", starts="từ ngày 01/01/2022"))
    assert status(library, "Điều 4", "2022-02-01").status == "expired"
