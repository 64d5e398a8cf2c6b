"""A correction is tied to the acting document, the target and the words that it judges."""

import json
from dataclasses import replace
from datetime import date

import pytest
from builders import instrument
from shelf import CITED, CITING, DOUBTFUL, EXTRACT, FERRIES, LAW, MARKETS, OLD, OTHER, acting, ending, repeal, status

import glossator
from glossator import LibraryError

REPEALING = "50/2020/NĐ-CP"


def fill(library, *texts):
    for text in texts:
        library.add(glossator.analyze(text))
    return library


def reparse(library, key, change):
    """As a later version might read the same text: `change` gives the effects that take each ending's place."""
    document = library.document(key)
    effects = (new for effect in document.effects for new in (change(effect) if effect.action == "ends" else [effect]))
    assert library.add(replace(document, effects=tuple(effects))) == "replaced"


def on(effect, *provisions):
    return replace(effect, target=replace(effect.target, provisions=provisions))


@pytest.fixture
def rejected(library):
    return fill(library, OLD, repeal()).reject(MARKETS, ending(library, MARKETS).id, "only quoted")


@pytest.mark.parametrize(
    "copy",
    [
        repeal("-"),
        repeal().replace("ngày 01 tháng 02 năm 2015", "ngày 1/2/2015"),
        repeal().replace("chợ phiên", "chợ phlên"),
        acting(f"Bãi bỏ {CITED}."),
    ],
    ids=["dashes", "short date", "OCR", "no list"],
)
def test_a_rejection_holds_for_another_copy(library, rejected, copy):
    (first,) = library.copies(REPEALING)
    assert status(fill(library, copy), MARKETS) == "in_force"
    library.remove(first.id)
    event = ending(library, MARKETS)
    assert (event.id, event.standing, event.note) == (rejected.id, "rejected", "only quoted")
    library.undo(rejected.id)
    assert status(library, MARKETS) == "expired"


@pytest.mark.parametrize(
    "change",
    [
        lambda effect: [replace(effect, provision="Điều 1", lead_in=None)],
        lambda effect: [replace(effect, end=effect.start + 30)],
        lambda effect: [replace(effect, start=effect.lead_in[0], lead_in=None)],
        lambda effect: [on(effect, "Điều 1"), on(effect, "Điều 2", "Điều 3")],
    ],
    ids=["place", "narrower", "wider", "split"],
)
def test_a_rejection_holds_for_a_finer_parse(library, rejected, change):
    reparse(library, REPEALING, change)
    assert (status(library, MARKETS), [one.fits for one in library.corrections()]) == ("in_force", [True])


def test_a_rejection_reaches_no_provision_that_the_user_did_not_see(library):
    fill(library, OLD, acting(f"Bãi bỏ Điều 1 của {CITED}.")).reject(MARKETS, ending(library, MARKETS).id)
    reparse(library, REPEALING, lambda effect: [on(effect, "Điều 1", "Điều 2")])
    assert [status(library, f"Điều {n} {MARKETS}") for n in (1, 2)] == ["in_force", "expired"]
    reparse(library, REPEALING, lambda effect: [on(effect)])
    assert (status(library, MARKETS), [one.fits for one in library.corrections()]) == ("expired", [False])


def test_a_rejection_keeps_to_the_provision_that_the_query_names(library):
    event = ending(fill(library, OLD, acting(f"Bãi bỏ Điều 1, Điều 2 của {CITED}.")), MARKETS)
    with pytest.raises(LibraryError, match="name the document alone"):
        library.reject(f"khoản 1 Điều 1 {MARKETS}", event.id)
    library.reject(f"Điều 2 {MARKETS}", event.id)
    assert [status(library, f"Điều {n} {MARKETS}") for n in (1, 2)] == ["expired", "in_force"]


def test_an_added_event_on_a_provision_that_the_text_turns_out_to_lack_is_shown(library):
    added = fill(library, CITING).add_event("Điều 91 Luật Đo đạc 2019", "ends", date(2021, 2, 1))
    assert [one.fits for one in library.corrections()] == [True]
    assert f"{added.id} names a provision" in fill(library, LAW).status("20/2019/QH14").reason
    assert [one.fits for one in library.corrections()] == [False]


def test_a_rejection_does_not_slide_to_a_like_sentence(library):
    fill(library, OLD, acting(f"1. Bãi bỏ {CITED}, như thông báo của địa phương.\n2. Bãi bỏ {CITED}."))
    library.reject(MARKETS, next(e.id for e in library.status(MARKETS).history if "thông báo" in e.quote))
    assert status(library, MARKETS) == "expired"
    reparse(library, REPEALING, lambda effect: [effect] if effect.provision.startswith("khoản 2") else [])
    assert (status(library, MARKETS), [one.fits for one in library.corrections()]) == ("expired", [False])


def test_a_rejection_of_other_words_in_the_same_place_is_another_correction(library):
    early, late = (acting(f"Bãi bỏ {CITED} từ ngày 01/{month}/2021.") for month in (2, 3))
    first = fill(library, OLD, early).reject(MARKETS, ending(library, MARKETS).id)
    library.remove(REPEALING)
    answer = fill(library, late).status(MARKETS)
    assert answer.status == "expired" and f"{first.id} no longer fits" in answer.reason
    library.reject(MARKETS, next(e.id for e in answer.history if e.action == "ends" and e.standing == "explicit"))
    assert (status(library, MARKETS), sorted(one.fits for one in library.corrections())) == ("in_force", [False, True])


