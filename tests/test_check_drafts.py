"""What `check` finds of the cases in an Indian draft, and how it shares a text with Vietnamese law."""

import csv
import io
import json
import re
import zipfile
from datetime import date

import httpx
import pytest
from browsing import serving
from builders import JUDGMENT, SHARED, docx, word_paragraph
from reports import case, decided, fill, treated

import glossator

ON = date(2026, 1, 1)
ROADS = "Asian Roads Pvt. Ltd. v. CBI, (2018) 16 SCC 200"
BHAJAN = "Bhajan Das v. State of Haryana, (1992) Supp 1 SCC 300"
GOPAL = "Gopal Rao v. State of A.P., AIR 1965 SC 700"
LAKSHMI = "Lakshmi Traders v. Union of India, (2011) 4 SCC 120"
SUNRISE = "Sunrise Mills v. Kaveri Textiles, (2015) 3 SCC 55"
HARI = "Hari Om v. State of U.P., (2009) 2 SCC 410"
MEERA = "Meera Nair v. State of Kerala, 2024 INSC 901"
ORION = "Orion Infra Ltd. v. Deccan Power Corporation, 2023 INSC 410"


def does(how, cited, **more):
    return treated(case(*cited.split(", ")), how, **more)


def meera(*cites, **facts):
    return decided(*MEERA.split(", "), "2024-03-10", *cites, **facts)


def orion(*cites):
    return decided(*ORION.split(", "), "2023-04-20", *cites)


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    with glossator.Library(tmp_path_factory.mktemp("reports") / "library.db") as library:
        verdicts = {"overruled": ROADS, "followed": BHAJAN, "distinguished": GOPAL, "doubted": LAKSHMI}
        fill(library, meera(*(does(how, cited) for how, cited in verdicts.items())))
        fill(library, orion(does("overruled", SUNRISE, partial=True), does(None, HARI)))
        yield library


def flags(library, text, on=ON):
    return [finding.flag for finding in library.check(text, on).findings]


def only(library, text, on=ON):
    (finding,) = library.check(text, on).findings
    return finding


@pytest.mark.parametrize(
    ("cited", "flag", "verdict"),
    [
        (ROADS, "overruled", "dead"),
        (SUNRISE, "overruled_in_part", "unsettled"),
        (LAKSHMI, "doubted", "unsettled"),
        (GOPAL, "distinguished", "ok"),
        (BHAJAN, "cited", "ok"),
        (HARI, "cited", "ok"),
        (MEERA, "held", "ok"),
        ("Tara Bose v. State of Assam, (2012) 3 SCC 41", "not_verified", "unsettled"),
    ],
)
def test_a_case_has_the_verdict_of_its_treatment(reports, cited, flag, verdict):
    check = reports.check(f"We rely on {cited}.", ON)
    assert (check.verdict, [finding.flag for finding in check.findings]) == (verdict, [flag])
    assert "good law" not in check.findings[0].reason


@pytest.mark.parametrize(("how", "verdict"), [("reversed", "dead"), ("disapproved", "unsettled")])
def test_the_gravest_treatment_decides_and_comes_with_its_sentence(library, how, verdict):
    library.add(orion(does("distinguished", GOPAL)))
    library.add(meera(does(how, GOPAL)))
    finding = only(library, f"See {GOPAL}.")
    assert (finding.flag, finding.verdict) == (how, verdict)
    assert [edge.quote.rpartition(" is ")[2] for edge in finding.answer.treatment] == [f"{how}.", "distinguished."]


def test_a_reported_overruling_counts_from_the_case_that_made_it(library):
    library.add(meera(does("overruled", GOPAL, by_case=case("Rustom Wadia v. Union of India", "(1970) 1 SCC 90"))))
    assert [only(library, f"See {GOPAL}.", date(year, 1, 1)).flag for year in (1968, 1980)] == ["cited", "overruled"]
    assert "Rustom Wadia" in only(library, f"See {GOPAL}.").reason


def test_an_overruling_by_a_lower_court_is_only_unsettled(library):
    library.add(meera(does("overruled", GOPAL), court="Kerala High Court"))
    assert flags(library, f"See {GOPAL}.") == ["questioned"]


