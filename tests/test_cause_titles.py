from dataclasses import replace
from datetime import date

import pytest
from builders import JUDGMENT

import glossator
from glossator.document import Identity
from glossator.india.precedent import judges_of
from glossator.india.structure.extent import find_body_start
from glossator.india.structure.judges import is_same
from glossator.india.structure.opinions import find_opinions
from glossator.india.title.identity import read_identity
from glossator.writers.wording import describe

SUPREME = "IN THE SUPREME COURT OF INDIA\nCIVIL APPELLATE JURISDICTION\nCIVIL APPEAL NO. 9101 OF 2021\n"
HIGH = "IN THE HIGH COURT OF KARNATAKA AT BENGALURU\n"
SIDES = "Tara Bhide ...Appellant\nVersus\nState of Goa ...Respondent\n"
BODY = "1. The appellant held a licence for a ferry, and it was taken from her without any notice.\nIt is restored.\n"


def identity(title, closing="", heading="JUDGMENT\n"):
    text = f"{title}\n{heading}{BODY}{closing}"
    start = find_body_start(text)
    return read_identity(text, start, (), find_opinions(text, start, len(text)))


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (
            "TARA BHIDE\n…APPELLANT(S)\nVERSUS\nSTATE OF GOA\n& ORS.\n…RESPONDENT(S)",
            "TARA BHIDE v. STATE OF GOA & ORS.",
        ),
        (
            "(Arising out of SLP (C) No. 97 of 2020) ESTUARY FERRIES\nPVT. LTD. ..... APPELLANT\n"
            "Vs. PORT TRUST RESPONDENT",
            "ESTUARY FERRIES PVT. LTD. v. PORT TRUST",
        ),
        (
            "TARA BHIDE VERSUS ....APPELLANT(S)\n....RESPONDENT(S)\nDEPUTY CONSERVATOR\nINLAND PORTS\nW I T H\n"
            "CIVIL APPEAL NO. 9102 OF 2021\nOM NAIK ...APPELLANT\nVERSUS\nSTATE ...RESPONDENT",
            "TARA BHIDE v. DEPUTY CONSERVATOR INLAND PORTS",
        ),
        (
            "HIGH COURT OF SIKKIM …APPELLANT\nVERSUS\nJUSTICE OM NAIK (RETD.) …RESPONDENT",
            "HIGH COURT OF SIKKIM v. JUSTICE OM NAIK (RETD.)",
        ),
        (
            "OM NAIK (DEAD) THR. LRS. …APPELLANT\nv.\nFERRY BOARD THROUGH ITS\nSECRETARY AND ANR. …RESPONDENTS",
            "OM NAIK (DEAD) THR. LRS. v. FERRY BOARD AND ANR.",
        ),
        (
            "BETWEEN: ...Petitioner\n1. Tara Bhide,\nW/o Om Bhide, aged 41 years,\nNo.12/2004, Mill Road\n2. Om Bhide\n"
            "(By Sri L. Pai, Advocate)\nAND:\nEstuary Ferries\nCompany Ltd.,\nJetty Road, Karwar-581301.",
            "Tara Bhide v. Estuary Ferries Company Ltd.",
        ),
        (
            "S T A T E\n-Vrs.-\n1.Om Naik @ Omi, aged about 30 years, S/o Hari Naik\n....Accused",
            "STATE v. Om Naik @ Omi",
        ),
        (
            "Tara Bhide ]\nAge 34 years, Occupation: Trade ]....Petitioner\nV/s.\n1] The Secretary, ]\n"
            "Ministry of Ports, ]\nDock Road, Mumbai 400 001 ]\n2] Om Naik ]....Respondents",
            "Tara Bhide v. The Secretary, Ministry of Ports",
        ),
        (
            "Decision on: 3 May 2021 TARA BHIDE ..... Petitioner\nThrough: Mr. L. Pai, Advocate versus\n"
            "OM NAIK ..... Respondent\nThrough: None",
            "TARA BHIDE v. OM NAIK",
        ),
        ("Complainant:\nTara Bhide\nAccused:\nOm Naik,\nS/o Hari Naik", "Tara Bhide v. Om Naik"),
        ("Tara Bhide ..Petitioner\nOm Naik and another ..Respondents", "Tara Bhide v. Om Naik and another"),
        (
            "IN RE: TOLLS ON\nRIVER FERRIES\nWITH\nWRIT PETITION NO. 97 OF 2021\n" + SIDES,
            "In re: Tolls on River Ferries",
        ),
        ("FIR No. 97/20 PS: Dock U/s 379 IPC State\nVersus\nOm Naik\nS/o Hari Naik", "State v. Om Naik"),
        (
            "REGISTRAR HIGH COURT OF GOA\n& ANR. …APPELLANTS\nv.\nOM NAIK",
            "REGISTRAR HIGH COURT OF GOA & ANR. v. OM NAIK",
        ),
        ("UNIQUE ADVOCATES\nASSOCIATION …APPELLANT\nv.\nOM NAIK", "UNIQUE ADVOCATES ASSOCIATION v. OM NAIK"),
        ("IN RE:\n" + SIDES, "Tara Bhide v. State of Goa"),
        ("COURT ON ITS OWN MOTION\nversus\nSTATE OF GOA", "COURT ON ITS OWN MOTION v. STATE OF GOA"),
        ("Mr. L. Pai for the Appellant\nMs. R. Sen for the Respondent", None),
    ],
)
def test_parties(lines, title):
    assert identity(SUPREME + lines).title == title


