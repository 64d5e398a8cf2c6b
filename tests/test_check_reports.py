"""The reports of a check: at a terminal, as CSV and as a page."""

import csv
import io
from dataclasses import replace
from datetime import date

import pytest
from findings import (
    AMENDING,
    DEAD,
    DOUBTED,
    FINE,
    FULL,
    NEW,
    PARTS,
    REWRITING,
    WAIVED,
    check_of,
    finding,
)
from lxml import html as lxml_html

from glossator.answers import Event
from glossator.checks import Aside
from glossator.language import Translator
from glossator.web.addresses import Addresses
from glossator.web.finding_marks import finding_marks
from glossator.writers import check_csv, check_terminal, html


def at_terminal(check, language="en"):
    stream = io.StringIO()
    check_terminal.write([check], stream, language)
    return stream.getvalue()


def as_csv(check, language="en"):
    stream = io.StringIO()
    check_csv.write([check], stream, language)
    return stream.getvalue()


def as_page(check, language="en"):
    return lxml_html.fromstring(html.render_checks([check], language)).find(".//main").text_content()


def flat(text):
    return " ".join(text.split())


FORMATS = [at_terminal, as_csv, as_page]


@pytest.mark.parametrize("report", FORMATS)
def test_every_format_has_every_detail(report):
    shown = flat(report(FULL))
    details = [
        *("khoản 2 Điều 1, p. 4; p. 5; paragraph 31", "Ended on 2024-07-01.", NEW.label, "dead0001"),
        *("A doubt.", AMENDING.label, "open0002", *PARTS),
        "Điều 2 was amended under Điều 1 of Nghị định số 905/2025/NĐ-CP, in force from 2025-02-01.",
        *("Kept for the old deposits", "Nghị quyết 01/HĐQT", "paragraph 12", "not checked", "glossator refresh"),
        *("2025-06-01", "2024-01-05", "the library (up to 2025-03-04)", "catalogue (up to 2025-01-02)"),
    ]
    assert [detail for detail in details if detail not in shown] == []
    assert "own reason" not in shown
    order = ["Nghị định 901", "A doubt.", "Điều 2 Nghị định 904", "Thông tư 902", "01/HĐQT"]
    assert sorted(order, key=shown.index) == order


@pytest.mark.parametrize("report", FORMATS)
def test_a_report_in_vietnamese_has_no_english_labels(report):
    shown = flat(report(FULL, "vi"))
    assert "trang 4" in shown and "04/03/2025" in shown
    assert [word for word in ("Checked", "amended", "Waived", "paragraph 31", "Dead", "Expired") if word in shown] == []


@pytest.mark.parametrize("report", FORMATS)
def test_a_report_says_when_nothing_is_cited_and_when_there_is_no_library(report):
    assert "cites no legislation" in report(check_of())
    assert "alone, which cannot confirm that a law is in force" in flat(report(check_of(DEAD, library_as_of=None)))


@pytest.mark.parametrize("report", FORMATS)
def test_an_unsettled_finding_never_reads_as_in_force(report):
    shown = flat(report(check_of(DOUBTED))).lower().replace("0 in force", "")
    assert "in force" not in shown and "in_force" not in shown


@pytest.mark.parametrize("report", [at_terminal, as_page])
def test_waived_findings_are_counted_apart(report):
    assert "1 dead, 1 unsettled, 1 in force on 2025-06-01; 1 waived" in report(FULL)


@pytest.mark.parametrize("report", FORMATS)
def test_the_summary_counts_what_was_reworded_and_names_what_may_have_amended_it(report):
    unsure = finding("Điều 3 Nghị định 904", "ok", "in_force", provision="Điều 3", may_be_amended_by=(AMENDING,))
    check = replace(check_of(FINE, unsure, reworded=1, may_be_reworded=1), verdict="ok")
    assert "1 reworded since 2024-01-05; 1 may have been amended by 905/2025/NĐ-CP" in flat(report(check))
    assert "1 reworded since enactment" in flat(report(replace(check, dated=None)))


def articles(text, *numbers, **fields):
    return [finding(text.format(n), provision=f"Điều {n}", id=f"id{n}", **fields) for n in numbers]


@pytest.mark.parametrize("report", [at_terminal, as_page])
@pytest.mark.parametrize(
    ("text", "title"),
    [("Điều {} Nghị định 901", "Điều 5, Điều 6 Nghị định 901"), ("Điều 5 đến Điều 7", "Điều 7 (Điều 5, Điều 6)")],
)
def test_a_range_is_one_entry_for_each_reason(report, text, title):
    shown = flat(report(check_of(*articles(text, 5, 6), *articles(text, 7, reason="Another reason."))))
    assert title in shown and "Điều 5: id id5; Điều 6: id id6" in shown and "id id7" in shown
    assert (shown.count("Ended on"), shown.count("Another reason.")) == (1, 1)


