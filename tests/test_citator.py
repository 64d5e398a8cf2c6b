"""How judgments have treated a case or cited a section, as `show` and `status` tell it."""

import csv
import io
import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import httpx
import networkx
import pytest
from browsing import serving
from builders import judgment
from reports import SUPREME, case, citers, citing, decided, fill, section, treated

import glossator
from glossator import Library
from glossator.answers import OBJECTIONS
from glossator.cli.views import write_status
from glossator.errors import LibraryError
from glossator.writers.terminal import Screen

CASES = Path(__file__).parents[2] / "shared/cases/india"
IPC, BNS = "Indian Penal Code, 1860", "Bharatiya Nyaya Sanhita, 2023"
FENN = case("Odalric Fenn v. State of Madras", "AIR 1950 SC 9027")
QUILL = case("R.C. Quillon v. Union of India", "(1970) 21 SCC 248")
HIGH = "High Court of Delhi"


def verdicts(answer):
    return [(edge.source.key, edge.verdict) for edge in answer]


def test_negative_treatment_comes_first_then_court_bench_and_date(library):
    fill(
        library,
        citing(1, treated(FENN, "followed"), bench=9),
        decided("Ira Dandekar v. State", "2025:DHC:9002", "2025-06-02", treated(FENN, "doubted"), court=HIGH, bench=5),
        citing(3, treated(FENN, "doubted"), day="2024-01-08"),
        citing(4, FENN, treated(FENN, "doubted")),
        citing(5, treated(FENN, "doubted"), day="2020-01-08", bench=3),
        citing(6, FENN, treated(FENN, "overruled", partial=True), day="2019-01-08", bench=7),
        citing(7, FENN),
    )
    answer, shown = library.status("Fenn"), library.show("Fenn")
    assert [int(edge.source.key[-1]) for edge in answer.treatment] == [6, 5, 4, 3, 2, 1, 7]
    assert answer.status == "unknown" and shown.incoming == answer.treatment and shown.reason == answer.reason
    assert answer.reason.startswith("Overruled in part by Citer 6 v. Union of India (2019). Doubted by Citer 5")
    assert "Further negative treatments: 2." in answer.reason
    first = answer.treatment[0]
    assert (first.quote, first.provision, first.confidence) == (f"{FENN.name} is overruled.", "para 2", 0.875)
    assert (first.source.identity.court, first.source.bench, first.mentions) == (SUPREME, 7, 2)


@pytest.fixture
def reported(library):
    by_short_name = treated(FENN, "overruled", by_case=case("Quillon"))
    return fill(
        library, *(citing(n, treated(FENN, "overruled", by_case=QUILL)) for n in (1, 2)), citing(3, by_short_name)
    )


def test_a_reported_overruling_is_that_of_the_case_that_made_it(reported):
    answer = reported.status(FENN.key)
    assert answer.reason.startswith("Overruled by R.C. Quillon v. Union of India (1970), as reported in Citer 1")
    assert verdicts(answer.treatment) == [(QUILL.key, "overruled"), *((f"2025 INSC 800{n}", "refers") for n in "123")]
    assert (answer.treatment[0].standing, len(answer.treatment[0].reported_in)) == ("reported", 3)
    assert [edge.target.key for edge in reported.show(QUILL.key).outgoing] == [FENN.key]


@pytest.mark.parametrize(("own", "standing"), [("overruled", None), (None, "reported")])
def test_it_is_merged_with_the_overruling_judgments_own_word(reported, own, standing):
    reported.add(decided(QUILL.name, "1970 INSC 9018", "1970-02-10", treated(FENN, own), bench=11))
    (edge,) = (edge for edge in reported.status(FENN.key).treatment if edge.source.key == "1970 INSC 9018")
    assert (edge.treatment, edge.standing, len(edge.reported_in), edge.source.bench) == ("overruled", standing, 3, 11)


def test_a_stale_analysis_does_not_make_the_reporting_judgment_overrule(library):
    judgment = citing(1, treated(FENN, "overruled", by=QUILL.name))
    library.add(replace(judgment, references=(replace(judgment.references[0], treatment=None),)))
    assert library.status("Fenn").reason.startswith(f"Overruled by {QUILL.name}, as reported in Citer 1")