def test_indian_kanoons_line_gives_the_parties_only_where_the_court_does_not():
    line = "Bombay High Court\nTara Bhide And Ors. vs State Of Goa Through ... on 4\nMarch, 1998\n"
    assert identity(line + SIDES).title == "Tara Bhide v. State of Goa"
    alone = identity(line)
    assert (alone.parties[0].name, alone.issued) == ("Tara Bhide And Ors.", date(1998, 3, 4))


def test_the_parties_may_stand_below_the_word_judgment():
    assert identity(f"{HIGH}JUDGMENT\n{SIDES}", heading="").title == "Tara Bhide v. State of Goa"


@pytest.mark.parametrize(
    ("lines", "closing", "judges", "bench"),
    [
        (SUPREME, "……J.\n(IRA VAZ)\n……J.\nK.L. DORE\nNew Delhi", ["Ira Vaz", "K.L. Dore"], 2),
        (SUPREME, "……J.\n(IRA VAZ)\n……J.\n(K.L. DORE)\nORDER\n……J.\n[Ira Vaz]", ["Ira Vaz", "K.L. Dore"], 2),
        (SUPREME, "……J.\n(IRA VAZ)", ["Ira Vaz"], None),
        (SUPREME, "……J.\n(IRA VAZ)\n……J.\nNew Delhi; (K.L. DORE) April 6, 2021", ["Ira Vaz", "K.L. Dore"], 2),
        (SUPREME, "……J.\n(IRA VAZ) ……J.", ["Ira Vaz"], 2),
        (SUPREME, "……J.\n(IRA VAZ)\nNew Delhi, ……J.\nApril 6, 2021. ( K.L. DORE )", ["Ira Vaz", "K.L. Dore"], 2),
        ("Bench: Om Naik\n" + SUPREME, "……J. (IRA VAZ) ……J. (K.L. DORE)", ["Ira Vaz", "K.L. Dore"], 2),
        (HIGH + "BEFORE\nTHE HON'BLE MRS. JUSTICE IRA VAZ", "", ["Ira Vaz"], 1),
        (
            HIGH + "Coram: Hon'ble Mr. Justice K.L. Dore and Hon'ble Ms. Justice Ira Vaz",
            "",
            ["K.L. Dore", "Ira Vaz"],
            2,
        ),
        (HIGH + "CORAM : IRA VAZ, C.J. &\nK.L. DORE, J.", "", ["Ira Vaz", "K.L. Dore"], 2),
        (HIGH + "CORAM:\nHON'BLE THE CHIEF JUSTICE\nHON'BLE MR. JUSTICE K.L. DORE", "", ["K.L. Dore"], 2),
        (HIGH, "(IRA VAZ, J.) (K.L. DORE, J.)", ["Ira Vaz", "K.L. Dore"], 2),
        (HIGH + "Present: Mr. L. Pai, Advocate", "", [], None),
        ("Patna High Court\nBench: I Vaz", "", ["I Vaz"], None),
        ("IN THE COURT OF MS. IRA VAZ, ADDITIONAL SESSIONS JUDGE, DELHI", "", ["Ira Vaz"], 1),
        ("IN THE COURT OF THE SUB-DIVISIONAL MAGISTRATE\nPresent: Miss Ira Vaz, LL.B.\nS.D.J.M.", "", ["Ira Vaz"], 1),
        (
            "IN THE INCOME TAX APPELLATE TRIBUNAL\nBefore Shri K.L. Dore, Accountant Member and\n"
            "Smt. Ira Vaz, Judicial Member",
            "",
            ["K.L. Dore", "Ira Vaz"],
            2,
        ),
    ],
)
def test_judges_and_bench(lines, closing, judges, bench):
    own = identity(f"{lines}\nCASE NO. 97 OF 2021\n{SIDES}", closing)
    assert (list(own.judges), own.bench, judges_of(own)) == (judges, bench, bench)


