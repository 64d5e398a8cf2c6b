"""A history as it is read: its order, its quotes, and reasons that it does not contradict."""

import re
from dataclasses import replace
from datetime import date

import pytest
from builders import instrument
from reports import case, citing, decided, fill, section, treated

import glossator
from glossator.writers import timeline

LAW = "910/2020/NĐ-CP"


@pytest.fixture
def library(tmp_path):
    with glossator.Library(tmp_path / "library.db") as library:
        yield library


def enact(library, number, issued, *articles, **more):
    library.add(glossator.analyze(instrument(number, issued, *articles, **more)))


def test_a_day_is_in_the_order_of_its_provisions(library):
    ended = ["Điều 10", "điểm e khoản 1 Điều 2", "Phụ lục II", "Điều 30, Điều 9", "điểm đ khoản 1 Điều 2", "Điều 2a"]
    enact(library, "911/2022/NĐ-CP", "1/6/2022", *(f"Bãi bỏ\nBãi bỏ {what} Nghị định số {LAW}." for what in ended))
    enact(library, "912/2021/NĐ-CP", "1/6/2021", f"Bãi bỏ\nBãi bỏ Điều 40 Nghị định số {LAW}.")
    assert [", ".join(event.provisions) for event in library.status(LAW).history] == [
        "Điều 40",
        "điểm đ khoản 1 Điều 2",
        "điểm e khoản 1 Điều 2",
        "Điều 2a",
        "Điều 9, Điều 30",
        "Điều 10",
        "Phụ lục II",
    ]


def test_what_two_sentences_say_is_one_line_with_both(library):
    words = [f'Sửa đổi\nThay cụm từ "{old}" bằng cụm từ "bến" tại Điều 3 Nghị định số {LAW}.' for old in ("phà", "đò")]
    enact(library, "911/2022/NĐ-CP", "1/6/2022", *words)
    (line,) = timeline.lines(library.status(LAW).history)
    assert [event.acting_provision for event in line.sources] == ["Điều 1", "Điều 2"] and len(line.quotes) == 2


def test_parts_of_one_article_are_named_together():
    cited = ["Chương II", "Điều 5", "khoản 1 Điều 5", "điểm a khoản 2 Điều 5", "khoản 1 Điều 6"]
    runs = [("Chương II", ""), ("", "Điều 5"), ("khoản 1, điểm a khoản 2", "Điều 5"), ("khoản 1", "Điều 6")]
    assert timeline.by_article(cited) == runs


@pytest.mark.parametrize("shift", range(3))
def test_a_long_quote_is_shortened_between_words(library, shift):
    matters = f"{'x' * shift}n " + "nghiêng nghiêng " * 60
    sentence = f"Nghị định số {LAW} quy định về {matters * 2}hết hiệu lực thi hành."
    enact(library, "911/2022/NĐ-CP", "1/6/2022", f"Thi hành\n{sentence}")
    for quote in (library.status(LAW).history[0].quote, library.show(LAW).incoming[0].quote):
        assert "…" in quote and set(quote.split()) - {"…"} <= set(sentence.split())


@pytest.mark.parametrize("is_held", [False, True])
def test_no_reason_denies_an_ending_that_the_history_has(library, is_held):
    def reason():
        told = library.status(LAW, date(2021, 1, 1)).reason
        assert not re.search("nothing[^.]* ends it", told)
        return told

    if is_held:
        enact(library, LAW, "1/6/2020", "Phạm vi\nBến phà.", "Đối tượng\nChủ bến.")
    enact(library, "911/2023/NĐ-CP", "1/6/2023", f"Thi hành\nNghị định số {LAW} hết liệu lực thi hành.")
    assert "May end later: the document by Điều 1 of 911/2023/NĐ-CP" in reason()
    library.reject(LAW, library.status(LAW).history[-1].id)
    assert "The ending by Điều 1 of 911/2023/NĐ-CP does not count." in reason()
    enact(library, "912/2022/NĐ-CP", "1/6/2022", f"Bãi bỏ\nBãi bỏ Điều 2 Nghị định số {LAW}.")
    enact(library, "913/2024/NĐ-CP", "1/6/2024", f"Bãi bỏ\nBãi bỏ Nghị định số {LAW}.")
    assert re.search("Ends later: Điều 2 by .* on 2022-06-01; the document by .* on 2024-06-01", reason())