def test_no_export_shows_the_reporting_judgment_as_overruling(reported, tmp_path):
    reported.export(tmp_path / "graph.graphml")
    edges = networkx.read_graphml(tmp_path / "graph.graphml").edges(data=True)
    assert [(a, b, said["treatment"]) for a, b, said in edges if said["relation"] != "refers"] == [
        (QUILL.key, FENN.key, "overruled")
    ]
    reported.export(tmp_path / "graph", "neo4j")
    rows = list(csv.DictReader((tmp_path / "graph/relationships.csv").read_text("utf-8").splitlines()))
    assert [row[":START_ID"] for row in rows if row["treatment:string"]] == [QUILL.key]


@pytest.mark.parametrize(
    ("earlier", "later", "objection"),
    [
        ((SUPREME, 3), (SUPREME, 5), None),
        ((SUPREME, 3), (SUPREME, 3), "bench_no_larger"),
        ((SUPREME, 3), (SUPREME, 0), None),
        ((SUPREME, 2), (HIGH, 5), "lower_court"),
        ((HIGH, 5), (SUPREME, 2), None),
        ((HIGH, 1), ("Delhi High Court", 2), None),
        ((HIGH, 1), ("Bombay High Court", 3), "other_court"),
    ],
)
def test_an_overruling_that_the_bench_could_not_make_is_not_asserted(library, earlier, later, objection):
    name, key = FENN.name, "2020 INSC 9027"
    fill(library, decided(name, key, "2020-01-08", court=earlier[0], bench=earlier[1]))
    fill(library, citing(1, treated(case(name, key), "overruled"), court=later[0], bench=later[1]))
    answer = library.status(key)
    assert answer.treatment[0].objection == objection
    assert answer.reason.startswith("Read as “Overruled" if objection else "Overruled by")
    assert not objection or OBJECTIONS[objection] in answer.reason


def test_the_terminal_and_json_give_the_verdict_and_its_evidence(reported, run):
    for command in ("status", "show"):
        words = " ".join(run(command, "fenn", "--library", reported.path).stdout.split())
        assert words.index("Negative treatment - Overruled by R.C. Quillon") < words.index("Cited by - Referred to")
        assert f"{SUPREME}; 2025-03-03; bench of 2; para 1; confidence 0.88" in words and "is overruled.”" in words
    first = json.loads(run("status", "fenn", "-f", "json", "--library", reported.path).stdout)["treatment"][0]
    assert (first["treatment"], first["source"]["year"], first["confidence"]) == ("overruled", 1970, 0.875)


def test_the_reader_shows_verdicts_sections_and_candidates(reported):
    hostile = case("<b>Ira</b> Fenn v. State of Goa", "(2001) 21 SCC 3")
    fill(reported, citing(4, hostile, section(IPC, 302)), citing(5, section(BNS, "103(1)"), section(IPC, 420)))
    reported.add(decided(FENN.name, "1950 INSC 9013", "1950-05-19"))
    with serving(reported.path) as address, httpx.Client(base_url=address, follow_redirects=True, timeout=60) as http:
        pages = {q: http.get("/document", params={"q": q}).text for q in (FENN.key, "Fenn", "Section 302 IPC")}
        relations = http.get("/relations", params={"q": FENN.key}).text
    assert "Overruled by R.C. Quillon v. Union of India (1970), as reported in" in pages[FENN.key]
    assert relations.index("is overruled.") < relations.index("2025-03-03 · bench of 2 · para 1 · confidence 0.88")
    assert "&lt;b&gt;Ira" in pages["Fenn"] and "Odalric Fenn" in pages["Fenn"]
    own, counterpart = pages["Section 302 IPC"].split("Citing its counterpart")
    assert "Citer 4" in own and "Citer 5" not in own and "Citer 5" in counterpart