def test_a_report_from_the_supreme_courts_archive():
    own = identity(
        "PETITIONER:\nESTUARY FERRIES LTD.\nVs. RESPONDENT:\nITS WORKMEN\nDATE OF JUDGMENT09/02/1971\nBENCH:\n"
        "DORE, KESHAV LAL (CJ)\nBENCH:\nDORE, KESHAV LAL (CJ)\nVAZ, I.R. NAIK, OM\nPAI L.M. (J)\nCITATION:\n"
        "1971 SCR Supl. (2) 901 1971 AIR 9001\nCITATOR INFO :\nR 1975 SC 9\n"
        "HEADNOTE:\nSen v. Das was decided on 1.1.1960.",
        heading="JUDGMENT:\nCIVIL APPELLATE JURISDICTION: Civil Appeal No. 97 of 1968.\n"
        "The Judgment of the Court was delivered by VAZ, J.-",
    )
    assert (own.title, own.court) == ("ESTUARY FERRIES LTD. v. ITS WORKMEN", "Supreme Court of India")
    assert own.judges == ("Keshav Lal Dore", "I.R. Vaz", "Om Naik", "L.M. Pai")
    assert (own.bench, own.author, own.issued) == (4, "I.R. Vaz", date(1971, 2, 9))
    assert (own.number, set(own.citations)) == (
        "Civil Appeal No. 97 of 1968",
        {"AIR 1971 SC 9001", "(1971) Supp 2 SCR 901"},
    )


@pytest.mark.parametrize(
    ("heading", "author"),
    [
        ("JUDGMENT\nDore, J.\n", "K.L. Dore"),
        ("JUDGMENT\nIRA VAZ, J. :-\nContents\n", "Ira Vaz"),
        ("ORAL JUDGMENT (PER K.L. DORE, J.) :\n", "K.L. Dore"),
        ("This appeal coming on for hearing this day, DORE J., delivered the following:\nJUDGMENT\n", "K.L. Dore"),
        ("JUDGMENT\nIra Vaz\n", "Ira Vaz"),
        ("ORDER\n", None),
    ],
)
def test_author(heading, author):
    own = identity(f"{HIGH}CORAM: IRA VAZ & K.L. DORE, JJ.\nW.P. No. 97 of 2021\n{SIDES}", heading=heading)
    assert (own.author, own.bench) == (author, 2)


@pytest.mark.parametrize(
    "lines",
    [
        "Reserved on: 1 March 2021\nDecision on: April 6, 2021",
        "DATED THIS THE 6TH DAY OF APRIL, 2021",
        "Date of argument: 01.03.2021\nDate of Judgment: - 06.04.2021",
        "Dated: 01.03.2021\nPronounced on : 6th Apr. 2021",
        "TUESDAY, THE 6TH DAY OF APRIL 2021",
    ],
)
def test_date(lines):
    assert identity(f"{HIGH}{lines}\n{SIDES}").issued == date(2021, 4, 6)


def test_a_date_in_the_last_sentence_is_not_the_judgments():
    assert identity(SUPREME + SIDES, "The matter is to be listed on\n06.04.2021 for further orders.").issued is None


