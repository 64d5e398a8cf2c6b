"""A register beside the texts: what it settles, and where the two disagree."""

from datetime import date

import pytest
from builders import instrument
from shelf import FERRIES, LAW, MARKETS, OLD, acting, contract, repeal, status

import glossator
from glossator.answers import Listing
from glossator.document import Identity
from glossator.library import register

AS_OF = date(2024, 1, 1)


def list_as(library, state, number=MARKETS, name="vbpl", as_of=AS_OF, effective=date(2015, 2, 1), **fields):
    issued = date(int(number.split("/")[1]), 2, 1)
    identity = Identity("decree", number, "Quy định về chợ phiên", None, issued, effective, number, enacted=True)
    with library.transaction(write=True) as connection:
        register.put(connection, number, Listing(name, as_of, identity, state, f"<{state}>", **fields))
        register.describe(connection, name, name)


@pytest.mark.parametrize(
    ("state", "fields", "states"),
    [
        ("in_force", {}, ["not_yet_in_force", "in_force", "in_force"]),
        ("in_force", {"effective": None}, ["not_yet_in_force", "unknown", "in_force"]),
        ("in_force", {"ended": date(2024, 6, 1)}, ["not_yet_in_force", "in_force", "expired"]),
        ("in_force", {"ended": date(2022, 1, 1)}, ["not_yet_in_force", "in_force", "unknown"]),
        ("expired", {"ended": date(2022, 1, 1)}, ["not_yet_in_force", "in_force", "expired"]),
        ("expired", {}, ["not_yet_in_force", "unknown", "expired"]),
        ("partly_expired", {}, ["not_yet_in_force", "unknown", "partly_expired"]),
        ("suspended", {}, ["not_yet_in_force", "unknown", "suspended"]),
        ("unknown", {}, ["unknown", "unknown", "unknown"]),
    ],
)
def test_it_settles_a_document_that_is_not_held_as_far_as_its_dates_go(library, state, fields, states):
    list_as(library, state, **fields)
    assert [status(library, MARKETS, day) for day in ("2015-01-01", "2020-01-01", "2025-01-01")] == states
    assert f"The register vbpl, of 2024-01-01, lists it as “<{state}>”" in library.status(MARKETS).reason


def test_it_does_not_say_which_part_has_ended(library):
    list_as(library, "partly_expired")
    assert [library.check(f"Căn cứ {what}Nghị định số {MARKETS};").verdict for what in ("", "Điều 2 ")] == [
        "ok",
        "unsettled",
    ]


@pytest.mark.parametrize(
    ("texts", "listed", "state", "verdict", "contested"),
    [
        ([OLD], "in_force", "in_force", "ok", False),
        ([OLD], "expired", "unknown", "unsettled", True),
        ([OLD], "suspended", "unknown", "unsettled", True),
        ([OLD], "partly_expired", "unknown", "unsettled", True),
        ([OLD], "unknown", "unknown", "unsettled", False),
        ([OLD, acting(f"Bãi bỏ Điều 2 Nghị định số {MARKETS}.")], "partly_expired", "partly_expired", "ok", False),
        ([OLD, repeal()], "in_force", "expired", "dead", True),
        ([repeal()], "in_force", "expired", "dead", True),
        ([OLD, repeal()], "expired", "expired", "dead", False),
        ([OLD, repeal(starts="01/06/2024")], "in_force", "expired", "dead", False),  # the register is older
    ],
)
def test_where_it_and_the_texts_disagree_both_are_shown(library, texts, listed, state, verdict, contested):
    for text in texts:
        library.add(glossator.analyze(text))
    alone = library.status(MARKETS).reason.partition(".")[0]
    list_as(library, listed)
    answer = library.status(MARKETS)
    assert (answer.status, answer.contested, library.check(contract()).verdict) == (state, contested, verdict)
    assert alone in answer.reason and f"<{listed}>" in answer.reason and len(answer.listings) == 1


def test_two_registers_disagree_only_if_both_could_know(library):
    list_as(library, "in_force")
    list_as(library, "expired", name="ours.csv", as_of=date(2025, 1, 1), ended=date(2024, 6, 1))
    assert status(library, MARKETS, "2025-02-01") == "expired"
    list_as(library, "expired", name="ours.csv", as_of=date(2025, 1, 1), ended=date(2023, 6, 1))
    assert (status(library, MARKETS, "2025-02-01"), library.status(MARKETS).contested) == ("unknown", True)


def test_it_names_the_replacement_and_the_amendments_that_a_text_lacks(library):
    library.add(glossator.analyze(instrument(FERRIES, "1/2/2016", "Phạm vi")))
    list_as(library, "expired", ended=date(2016, 2, 1), ended_by=(FERRIES,))
    assert [one.key for one in library.check(contract()).findings[0].instead] == [FERRIES]
    assert library.text(FERRIES).complete
    list_as(library, "in_force", FERRIES, amended_by=("30/2018/NĐ-CP",))
    assert [change.by.key for change in library.text(FERRIES).unapplied] == ["30/2018/NĐ-CP"]
    (ended,) = library.changes(MARKETS, since=date(2016, 1, 1))
    assert (ended.date, ended.action, ended.register) == (date(2016, 2, 1), "ends", "vbpl")


def test_a_later_row_of_the_same_title_unsettles_a_row_in_force(library):
    list_as(library, "in_force")
    assert library.check(contract()).verdict == "ok"
    list_as(library, "in_force", "90/2022/NĐ-CP", effective=date(2022, 6, 1))
    assert library.check(contract()).verdict == "unsettled"


def test_a_spreadsheets_row_counts_without_a_number_or_a_date(library, tmp_path):
    for text in (LAW, OLD):
        library.add(glossator.analyze(text))
    list_as(library, "in_force")
    table = f"Số hiệu;Tình trạng\nLuật Đo đạc 2019;Hết hiệu lực\n{MARKETS};Đang rà soát\n"
    (path := tmp_path / "ours.csv").write_text(table, encoding="utf-8")
    glossator.import_table(library, path, as_of=AS_OF)
    assert (library.status("20/2019/QH14").contested, library.status(MARKETS).status) == (True, "unknown")