def test_a_verdict_is_told_in_vietnamese(reported):
    with Library(reported.path, language="vi") as library:
        assert library.status("Fenn").reason.startswith("Bị bác bỏ bởi R.C. Quillon")


def test_a_section_lists_its_own_judgments_and_those_of_its_counterpart_apart(library):
    fill(
        library,
        citing(1, section(IPC, 420), section(IPC, 302, 34), section(IPC, 302)),
        citing(2, section(IPC, 30), section(IPC, "302A"), section("Arms Act, 1959", 302)),
        citing(3, section(BNS, "103(1)")),
    )
    for answer, edges in (
        (s := library.status("Section 302 IPC"), s.treatment),
        (r := library.show(s.query), r.incoming),
    ):
        assert [(edge.provisions, edge.provision, edge.mentions) for edge in edges] == [(("Section 302",), "para 2", 2)]
        assert edges[0].quote.startswith("Section 302, Section 34") and "corresponds to Section 103" in answer.reason
        assert [edge.source.key for edge in answer.counterparts[0].citing] == ["2025 INSC 8003"]
    assert [edge.source.key for edge in library.show("s. 103 BNS").counterparts[0].citing] == ["2025 INSC 8001"]
    assert library.status("Arms Act, 1959").status == "unknown" and citers(library, "Arms Act, 1959") == [
        "2025 INSC 8002"
    ]


@pytest.mark.parametrize(
    ("query", "on", "state", "words"),
    [
        ("IPC", "2024-06-30", "in_force", f"ends on 2024-07-01, replaced by the {BNS}. Earlier matters are saved"),
        ("Section 302 IPC", "2024-07-01", "expired", f"ended on 2024-07-01, replaced by the {BNS}. Earlier matters"),
        ("Section 302 IPC", "2020-01-01", "in_force", "amended or struck down"),
        ("Section 497 IPC", "2020-01-01", "unknown", "Section 497"),
        ("Section 999 IPC", "2020-01-01", "unknown", "No counterpart of Section 999"),
        ("Section 438 Cr.P.C.", "2025-01-01", "expired", "corresponds to Section 482"),
        ("CrPC", "1970-01-01", "not_yet_in_force", "1974-04-01"),
        ("Evidence Act", "2025-01-01", "expired", "Bharatiya Sakshya Adhiniyam"),
        ("Section 103 BNS", "2024-06-30", "not_yet_in_force", "starts on 2024-07-01"),
        ("Section 103 BNS", "2024-07-01", "in_force", "Section 302"),
        ("Section 106(2) BNS", "2025-01-01", "unknown", "does not know whether this provision"),
    ],
)
def test_the_replaced_codes_answer_without_a_library(tmp_path, query, on, state, words):
    with Library(tmp_path / "none.db", missing_ok=True) as library:
        answer = library.status(query, date.fromisoformat(on))
    assert (answer.status, bool(answer.replaced_by)) == (state, state == "expired") and words in answer.reason


@pytest.mark.skipif(not CASES.exists(), reason="the cases are not beside the checkout")
def test_the_shared_pair_of_judgments(library):
    fill(library, *(glossator.analyze(CASES / f"{name}-case.txt") for name in ("citing", "held")))
    for query in ("Anil Bhatia", "Civil Appeal No. 500 of 2024", "CA 500/2024", "(2024) 7 SCC 200"):
        assert (library.instrument(query).key, citers(library, query)) == ("2024 INSC 900", ["2024 INSC 950"])
    assert citers(library, "Section 302 IPC") == ["2024 INSC 900"]


def test_a_title_without_its_year_names_the_acts_that_it_may_mean(library):
    library.add(glossator.analyze(judgment("The petition is under Section 241 of the Companies Act, 2013.")))
    assert [one.key for one in library.status("Section 241 Companies Act").candidates] == ["Companies Act, 2013"]
    undated = judgment("The petition is under Section 241 of the Companies Act.").replace("99001", "99002")
    library.add(glossator.analyze(undated))
    assert "listed apart: Companies Act, 2013." in library.show("Section 241 Companies Act").reason
    assert "listed apart: Companies Act." in library.show("Section 241 Companies Act, 2013").reason