def test_a_confirmation_outlasts_a_parse_that_finds_nothing_and_leaves_doubt_without_its_text(library):
    confirmed = fill(library, OTHER, DOUBTFUL).confirm(FERRIES, ending(library, FERRIES).id)
    reparse(library, "60/2020/NĐ-CP", lambda effect: [])
    assert [status(library, FERRIES, day) for day in ("2020-12-31", "2021-01-01")] == ["in_force", "expired"]
    library.remove("60/2020/NĐ-CP")
    answer = library.status(FERRIES)
    assert (answer.status, answer.history[-1].standing, confirmed.id in answer.reason) == ("unknown", "unmatched", True)
    assert status(fill(library, DOUBTFUL), FERRIES) == "expired"


@pytest.mark.parametrize("cited", ["Luật Đo đạc năm 2019", "Luật Đo đạc"])
def test_an_added_event_follows_a_law_that_becomes_known_by_its_number(library, cited):
    fill(library, CITING.replace("Luật Đo đạc năm 2019", cited)).add_event(cited, "ends", date(2021, 2, 1))
    assert [status(fill(library, LAW), query) for query in (cited, "20/2019/QH14")] == ["expired", "expired"]
    assert [(one.document.key, one.fits) for one in library.corrections("20/2019/QH14")] == [("20/2019/QH14", True)]


def test_an_added_event_that_may_be_of_either_of_two_laws_leaves_both_in_doubt(library):
    fill(library, CITING.replace(" năm 2019", "")).add_event("Luật Đo đạc", "ends", date(2021, 2, 1))
    fill(library, LAW, LAW.replace("20/2019/QH14", "05/2009/QH12").replace("năm 2019", "năm 2009"))
    assert [status(library, number) for number in ("20/2019/QH14", "05/2009/QH12")] == ["unknown", "unknown"]


def test_an_added_event_outlasts_the_number_and_then_the_name(library):
    added = fill(library, CITING, LAW).add_event("20/2019/QH14", "ends", date(2021, 2, 1))
    library.remove("20/2019/QH14")
    assert status(library, "Luật Đo đạc 2019") == "expired"
    library.remove("70/2020/NĐ-CP")
    assert [(one.id, one.fits) for one in library.corrections()] == [(added.id, False)]
    assert added.id in library.status("20/2019/QH14").reason


def test_a_rejection_follows_its_target_to_its_number(library):
    fill(
        library,
        instrument("30/2020/QH14", "1/6/2020", "Thi hành\nLuật Đo đạc năm 2019 hết hiệu lực.", issuer="QUỐC HỘI"),
    )
    library.reject("Luật Đo đạc 2019", ending(library, "Luật Đo đạc 2019").id)
    assert status(fill(library, LAW), "20/2019/QH14") == "in_force"


def test_a_correction_follows_a_text_whose_number_a_refresh_finds(library):
    document = glossator.analyze(OLD)
    library.add(replace(document, source="/old", identity=glossator.Identity()))
    library.add_event("/old", "ends", date(2021, 2, 1))
    library.refresh(glossator.Analyzer().again)
    assert status(library, MARKETS) == "expired"


@pytest.mark.parametrize(
    ("query", "action", "first", "last", "cause"),
    [
        (MARKETS, "ends", "2015-01-31", None, "not issued until"),
        (MARKETS, "starts", "2005-02-01", None, "not issued until"),
        ("Luật Đo đạc 2019", "ends", "2018-12-31", None, "not issued until 2019"),
        (MARKETS, "ends", "2205-01-01", None, "mistyped"),
        (MARKETS, "suspends", "2021-02-01", "2021-01-31", "before its first"),
        (MARKETS, "ends", "2021-02-01", "2021-03-01", "has a last day"),
        (MARKETS, "repeals", "2021-02-01", None, "no action"),
        (f"Điều 99 {MARKETS}", "ends", "2021-02-01", None, "has no Điều 99"),
        (f"khoản 3 Điều 1 {MARKETS}", "ends", "2021-02-01", None, "has no khoản 3"),
        (f"Mục 2 {MARKETS}", "ends", "2021-02-01", None, "has no Mục 2"),
        (f"khoản 1 {MARKETS}", "ends", "2021-02-01", None, "name the article"),
    ],
)
def test_an_impossible_event_is_refused(library, query, action, first, last, cause):
    with pytest.raises(LibraryError, match=cause):
        fill(library, OLD, CITING).add_event(
            query, action, date.fromisoformat(first), last and date.fromisoformat(last)
        )
    assert library.corrections() == []


def test_an_impossible_confirmation_is_refused(library):
    undated = acting(f"Bãi bỏ Điều 1 của {CITED}.").replace(
        "từ ngày 01/01/2021", "sau 15 ngày kể từ ngày đăng Công báo"
    )
    event = ending(fill(library, OLD, undated), MARKETS)
    for query, day, cause in (
        (MARKETS, None, "has no date"),
        (MARKETS, date(2014, 1, 1), "not issued until"),
        (f"Điều 2 {MARKETS}", date(2021, 1, 1), "does not touch"),
    ):
        with pytest.raises(LibraryError, match=cause):
            library.confirm(query, event.id, day)
    assert library.corrections() == []


def test_event_list_shows_them_all_and_a_write_tells_of_one_that_has_lost_its_words(library, rejected, run):
    added = library.add_event(f"Điều 2 {MARKETS}", "ends", date(2021, 2, 1))
    (first,) = fill(library).copies(REPEALING)
    fill(library, EXTRACT)
    assert f"{rejected.id} no longer fits" in run("remove", first.id, "--library", library.path).stderr
    listed = json.loads(run("event", "list", "-f", "json", "--library", library.path).stdout)
    assert {one["id"]: one["fits"] for one in listed} == {added.id: True, rejected.id: False}
    assert f"{rejected.id} rejected, and NO LONGER FITS" in run("event", "list", "--library", library.path).stdout
