"""Inputs that a careless pattern or loop would never finish, and what each must give."""

import json
import unicodedata
from datetime import date

import pytest
from builders import JUDGMENT, instrument, judgment, read

import glossator
from glossator.readers.layout.normal_forms import composed
from glossator.vietnam.front import Provision, cited_in

LONG = 20_000
APPELLANT, RESPONDENT = "RIVERSIDE COLD STORAGE PVT. LTD.", "NORTHERN ORCHARDS LTD."
MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"


def word(number):
    return "".join(chr(ord("a") + int(digit)) for digit in f"{number:04}")


def cases(document):
    return [reference for reference in document.references if reference.type == "case"]


def decrees(count):
    return [f"{i % 400 + 100}/{2000 + i // 400}/NĐ-CP" for i in range(count)]


def listed(numbers):
    return ", ".join(f"Nghị định số {number}" for number in numbers)


def effects(article, action):
    document = glossator.analyze(instrument("50/2024/NĐ-CP", "1/3/2024", article))
    return [effect for effect in document.effects if effect.action == action]


def as_one_sentence(text):
    task = {"data": {"text": text}, "annotations": [{"result": [{"value": {"start": 0, "end": len(text)}}]}]}
    [document] = glossator.Analyzer("in").stream_bytes("task.json", json.dumps([task]).encode())
    return document


@pytest.mark.parametrize("dots", [3_000, LONG])
def test_a_dotted_line_in_the_cause_title(dots):
    identity = glossator.analyze(JUDGMENT.replace("..... Appellant", "." * dots + " Appellant")).identity
    assert [party.name for party in identity.parties] == [APPELLANT, RESPONDENT]
    assert (identity.number, identity.issued) == ("RFA No. 9001/2023", date(2024, 3, 12))