def test_a_judgment_is_found_by_any_number_in_its_cause_title(library):
    title = "CRIMINAL APPEAL NO. OF 2024\n[Arising out of SLP(Criminal) No. 9071 of 2024]\nWITH\nC.A. No. 9072 of 2024"
    held = citing(1)
    library.add(replace(held, text=f"{held.text}{title}\nJUDGMENT\nSLP (Crl.) No. 9073 of 2024 was withdrawn.\n"))
    for number in "Special Leave Petition (Crl.) 9071/2024", "Civil Appeal No. 9072 of 2024":
        assert library.status(number).document.key == held.identity.key
    assert not library.status("SLP (Crl.) No. 9073 of 2024").document
    assert not library.status("SLP (Civil) No. 9071 of 2024").document


def test_a_citation_without_its_volume_is_no_second_case(library):
    name = "Collector of Tolls v. Odalric Fenn"
    fill(library, citing(1, case(name, "2011 SCC 9537"), case(name, "(2011) 13 SCC 9537")))
    assert library.status("Odalric Fenn").known_as == ("(2011) 13 SCC 9537", "2011 SCC 9537")
    fill(library, citing(2, case(name, "(2011) 4 SCC 9537")))
    assert {"(2011) 4 SCC 9537", "(2011) 13 SCC 9537"} <= {one.key for one in library.status("Odalric Fenn").candidates}


def test_an_exact_spelling_wins_over_other_parties_that_sound_alike(library):
    exact, alike = case("Tarmi v. Quillon", "(1972) 4 SCC 9086"), case("Abdul Tarim v. Fenn", "(1969) 1 SCC 9433")
    assert fill(library, citing(1, alike)).status("Tarmi").document.key == alike.key
    assert fill(library, citing(2, exact)).status("Tarmi").document.key == exact.key


def test_candidates_show_their_years_and_negative_treatment_and_no_keys(library):
    fill(library, citing(1, treated(FENN, "overruled"), case("Ira Fenn v. Ferry Owners Ltd.")))
    answer, output = library.status("Fenn"), io.StringIO()
    assert answer.reason.endswith(f"With negative treatment: {FENN.name}, {FENN.key}.")
    write_status(answer, Screen(output))
    assert "year not known" in output.getvalue() and "India, 1950" in output.getvalue()
    assert "unresolved:" not in output.getvalue()


def test_removing_by_part_of_a_name_says_what_is_needed(library):
    fill(library, decided("Odalric Fenn v. State of Bihar", "2024 INSC 9001", "2024-01-08"))
    with pytest.raises(LibraryError, match=r"needs its exact name.*did you mean Odalric Fenn v\. State of Bihar"):
        library.remove("Odalric")
    assert len(library) == 1


def test_a_treatment_after_the_date_asked_about_is_said_to_be(library):
    fill(library, citing(1, treated(FENN, "overruled"), day="2024-01-08"))
    assert library.status("Fenn", date(2024, 1, 7)).reason.startswith("After the date asked about, 2024-01-07: Overr")
    assert library.status("Fenn", date(2024, 1, 8)).reason.startswith("Overruled by")


@pytest.mark.parametrize(("query", "last"), [("Section 420 BNS", 358), ("Section 512 IPC", 511)])
def test_a_section_beyond_the_end_of_its_code(library, query, last):
    answer = library.status(query, date(2025, 1, 1))
    assert answer.status == "unknown" and f"ends at Section {last}." in answer.reason


def test_a_section_that_is_given_apart_is_read_as_in_a_query(library):
    library.add(glossator.analyze(judgment("The appellant was convicted under Section 302 of the Indian Penal Code.")))
    assert len(library.show("IPC", provisions=["s. 302"]).incoming) == 1
    assert library.status("IPC", provisions=["u/s 302"]).provisions == ("Section 302",)
    unread = library.status("IPC", provisions=["murder"])
    assert (unread.status, unread.treatment) == ("unknown", ())
    with pytest.raises(glossator.LibraryError, match="names no provision"):
        library.show("IPC", provisions=["302"])
