"""Several texts of one document."""

import json
from dataclasses import replace
from datetime import date

import pytest
from shelf import CITED, EXTRACT, MARKETS, OLD, acting, ending, repeal, status

import glossator
from glossator import LibraryError

REPEALING = "50/2020/NĐ-CP"
PADDING = "Nơi nhận:\n- Như trên;\n" * 30


def fill(library, *texts):
    for number, text in enumerate([OLD, *texts]):
        library.add(replace(glossator.analyze(text), source=f"/copies/{number}"))
    return library


def test_a_copy_without_the_repeal_cancels_nothing_and_is_told_of(library, notices):
    answer = fill(library, repeal(), EXTRACT).status(MARKETS, date(2021, 6, 1))
    assert (answer.status, f"copies of {REPEALING} disagree" in answer.reason) == ("expired", True)
    assert {copy.sources: copy.differences for copy in answer.disagreeing} == {
        ("/copies/1",): (f"Ended: {MARKETS}",),
        ("/copies/2",): (),
    }
    assert f"the copies of {REPEALING} disagree" in notices[-1] and "disagree" in library.status(REPEALING).reason
    assert [edge.relation for edge in library.show(MARKETS).incoming] == ["expires"]


def test_copies_that_agree_are_one_quiet_history(library, notices):
    answer = fill(library, repeal(), repeal("-") + PADDING).status(MARKETS)
    assert ([event.copies for event in answer.history], answer.disagreeing, notices) == ([(), ()], (), [])
    assert [edge.mentions for edge in library.show(MARKETS).incoming] == [1]


@pytest.mark.parametrize("paddings", [(PADDING, ""), ("", PADDING)])
def test_between_two_dates_the_status_is_unknown_whichever_copy_is_longer(library, paddings):
    fill(library, repeal() + paddings[0], repeal(starts="01/01/2022") + paddings[1])
    days = ("2020-12-31", "2021-06-01", "2022-01-01")
    assert [status(library, MARKETS, on) for on in days] == ["in_force", "unknown", "expired"]
    assert [status(library, REPEALING, on) for on in days] == ["not_yet_in_force", "unknown", "in_force"]
    assert library.check(glossator.analyze(f"Căn cứ {CITED}."), date(2021, 6, 1)).verdict == "unsettled"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Bãi bỏ {}.", "Bãi bỏ Điều 1 của {}.", {"Điều 1": "expired", "Điều 2": "unknown"}),
        ("Bãi bỏ Điều 1, Điều 2 của {}.", "Bãi bỏ Điều 1 của {}.", {"Điều 2": "expired", "Điều 3": "in_force"}),
        ("{} hết hiệu lực.", "{} hết hiệu lực, trừ Điều 2.", {"Điều 1": "expired", "Điều 2": "unknown"}),
        (
            "Ngưng hiệu lực {} đến hết ngày 01/3/2021.",
            "Ngưng hiệu lực {} đến hết ngày 31/12/2021.",
            {"Điều 1": "unknown"},
        ),
    ],
    ids=["extent", "list", "exception", "last day"],
)
def test_only_what_both_copies_imply_is_certain(library, one, other, expected):
    fill(library, *(acting(wording.format(f"Nghị định số {MARKETS}")) for wording in (one, other)))
    assert {article: status(library, f"{article} {MARKETS}") for article in expected} == expected


@pytest.mark.parametrize("year", range(2001, 2007))
def test_a_mistyped_date_of_issue_voids_nothing(library, year):
    fill(library, repeal(), repeal().replace("năm 2020", f"năm {year}"), OLD.replace("năm 2015", f"năm {year + 30}"))
    assert (status(library, MARKETS, "2040-01-01"), "disagree" in library.status(REPEALING).reason) == ("expired", True)
    assert {copy.key for copy in library.status(MARKETS).disagreeing} == {MARKETS, REPEALING}


def test_a_user_chooses_a_copy_or_removes_one(library, notices):
    fill(library, repeal(), repeal(starts="01/01/2022"))
    disputed = next(event for event in library.status(MARKETS).history if event.standing == "disputed")
    for event in (event for event in library.status(MARKETS).history if event.action == "ends"):
        with pytest.raises(LibraryError, match="copies choose"):
            library.reject(MARKETS, event.id)
    library.choose(disputed.copies[0])
    assert (status(library, MARKETS), library.status(MARKETS).disagreeing) == ("expired", ())
    assert "no longer counts" in notices[-1] and "2022-01-01" in notices[-1]
    library.choose("/copies/2")
    assert (status(library, MARKETS), library.document(REPEALING).source) == ("in_force", "/copies/2")
    library.unchoose(REPEALING)
    assert status(library, MARKETS) == "unknown"
    assert (library.remove(disputed.copies[0]), status(library, MARKETS)) == (["/copies/1"], "in_force")


def test_the_repeal_of_a_copy_that_was_not_chosen_stays_visible(library):
    fill(library, repeal(), EXTRACT).choose("/copies/2")
    assert (status(library, MARKETS), ending(library, MARKETS).standing) == ("in_force", "void")


def test_a_choice_outlasts_a_refresh_and_a_new_version(library):
    fill(library, repeal(), repeal(starts="01/01/2022")).choose("/copies/2")
    library.add(replace(library.document(REPEALING), sentences=()))
    assert library.refresh(glossator.Analyzer().again)["replaced"] == 1
    library.add(replace(glossator.analyze(repeal("-", starts="01/01/2022")), source="/copies/2"))
    assert status(library, MARKETS) == "in_force"


def test_the_commands(library, run):
    fill(library, repeal())
    options = ("--library", library.path)
    added = run("add", "-", *options, stdin=repeal(starts="01/01/2022").encode())
    assert added.stderr.count("disagree") == 1 and "2022-01-01" in added.stderr
    assert "Copies that disagree" in run("status", MARKETS, *options).stdout
    listed = json.loads(run("copies", "list", "-f", "json", *options).stdout)
    first = next(copy["id"] for copy in listed if copy["sources"] == ["/copies/1"])
    assert (run("copies", "choose", first, *options).returncode, status(library, MARKETS)) == (0, "expired")
    assert run("copies", "choose", REPEALING, *options).returncode == 1