def test_provisions_of_other_citations_or_documents_stay_apart():
    text = "Điều {} Nghị định"
    apart = [*articles(text, 5), *articles(text, 6, spans=((8, 9),)), *articles(text, 7, document=NEW)]
    assert at_terminal(check_of(*apart)).count("Ended on") == 3


def test_one_dead_law_takes_a_few_lines():
    assert len(at_terminal(check_of(DEAD)).splitlines()) <= 8


def test_a_law_in_force_has_its_reason_only_if_it_is_due_to_end():
    plain = replace(FINE, reason="Ends later.", answer=replace(FINE.answer, reason="Ends later."), rewritings=())
    ending = Event("e", "ends", date(2026, 1, 1), "explicit", NEW)
    due = replace(plain, answer=replace(plain.answer, history=(ending,)))
    assert ["Ends later." in at_terminal(check_of(one)) for one in (plain, due)] == [False, True]


def test_the_changed_words_are_marked():
    assert "Báo trước [-10-] {+05+} ngày." in at_terminal(FULL)
    page = lxml_html.fromstring(html.render_checks([FULL]))
    assert [quote.text_content() for quote in page.iter("blockquote")] == [REWRITING.before, REWRITING.after]
    assert page.xpath("//del/text() | //ins/text()") == ["10", "05"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"before": None}, "Điều 2 was inserted"),
        ({"after": None}, "Điều 2 was repealed"),
        ({"before": None, "after": None}, "The wording is not known."),
        ({"before": None, "after": None, "provision": None}, "The document was amended"),
        ({"by": None, "date": None}, "under a user's correction, from a date that is not known."),
    ],
)
@pytest.mark.parametrize("report", FORMATS)
def test_each_kind_of_rewriting_is_named(report, fields, said):
    assert said in flat(report(check_of(replace(FINE, rewritings=(replace(REWRITING, **fields),)))))


def test_only_the_terminal_shortens_a_long_wording():
    same = " ".join(f"từ{number}" for number in range(200))
    long = check_of(replace(FINE, rewritings=(replace(REWRITING, before=f"{same} cũ", after=f"{same} mới"),)))
    assert "từ199 [-cũ-] {+mới+}" in flat(at_terminal(long))
    assert ["từ100" in report(long) for report in FORMATS] == [False, True, True]


def test_csv_has_a_row_for_each_finding_and_aside():
    rows = list(csv.DictReader(io.StringIO(as_csv(FULL))))
    assert [(row["kind"], row["verdict"]) for row in rows] == [
        *(("finding", "dead"), ("finding", "unsettled"), ("finding", "ok")),
        *(("waived", "dead"), ("not_legislation", "")),
    ]
    assert (rows[2]["old_wording"], rows[2]["new_wording"]) == ("[1] Báo trước 10 ngày.", "[1] Báo trước 05 ngày.")
    assert len(as_csv(check_of(*articles("Điều {} Luật A", 5, 6, 7))).splitlines()) == 4


def test_a_users_text_stays_text():
    hostile = "=1+1 <script>x</script> \x1b[2J {0}"
    rewriting = replace(REWRITING, before=hostile, after=f"{hostile} <img>")
    one = finding(hostile, reason=hostile, waiver=hostile, rewritings=(rewriting,))
    check = replace(check_of(one, not_legislation=(Aside(hostile, ()),)), source=hostile)
    assert "\x1b" not in at_terminal(check)
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(as_csv(check))) for cell in row)
    page = lxml_html.fromstring(html.render_checks([check]))
    assert page.xpath("//main//script | //img | //@src | //main//@href") == []


def test_the_reader_marks_a_waived_finding_unless_a_worse_one_shares_its_words():
    def marks(*findings):
        (mark,), notes = finding_marks(check_of(*findings), Translator(), Addresses(None, None))
        return "".join([mark.opening, *(note.html for note in notes)])

    assert 'class="ref waived"' in marks(FINE, WAIVED) and "Expired · Waived" in marks(WAIVED)
    assert 'class="ref unsettled"' in marks(WAIVED, DOUBTED) and "In force" not in marks(DOUBTED)
    assert "Ended on 2024-07-01." in marks(finding("Luật A", document=None))


def test_the_reader_notes_every_finding_of_words_that_overlap():
    outer, inner = replace(WAIVED, spans=((0, 20),)), replace(DOUBTED, spans=((0, 8),))
    (mark,), notes = finding_marks(check_of(outer, inner), Translator(), Addresses(None, None))
    assert ((mark.start, mark.end), ["Waived" in note.html for note in notes]) == ((0, 20), [False, True])