def test_a_misprint_is_not_hidden_by_the_right_citation(reports):
    text = f"See {HARI}. See again {HARI}. See also Hari Om v. State of U.P., (2009) 2 SCC 419."
    assert reports.check(text, ON).verdict == "unsettled"


def test_treatment_counts_from_its_day(reports):
    before, after = (only(reports, f"See {ROADS}.", day) for day in (date(2024, 3, 9), date(2024, 3, 10)))
    assert (before.verdict, before.answer.treatment, after.verdict) == ("ok", (), "dead")
    assert "After the date of the check: Overruled by" in before.reason
    assert only(reports, f"See {MEERA}.", date(2024, 3, 9)).verdict == "unsettled"


@pytest.mark.parametrize(
    ("cited", "flag"),
    [
        ("Kapoor v. State of Bihar, 2024 INSC 901", "wrong_name"),
        ("Kapoor v. State of Kerala, 2024 INSC 901", "wrong_name"),
        ("Meera Nair v. State of Goa, 2024 INSC 901", "name_differs"),
        ("Meera Kapoor v. State of Kerala, 2024 INSC 901", "name_differs"),
        ("Mira Nair & Anr. vs State of Kerala & Ors. 2024 INSC 901", "held"),
        ("Orion Infra Limited v. Deccan Power Corpn., 2023 INSC 410", "held"),
        ("Hari Om v. State of Uttar Pradesh, 2009 (2) SCC 410", "cited"),
        ("Kapoor v. State of Bihar, (2009) 2 SCC 410", "name_differs"),  # the citing judgment may have erred
        ("Hari Om v. State of U.P., (2009) 5 SCC 77", "not_verified"),
        ("Meera Nair v. State of Kerala, (2024) 5 SCC 77", "not_verified"),
        (f"{HARI} : AIR 2009 SC 81", "cited"),
        ("Hari Om v. State of U.P. reported in (2009) 2 SCC 410 (SCC p. 415, para 3)", "cited"),
        (f"{HARI} : AIR 1975 SC 81", "not_verified"),
        (f"{HARI} : 2023 INSC 410", "wrong_name"),
        ("Asian Roads (P) Ltd. v. Central Bureau of Investigation, (2018) 16 SCC 200", "overruled"),
        ("Asian Roads Pvt. Ltd. v. CBI", "overruled"),
        ("(2018) 16 SCC 200", "overruled"),
    ],
)
def test_a_name_is_held_against_its_citation(reports, cited, flag):
    assert flags(reports, f"We rely on {cited}, in this appeal.") == [flag]


def test_a_wrong_name_is_not_hidden_by_a_right_one_with_the_same_citation(reports):
    right, wrong = reports.check(f"See {MEERA}.\nSee also Kapoor v. State of Bihar, 2024 INSC 901.", ON).findings
    assert (right.flag, wrong.flag) == ("held", "wrong_name")
    assert wrong.reason == "2024 INSC 901 is Meera Nair v. State of Kerala, not Kapoor v. State of Bihar."


@pytest.mark.parametrize(
    ("citation", "is_possible"),
    [
        ("(2027) 1 SCC 10", False),
        ("2027:DHC:120", False),
        ("(2026) 1 SCC 10", True),
        ("(1948) 1 SCC 10", False),
        ("(1953) 2 SCC 10", True),  # volumes for the years before 1969 were printed later
        ("(1985) 9 SCC 10", False),
        ("(2019) 20 SCC 10", True),
        ("(2019) 45 SCC 10", False),
        ("(2019) 4 SCC 9999", False),
        ("2004 SCC (Cri) 1927", True),
        ("AIR 1946 SC 10", False),
        ("AIR 1946 PC 10", True),
        ("AIR 1961 FC 10", False),
        ("AIR 1902 Cal 10", False),
        ("[1932] SCR 10", True),  # Canada's
        ("[1962] 19 SCR 10", False),
        ("2023 INSC 45000", False),
    ],
)
def test_a_citation_that_no_report_can_have(reports, citation, is_possible):
    assert flags(reports, f"See Tara Bose v. State of Assam, {citation}.") == [
        "not_verified" if is_possible else "impossible"
    ]