@pytest.mark.parametrize("unit", [".", "A", "A.", "_", "no", "1", "- ", "JUSTICE "])
def test_a_run_on_a_line_of_the_heading(unit):
    run = unit * (5_000 // len(unit))
    identity = glossator.analyze(JUDGMENT.replace("2024:DHC", f"Ram Kumar {run}\n2024:DHC")).identity
    assert (identity.title, identity.number) == (f"{APPELLANT} v. {RESPONDENT}", "RFA No. 9001/2023")


@pytest.mark.parametrize("unit", [".", "_", "... "])
def test_a_judge_signs_after_a_long_line(unit):
    text = f"{JUDGMENT}\n{unit * LONG}\n{unit * LONG}J. (Asha Rao)\n"
    assert glossator.analyze(text).identity.judges == ("Asha Rao",)


# These are a High Court's words, and it can do no more than disapprove of the Supreme Court's decisions.
@pytest.mark.parametrize(("verdict", "is_negative"), [("are overruled", True), ("were cited", False)])
def test_a_list_of_cases_shares_its_verb(verdict, is_negative):
    names = ", ".join(f"M{word(i)} v. P{word(i)} (1999) 2 SCC {i + 1}" for i in range(50))
    found = cases(glossator.analyze(judgment(f"The decisions in {names} {verdict} under this rule.")))
    assert [reference.targets[0].key for reference in found] == [f"(1999) 2 SCC {i + 1}" for i in range(50)]
    assert {reference.treatment == "disapproved" for reference in found} == {is_negative}


@pytest.mark.parametrize(("verb", "is_overruled"), [("overruled", True), ("a rule", False)])
def test_many_adverbs_before_the_verb(verb, is_overruled):
    of_this_court = "Mill Owners Ltd. v. Port Trust, AIR 1999 Del 10"
    [case] = cases(glossator.analyze(judgment(f"The decision in {of_this_court} is{' thus,' * 100} {verb}.")))
    assert (case.relation == "overruled") == is_overruled


def test_no_citation_of_an_endless_chain_is_lost():
    citations = [f"(1999) 2 SCC {page}" for page in range(1, 1001)]
    found = cases(glossator.analyze(judgment(f"See Mill v. Port, {' : '.join(citations)}.")))
    assert [citation for reference in found for citation in reference.targets[0].citations] == citations


@pytest.mark.parametrize(("opening", "is_overruled"), [("if so; ", True), ("if so ", False)])
def test_only_the_last_clause_of_a_given_sentence_supposes(opening, is_overruled):
    text = f"It is so; {opening * 3_000}Port Trust v. Union of India, (2005) 3 SCC 44 is overruled."
    assert (cases(as_one_sentence(text))[-1].relation == "overruled") == is_overruled


def test_quotations_that_never_close():
    document = glossator.analyze(judgment("It was said.\n" + "“Open.\n" * 2_000, "The appeal is dismissed."))
    assert {document.text[s.start : s.end] for s in document.sentences if s.quoted} == {"“Open."}
    assert glossator.brief(document).ruling.extracts[-1].text == "The appeal is dismissed."


def test_a_sentence_of_many_clauses():
    numbers = decrees(1_000)
    ended = effects("Bãi bỏ\n" + " ".join(f"Bãi bỏ Nghị định số {number};" for number in numbers), "ends")
    assert [effect.target.key for effect in ended] == numbers


def test_an_exception_after_many_endings():
    numbers = decrees(1_000)
    article = f"Bãi bỏ\n{listed(numbers)} hết hiệu lực, trừ Điều 7 của Nghị định số {numbers[900]}."
    [saved] = effects(article, "continues")
    assert (saved.target.key, saved.target.provisions) == (numbers[900], ("Điều 7",))


def test_many_items_of_exception_after_many_endings():
    numbers = decrees(300)
    items = "".join(f"\n- Điều {i};" for i in range(1, 300)) + f"\n- Điều 7 của Nghị định số {numbers[5]}."
    saved = effects(f"Bãi bỏ\n1. {listed(numbers)} hết hiệu lực, trừ:{items}", "continues")
    assert {effect.target.key for effect in saved if effect.partial} == set(numbers)
    assert [(e.target.key, e.target.provisions) for e in saved if not e.partial] == [(numbers[5], ("Điều 7",))]


def test_each_suspension_in_a_list_has_the_stated_length():
    article = f"Ngưng\nNgưng hiệu lực {listed(decrees(500))} trong thời hạn 6 tháng."
    assert [effect.until for effect in effects(article, "suspends")] == [date(2024, 8, 31)] * 500


def test_repeated_auxiliaries():
    article = f"Áp dụng\nNghị định số 11/2015/NĐ-CP{' được tiếp tục' * 100} xem xét."
    assert effects(article, "ends") == []


def test_a_letter_with_many_accents():
    text = read(("a" + "\u0301\u0323" * LONG).encode()).text
    assert text == "ạ" + "\u0323" * (LONG - 1) + "\u0301" * LONG


@pytest.mark.parametrize("run", ["\u0301\u0323", "\u0344\u0f73…\u031b", "\u0323\u0301\u2260"])
def test_long_runs_of_marks_are_composed_as_unicode_says(run):
    text = f"tiê{run * 150}u"
    assert composed(text) == unicodedata.normalize("NFC", text)


def test_a_header_on_thousands_of_pages():
    pages = [f"The Gazette\nLine {word(i)} ends." for i in range(3_000)]
    assert read("\f".join(pages).encode()).text.split("\n") == [page.partition("\n")[2] for page in pages]


def test_a_page_of_many_articles_and_menus():
    page = "<html><body>" + "<nav>Menu</nav><article>Text.</article><p hidden>No</p>" * 3_000
    assert read(page.encode()).text.split("\n") == ["Text."] * 3_000


def test_a_range_within_a_range_is_not_spelt_out():
    cited = cited_in("khoản 1 đến 600 các Điều 1 đến 600")
    assert (len(cited), str(cited[-1])) == (600, "khoản 1–600 Điều 600")
    assert Provision.parse("điểm a khoản 599 Điều 600") in cited[-1]