@pytest.mark.parametrize(
    ("lines", "court"),
    [
        (
            "* IN THE HIGH COURT OF DELHI AT NEW DELHI Judgment delivered on: 6.4.2021",
            "High Court of Delhi at New Delhi",
        ),
        ("IN THE COURT OF THE VII ADDITIONAL SESSIONS JUDGE AT\nHASSAN.", "VII Additional Sessions Judge at Hassan"),
        ("IN THE COURT OF SH. OM NAIK, CIVIL JUDGE, DELHI", "Civil Judge, Delhi"),
    ],
)
def test_court(lines, court):
    assert identity(f"{lines}\nSuit No. 97/2021\n{SIDES}").court == court


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [("Dore", "K.L. DORE", True), ("K.L. Dore", "Dr Keshav L Dore", True), ("K.L. Dore", "K.R. Dore", False)],
)
def test_a_judge_is_known_by_any_form_of_the_name(one, other, same):
    assert is_same(one, other) is same


def test_the_line_that_describes_a_judgment():
    judges = ("Ira Vaz", "K.L. Dore")
    assert describe(Identity(judges=judges, bench=2, author="Ira Vaz")) == "before Ira Vaz (author), K.L. Dore"
    assert describe(Identity(judges=judges, bench=3)) == "before Ira Vaz, K.L. Dore; bench of 3"


def test_an_analysis_stored_without_a_bench_size_still_has_one():
    assert judges_of(Identity(judges=("Ira Vaz", "K.L. Dore"))) == 2


@pytest.mark.parametrize(
    "unit", ["A ", "A. ", "Rao, J. ", "vs ", "( ", "Appellant ", "No. 1 ", "1 ", "Hon'ble ", "A\n"]
)
def test_a_long_run_in_the_title_does_not_hide_the_parties(unit):
    assert identity(f"{SUPREME}{SIDES}WITH\nCORAM: {unit * 1000}").title == "Tara Bhide v. State of Goa"


def test_a_held_judgment_whose_title_is_now_read_better_takes_its_new_key(library):
    document = glossator.analyze(JUDGMENT.replace("2024:DHC:99001\n", ""))
    title = "PVT. LTD v. RESPONDENT"
    misread = replace(document.identity, title=title, name=title, key="ltd-v-respondent@2024-03-12")
    library.add(replace(document, identity=misread, analysis_version="earlier"))
    assert library.refresh(lambda _: document) == {"replaced": 1}
    found = {library.show(query).document.key for query in ("RFA No. 9001/2023", document.identity.title)}
    assert found == {"riverside-cold-storage-v-northern-orchards@2024-03-12"}


def test_the_first_of_several_sole_appellants_names_the_case():
    parties = (
        "1. TARA BHIDE\n...SOLE APPELLANT IN\nCIVIL APPEAL NO.9101/2021\n"
        "2. OM NAIK\n...SOLE APPELLANT IN\nCIVIL APPEAL NO.9102/2021\nVERSUS\nSTATE OF GOA ...RESPONDENT"
    )
    assert identity(SUPREME + parties).title == "TARA BHIDE v. STATE OF GOA"


@pytest.mark.parametrize(
    ("lines", "number"),
    [
        ("CIVIL APPEAL NO. 9101 OF 2021\n(Arising out of SLP (C) No. 97 of 2020)", "CIVIL APPEAL NO. 9101 OF 2021"),
        ("CIVIL APPEAL NO. ____ OF 2021\n(Arising out of SLP (C) No. 97 of 2020)", "SLP (C) No. 97 of 2020"),
        ("CIVIL APPEAL NO. OF 2021\n(@ Special Leave Petition No. 97/2020)", "Special Leave Petition No. 97/2020"),
        ("CIVIL APPEAL NO. OF 2021\n(D.No. 4410/2020)", "D.No. 4410/2020"),
        ("CIVIL APPEAL NO (S). 9101 OF 2021", "CIVIL APPEAL NO (S). 9101 OF 2021"),
        ("CIVIL APPEAL NO. ____ OF 2021", None),
    ],
)
def test_the_number_is_the_lead_cases(lines, number):
    assert (
        identity(f"IN THE SUPREME COURT OF INDIA\n{lines}\n{SIDES}WITH\nCIVIL APPEAL NO. 77 OF 2019").number == number
    )