@pytest.mark.parametrize(
    "words",
    [
        "The point is settled in India, see (2018) SCC at some page.",
        "There is a Delhi ruling on SCC OnLine.",
        "In India see sharma v. verma for this.",
        "The Delhi High Court so held in Criminal Appeal No. 12 of 2019.",
        "He is charged in Delhi under Section 302.",
        "Delhi\nSection 302 does not apply.",
        "Delhi\nSection 302: the charge is not made out.",
        "In India, Notification No. 12/2017 exempts it.",
        "Section 9 of the Arms Act, 1959 applies.",
        "We rely on Alder Mills v. Birch Traders.",
        f"See {HARI}.\nयह अनुच्छेद भारतीय दंड संहिता की धारा 420 के बारे में है और इसे पढ़ा नहीं गया है",
    ],
)
def test_what_is_not_read_or_not_known_does_not_pass(reports, words):
    assert reports.check(words, ON).verdict == "unsettled"


@pytest.mark.parametrize(
    "title",
    [
        "IN THE HIGH COURT OF DELHI\nCRL.A. 10/2025\nRAVI MENON ...Appellant\nversus\nSTATE ...Respondent",
        "Ravi Menon … Petitioner v. Union of India … Respondent",
        "IN THE MATTER OF:\nRavi Menon v. Union of India",
        "Ravi Menon\nS/o Hari Menon, Delhi\nPETITIONER\nVs.\n1. Union of India\n2. State of Goa\nRESPONDENTS",
    ],
)
def test_only_the_own_cause_title_is_left_out(reports, title):
    text = f"{title}\nLIST OF AUTHORITIES\n1. {ROADS}\nSUBMISSIONS\n1. The appeal should be allowed."
    assert flags(reports, f"Note on {LAKSHMI}\n{text}") == ["doubted", "overruled"]


def test_footnotes_tables_and_short_forms(reports, tmp_path):
    (path := tmp_path / "note.md").write_text(
        "1. A stay lapses.[^1]\n\n2. So says Asian Roads (supra).\n\n"
        "| Case | Citation |\n|---|---|\n| Kapoor v. State of Bihar | 2024 INSC 901 |\n\n"
        f"[^1]: {ROADS}.\n"
    )
    roads, kapoor = reports.check(path, ON).findings
    assert (roads.flag, len(roads.places), roads.places[0].provision) == ("overruled", 2, "para 2")
    assert kapoor.flag == "wrong_name"


def test_a_table_of_authorities_in_word(reports, tmp_path):
    rows = [("2024 INSC 901", "Kapoor v. State of Bihar"), ("(2009) 2 SCC 410", "Hari Om v. State of U.P.")]
    for order in (1, -1):
        cells = ("".join(f"<w:tc>{word_paragraph(cell)}</w:tc>" for cell in row[::order]) for row in rows)
        table = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
        (path := tmp_path / "list.docx").write_bytes(docx(f"<w:tbl>{table}</w:tbl>"))
        assert flags(reports, path) == ["wrong_name", "cited"]


@pytest.mark.parametrize(
    "words",
    [
        "A stay lapses, as held in Asian Roads.",
        "It was laid down in Asian Roads that a stay lapses.",
        "We cite the decision of the Hon'ble Supreme Court in Asian Roads.",
        "In Asian Roads, a three-Judge Bench held that a stay lapses.",
        "The point is squarely covered by Asian Roads.",
        "Reliance is placed on Asian Roads.",
        "The Asian Roads judgment says so.",
        "Asian Roads' case says so.",
        "A stay lapses: Asian Roads (supra).",
        "We rely on Roads Pvt. Ltd. v. CBI.",
    ],
)
def test_a_short_or_loose_name_shows_what_it_may_mean_and_its_treatment(reports, words):
    finding = only(reports, words)
    assert (finding.flag, finding.verdict, finding.answer.document) == ("questioned", "unsettled", None)
    assert [one.key for one in finding.answer.candidates] == ["(2018) 16 SCC 200"]
    assert [edge.verdict for edge in finding.answer.treatment] == ["overruled"]


def test_a_short_name_never_passes_unless_the_draft_cites_the_case_in_full(reports):
    assert flags(reports, "So it was held in Meera Nair. See also Tara Bose.") == ["not_verified"] * 2
    assert flags(reports, f"We rely on {MEERA} and Tara Bose.") == ["held", "not_verified"]
    assert flags(reports, f"We rely on {MEERA}. As held in Meera Nair, bail is the rule.") == ["held"]
    assert flags(reports, "As held in Asian Roads, a stay lapses.", date(2023, 1, 1)) == ["not_verified"]