def test_an_attachment_is_named_in_words_and_found_by_its_address(library):
    lead = f"Sửa đổi, bổ sung một số điều của Quy chế ban hành kèm theo Nghị định số {LAW} như sau:"
    enact(library, "911/2022/NĐ-CP", "1/6/2022", f"{lead}\n1. Bãi bỏ Điều 13.")
    (address,) = library.status(LAW).history[0].provisions
    assert "Điều 13 văn bản kèm theo" in library.status(LAW).reason
    assert library.status(LAW, provisions=[address]).status == "expired"
    assert library.status(LAW, provisions=["Điều 13"]).history == ()


def test_a_statute_lists_its_cited_sections_and_a_section_its_mentions(library):
    code = "Indian Penal Code, 1860"
    first = citing(1, section(code, "304A"), section(code, "34", "304(2)"), section(code, "304 Part II"))
    fill(library, first, citing(2, section(code, "304", "1000")))
    counted = [(one.provision, one.judgments) for one in library.show(code).sections]
    assert counted == [("Section 34", 1), ("Section 304", 2), ("Section 304A", 1), ("Section 1000", 1)]
    edges = {edge.source.key: edge for edge in library.show(code, provisions=["Section 304"]).incoming}
    places = [(one.start, one.place) for one in edges[first.identity.key].places]
    assert places == [(one.start, one.provision) for one in first.references[1:]]


def test_a_verdict_points_to_its_own_sentence(library):
    ferry = case("Ferry Owners v. State of Kerala", "(1990) 1 SCC 10")
    later = decided("Boatmen v. State of Goa", "2020 INSC 5", "2020-01-01", treated(ferry, "doubted"), case("A v. B"))
    verdict = later.sentences[-1]
    moved = replace(later.references[0], evidence=(verdict.start, verdict.end))
    fill(library, replace(later, references=(moved,)))
    (edge,) = library.show("(1990) 1 SCC 10").incoming
    assert edge.start < edge.quote_at and later.text[edge.quote_at :].startswith(edge.quote)


def test_an_event_says_that_its_day_comes_from_a_start_that_was_moved(library):
    ending = f"Thi hành\nNghị định số {LAW} hết hiệu lực kể từ ngày Nghị định này có hiệu lực."
    enact(library, "911/2022/NĐ-CP", "1/2/2022", ending, starts="từ ngày 01/01/2023")
    assert [event.why_that_day for event in library.status(LAW).history] == [None]
    lead = "Sửa đổi, bổ sung một số điều của Nghị định số 911/2022/NĐ-CP"
    moving = 'Thay cụm từ "ngày 01/01/2023" bằng cụm từ "ngày 01/08/2022" tại Điều 2.'
    enact(library, "912/2022/NĐ-CP", "1/6/2022", f"{lead}\n{moving}", title=lead)
    answer = library.status(LAW)
    why = "That is the day on which 911/2022/NĐ-CP starts, which Điều 1 of 912/2022/NĐ-CP moved from 2023-01-01."
    assert [(event.date, event.why_that_day) for event in answer.history] == [(date(2022, 8, 1), why)]
    assert why in answer.reason


def test_a_ruled_line_is_no_bullet(library):
    enact(library, LAW, "1/2/2020", "Hồ sơ\n-Đơn;\n--------\n***o0o***")
    assert library.text(f"Điều 1 {LAW}").text.splitlines()[1:] == ["- Đơn;", "--------", "***o0o***"]