@pytest.mark.parametrize(
    "words",
    [
        "It was held in New Delhi. The meeting was held in Alder Hall, and the shares are held in Demat form.",
        "The judgment in Appeal No. 5 and the decision in Second Appeal No. 7 are silent.",
        "The judgment of the High Court in Bombay, and the Delhi High Court judgment, are silent.",
        "We rely on Annexure P-4, on the decision in March, and on the procedure laid down in Appendix B.",
        "He relies on Mr. Dutt. She relies on Dutt's evidence. Reliance is placed on PW-3. See Schedule II.",
        "The Chief Judicial Magistrate held that it was late. A. Dutt, J. held that it was not.\nB. IMPUGNED JUDGMENT",
        "It is Dutt's case that he paid, and he relies on Sale Deed dated 1.1.2020.",
        "Ravi Menon ...Appellant\nversus\nAlder Mills ...Respondent\nThe decision in Ravi Menon's case is wrong.",
    ],
)
def test_places_courts_papers_and_own_parties_are_not_cases(reports, words):
    assert flags(reports, words) == []


@pytest.mark.parametrize("vaguer", ["Bhajan Das", "Bhajan Das v. State"])
def test_a_vaguer_name_does_not_vouch_for_a_wrong_party(library, vaguer):
    fill(library, orion(does(None, BHAJAN)), meera(case(vaguer, "(1992) Supp 1 SCC 300")))
    names = ["Bhajan Das v. State of Goa", "Bhajan Das v. State of Haryana", "Bhajan Das v. State"]
    found = [only(library, f"See {name}, (1992) Supp 1 SCC 300.").flag for name in names]
    assert found == ["name_differs", "cited", "cited"]


def test_a_report_speaks_in_the_drafts_own_terms(reports, run, tmp_path):
    (path := tmp_path / "note.txt").write_text(
        f"Note on {HARI}\n1. He was away.\n2. See {HARI}.\n\nPRAYER\n\nSee {HARI}."
    )
    words = " ".join(run("check", path, "--format", "html", "--library", reports.path).stdout.split())
    assert "before para 1; para 2; after para 2" in words and "does not have the text of Hari Om" in words
    assert "No date" not in words and "Nothing against these was recognised in this library" in words


def test_a_contract_refers_to_its_own_clauses_freely(reports):
    text = (
        "Made at Pune on 4 April 2025.\nARTICLE 1 - PRICE\nIt is Rs. 500, as in Article 2 and Section 4.2.\n"
        "Article 2. Term\nSee Section 7 of this Agreement, items (iv) and (v), the Air Waybill 12, cost versus risk."
    )
    check = reports.check(text, ON)
    assert (check.findings, check.jurisdictions, check.dated) == ((), ("in",), date(2025, 4, 4))


@pytest.mark.parametrize(
    ("text", "jurisdictions", "found"),
    [
        ("Article 174 of the Penal Code 2015 applies in Vietnam.", ("vn",), [None]),
        ("The Civil Procedure Code of Vietnam binds the buyer, of Mumbai, India.", ("vn",), [None]),
        ("In Vietnam the Engineer issues an IPC under the Land Law 2013.", ("vn",), [None]),
        ("Section 420 of the Penal Code applies in Delhi.", ("in",), ["may_be_saved"]),
        ("In the matter of: Kapoor v. State of Bihar, 2024 INSC 901", ("in",), ["wrong_name"]),
        ("Article 301 of the Commercial Law 2005 and Section 103 BNS apply.", ("vn", "in"), [None, "current"]),
        ("Under Civil Law and Resolution No. 39, Section 103 BNS applies.", ("in",), ["current"]),
        ("The Law on Enterprises and Section 103 BNS apply.", ("vn", "in"), [None, "current"]),
        ("The Land Act 2013 of Vietnam and Section 103 BNS apply.", ("vn", "in"), [None, "current"]),
        ("The Land Law 2013 and Section 420 IPC apply.", ("vn", "in"), [None, "may_be_saved"]),
        (f"Căn cứ Luật Đất đai năm 2013 và án lệ {ROADS}.", ("vn", "in"), [None, "overruled"]),
        ("The Penal Code 1999 of Vietnam and the Companies Act, 2013 apply.", ("vn", "in"), [None, "not_verified"]),
    ],
)
def test_each_citation_goes_to_its_own_legal_system(reports, text, jurisdictions, found):
    check = reports.check(text, ON)
    assert (check.jurisdictions, [finding.flag for finding in check.findings]) == (jurisdictions, found)


def test_an_analysed_judgment_is_checked_as_its_text_is(reports):
    assert flags(reports, glossator.analyze(JUDGMENT)) == flags(reports, JUDGMENT) != []


def test_a_statute_needs_one_waiver_until_another_of_its_provisions_is_cited(library, tmp_path):
    (path := tmp_path / "plaint.txt").write_text("Sections 10 and 14 of the Specific Relief Act, 1963 apply.")
    library.waive(only(library, path), "read on India Code")
    path.write_text(
        "The suit lies under Section 10 of the Specific Relief Act, 1963.\nSection 14 of the Act is no bar."
    )
    assert library.check(path, ON).verdict == "ok"
    path.write_text("Sections 10, 14 and 20 of the Specific Relief Act, 1963 apply.")
    assert library.check(path, ON).verdict == "unsettled"


def test_a_waiver_lapses_with_new_treatment_and_a_watched_draft_is_told(library, tmp_path):
    library.add(orion(does("doubted", GOPAL)))
    (path := tmp_path / "opinion.txt").write_text(f"A private remark. See {GOPAL}.")
    library.waive(library.watch(path).findings[0], "the doubt is obiter")
    assert ([check.verdict for check in library.watched()], library.affected()) == (["ok"], [])
    library.add(meera(does("doubted", GOPAL)))
    assert [check.verdict for check in library.watched()] == ["unsettled"]
    assert [finding.flag for one in library.affected() for finding in one.findings] == ["doubted"]
    assert b"private remark" not in library.path.read_bytes()


def test_every_format_gives_the_judgment_and_its_sentence(reports, run, tmp_path):
    paragraphs = [f"1. See {ROADS} & <b>.", "2. The FIR dated 10.08.2024 is under Section 420 IPC."]
    (path := tmp_path / "draft.docx").write_bytes(docx("".join(map(word_paragraph, paragraphs))))
    options = ["--library", reports.path, "--on", ON]
    outputs = {form: run("check", path, "--format", form, *options) for form in ("text", "json", "csv", "html")}
    assert {done.returncode for done in outputs.values()} == {1}
    assert run("check", path, "-o", tmp_path / "copy.docx", *options).returncode == 1
    comments = zipfile.ZipFile(tmp_path / "copy.docx").read("word/comments.xml").decode()
    for report in (comments, *(done.stdout for done in outputs.values())):
        words = " ".join(report.split())
        assert "CBI is overruled." in words and "2024 INSC 901" in words and "Section 318(4) BNS" in words
        assert report.startswith("{") or not any(word in words for word in ("catalogue", "Vietnam", "good law"))
    assert [one["flag"] for one in json.loads(outputs["json"].stdout)["findings"]] == ["overruled", "replaced"]
    rows = list(csv.DictReader(io.StringIO(outputs["csv"].stdout)))
    assert [(row["status"], row["instead"]) for row in rows] == [("overruled", ""), ("replaced", "Section 318(4) BNS")]


def test_the_reader_marks_a_draft_and_links_to_the_judgment(reports):
    with serving(reports.path) as address, httpx.Client(base_url=address, follow_redirects=True, timeout=60) as http:
        page = http.post("/check", files={"file": ("draft.txt", f"See {ROADS} <i>.".encode())}).text
        assert 'class="ref dead"' in page and "CBI is overruled." in page and "<i>" not in page
        links = set(re.findall(r'href="(/(?:document|relations)\?[^"#]+)', page))
        assert len(links) == 2 and all(http.get(link).is_success for link in links)


def test_the_shared_draft(library):
    if not (folder := SHARED / "cases" / "india").exists():
        pytest.skip("the shared cases are not beside the checkout")
    for name in ("held-case.txt", "citing-case.txt"):
        library.add(glossator.analyze(folder / name))
    found = flags(library, folder / "draft.txt")
    assert found == ["replaced", "replaced", "held", "not_verified", "wrong_name", "impossible"]
