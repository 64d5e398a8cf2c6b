"""Searching judgments: filters, OR, counterparts in the new codes, and likeness."""

import json
import sqlite3
from dataclasses import replace
from pathlib import PurePath

import httpx
import pytest
from browsing import serving
from hypothesis import given
from hypothesis import strategies as st

import glossator
from glossator.errors import LibraryError
from glossator.india.bench import is_court, is_judge
from glossator.india.brief.outcome import find_outcome

SUPREME, DELHI = "SUPREME COURT OF INDIA", "HIGH COURT OF DELHI AT NEW DELHI"
JUDGMENTS = {
    "ARUN": (
        SUPREME,
        2019,
        ("K.L. Vaidya", "Meera Sunder Rao"),
        {
            "FAC": "The accused fired a pistol at a wedding, and the bullets killed a drummer.",
            "ANALYSIS": "The charge is under Section 302 of the Indian Penal Code, 1860, and the tenant saw it all.",
            "RPC": "The appeal is dismissed.",
        },
    ),
    "BINA": (
        SUPREME,
        2025,
        ("Dr Kiran L Vaidya",),
        {
            "FAC": "The accused poisoned her neighbour over a boundary wall.",
            "RATIO": "A dying declaration can convict under Section 103 of the Bharatiya Nyaya Sanhita, 2023.",
            "RPC": "The appeal is allowed.",
        },
    ),
    "CHAND": (
        DELHI,
        2022,
        ("P. Vaidya",),
        {
            "FAC": "The tenant forged the receipts, and his landlord had him charged under Section 420 IPC.",
            "ANALYSIS": "This is no case of a pistol fired at a wedding, where bullets killed a drummer.",
            "RPC": "The petition is partly allowed.",
        },
    ),
    "DEV": (DELHI, 2023, ("Tara Iyer",), {"FAC": "A ferry sank with 302 sacks of rice.", "RPC": "List it in May."}),
}


def judgment(name, court, year, judges, parts):
    """Its roles and its bench are as given, whatever a model makes of so short a text."""
    heading = f"IN THE {court}\nJudgment delivered on: 12 March, {year}\n{name} ..... Appellant\nversus\n"
    text = heading + "STATE ..... Respondent\nJUDGMENT\n" + "\n".join(parts.values()) + "\n"
    document = glossator.analyze(text, jurisdiction="in")
    roles = {words: role for role, words in parts.items()}
    sentences = [replace(s, role=roles.get(document.text[s.start : s.end], "PREAMBLE")) for s in document.sentences]
    document = replace(document, source=name, sentences=tuple(sentences))
    return replace(document, identity=replace(document.identity, judges=judges, outcome=find_outcome(document)))


@pytest.fixture(scope="module")
def judgments():
    return {name: judgment(name, *facts) for name, facts in JUDGMENTS.items()}


@pytest.fixture
def held(library, judgments):
    for document in judgments.values():
        library.add(document)
    return library


def names(hits):
    return " ".join(PurePath(hit.document.source).name for hit in hits)


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"court": "SC"}, "BINA ARUN"),
        ({"court": "Delhi High Court"}, "DEV CHAND"),
        ({"court": ["supreme court", "Delhi HC"]}, "BINA DEV CHAND ARUN"),
        ({"judge": "vaidya"}, "BINA CHAND ARUN"),
        ({"judge": "K. L. Vaidya"}, "BINA ARUN"),
        ({"judge": ["Vaidya", "Rao"]}, "ARUN"),
        ({"year": 2022}, "CHAND"),
        ({"year": "2020-2023"}, "DEV CHAND"),
        ({"year": "2019,2025"}, "BINA ARUN"),
        ({"statute": "IPC"}, "CHAND ARUN"),
        ({"statute": "s. 420 of the Indian Penal Code"}, "CHAND"),
        ({"statute": "420 ipc"}, "CHAND"),
        ({"statute": ["Section 420 IPC", "Section 302 IPC"]}, ""),
        ({"outcome": "allowed"}, "BINA"),
        ({"outcome": "dismissed,partly allowed"}, "CHAND ARUN"),
        ({"roles": "ratio"}, "BINA"),
        ({"roles": ["RATIO,ANALYSIS", "ISSUE"]}, "BINA CHAND ARUN"),
        ({"query": "tenant", "roles": "FAC,RATIO"}, "CHAND"),
        ({"query": "tenant", "court": "SC", "statute": "IPC", "year": 2019}, "ARUN"),
    ],
)
def test_filters(held, filters, found):
    assert names(held.search(**filters)) == found


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"court": "Bombay High Court"}, "it has High Court of Delhi at New Delhi; Supreme Court of India"),
        ({"court": ["SC", ""]}, "no court"),
        ({"judge": "M. Vaidya"}, "it has .*K.L. Vaidya"),
        ({"year": "24"}, "such as 2024"),
        ({"year": "2024-2019"}, "such as 2019-2024"),
        ({"statute": "Ferries Act"}, "Indian Penal Code, 1860"),
        ({"statute": "Section 302 IPC ferry"}, "ferry"),
        ({"outcome": "allowed,won"}, "won; there are allowed, partly_allowed"),
        ({"roles": "FAC,STORY"}, "STORY; there are .*RATIO"),
        ({"query": "tenant NOT landlord"}, "cannot leave a word out"),
        ({"query": "tenant AND OR rice"}, "AND needs a word"),
        ({"query": "OR tenant"}, "on each side"),
        ({"query": "tenant OR OR rice"}, "on each side"),
        ({"query": "tenant OR *"}, "on each side"),
        ({"like": "it was so"}, "no telling word"),
        ({"like": "rice " * 5000}, "20,000 characters"),
    ],
)
def test_what_cannot_be_honoured_is_an_error(held, filters, message):
    with pytest.raises(LibraryError, match=message):
        held.search(**filters)


@pytest.mark.parametrize(
    ("asked", "court", "fits"),
    [
        ("Hon'ble Supreme Court of India", "Supreme Court", True),
        ("S.C.", "Sessions Court", False),
        ("High Court of Delhi at New Delhi", "Delhi High Court", True),
        ("Mumbai High Court", "High Court of Judicature at Bombay", True),
        ("Punjab & Haryana HC", "High Court of Punjab and Haryana at Chandigarh", True),
        ("High Court of Karnataka at Bengaluru", "Karnataka High Court", True),
        ("High Court of Karnataka at Dharwad", "High Court of Karnataka at Bengaluru", False),
        ("Madhya Pradesh High Court", "Andhra Pradesh High Court", False),
        ("ITAT", "Income Tax Appellate Tribunal", True),
    ],
)
def test_the_names_of_a_court(asked, court, fits):
    assert is_court(asked, court) == fits


@pytest.mark.parametrize(
    ("asked", "judge", "fits"),
    [
        ("kl vaidya", "K. L. Vaidya", True),
        ("Hon'ble Mr. Justice Kiran Vaidya", "K.L.Vaidya", True),
        ("Vaidya, J.", "J.L. Vaidya", True),
        ("M.S. Rao", "Meera Sunder Rao", True),
        ("Ramdas", "T. Ram Das", True),
        ("L.K. Vaidya", "K.L. Vaidya", False),
        ("Kamal Vaidya", "Kiran Vaidya", False),
        ("Sunder", "Meera Sunder Rao", False),
        ("Justice", "K.L. Vaidya", False),
    ],
)
def test_the_names_of_a_judge(asked, judge, fits):
    assert is_judge(asked, judge) == fits


def test_an_outcome_that_was_not_understood_is_counted(held, notices):
    held.search(outcome="allowed", court="SC")
    assert notices == []
    held.search(outcome="allowed")
    assert notices == ["Judgments left out because their outcome was not understood: 1."]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ferry OR poisoned", {"DEV", "BINA"}),
        ("accused ferry OR poisoned", {"BINA"}),
        ('“dying declaration” OR "sacks rice" OR landlord', {"BINA", "CHAND"}),
        ("ferry or poisoned", set()),
        ('ferry "OR" poisoned', set()),
        ("accused AND ferry OR poisoned", {"BINA"}),
        ('tenant "NOT" landlord', set()),
        ("fac:ferry", set()),
        ("ferr*", set()),
    ],
)
def test_and_and_or_are_the_only_operators(held, query, found):
    assert set(names(held.search(query)).split()) == found


def test_no_text_is_read_as_syntax(held):
    pieces = st.sampled_from([*"\"'()*^:{}+-,\0 ", " OR ", " AND ", " NOT ", "NEAR", "ferry", "fac", "ª", "½"])

    @given(st.lists(pieces).map("".join))
    def check(text):
        for asked in ("query", "like", "court", "judge", "statute"):
            try:
                held.search(**{asked: text}, roles="FAC")
            except LibraryError as error:
                if isinstance(error.__cause__, sqlite3.Error):
                    raise

    check()


@pytest.mark.parametrize("asked", ["query", "statute"])
@pytest.mark.parametrize(
    ("section", "own", "other", "cited"),
    [
        ("Section 302 IPC", "ARUN", "BINA", "Section 103 of the Bharatiya Nyaya Sanhita"),
        ("Section 103 BNS", "BINA", "ARUN", "Section 302 of the Indian Penal Code"),
    ],
)
def test_a_section_also_finds_its_counterpart(held, asked, section, own, other, cited):
    hits = {names([hit]): hit for hit in held.search(**{asked: section})}
    assert hits.keys() == {own, other}
    assert hits[own].note is None
    assert cited in hits[other].note
    assert cited in hits[other].snippet


def test_a_library_need_not_cite_the_code_that_is_asked_for(library, judgments):
    library.add(judgments["ARUN"])
    assert names(library.search(statute="Section 103 BNS")) == "ARUN"


def test_a_citation_in_words_keeps_to_the_roles(held):
    assert names(held.search("Section 302 IPC")) == "ARUN BINA"
    assert names(held.search("Section 302 IPC", roles="RATIO")) == "BINA"


@pytest.mark.parametrize(
    ("section", "notice"), [("Section 497 IPC", "has no counterpart"), ("Section 999 IPC", "No counterpart of")]
)
def test_the_user_is_told_when_there_is_no_counterpart(held, notices, section, notice):
    assert held.search(section) == held.search(statute=section) == []
    assert [notice in told for told in notices] == [True, True]


def test_likeness_needs_no_one_word_and_weighs_the_facts_most(held):
    story = "Somebody was firing pistols at weddings in a village, killing drummers."
    hits = held.search(like=story)
    assert names(hits) == "ARUN CHAND"
    assert hits[0].snippet == JUDGMENTS["ARUN"][3]["FAC"]
    assert names(held.search(like=story, court="Delhi")) == "CHAND"
    assert names(held.search(like=story, roles="ANALYSIS")) == "CHAND"
    assert names(held.search("landlord", like=story)) == "CHAND"
    assert held.search(like="zebras") == []


def test_a_page_is_accepted(held):
    page = " ".join(f"word{number}" for number in range(900)) + " The ferries sank."
    assert names(held.search(like=page)) == "DEV"


def test_the_command(held, run):
    def search(*arguments):
        return run("search", *arguments, "--library", held.path)

    filters = ["--court", "SC", "--judge", "Vaidya", "--year", "2019-2025", "--outcome", "allowed", "--role", "FAC,RPC"]
    found = search("--like", "a poisoning", "--statute", "Section 302 IPC", *filters)
    assert "BINA" in found.stdout
    assert "the counterpart of Section 302" in " ".join(found.stdout.split())
    refused = search("--court", "Patna High Court")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Supreme Court of India" in refused.stderr


def test_the_web_api(held):
    with serving(held.path) as address, httpx.Client(base_url=address, timeout=60, trust_env=False) as http:
        filters = {"court": "SC", "judge": ["Vaidya", "Rao"], "year": "2019", "outcome": "dismissed", "role": "FAC,RPC"}
        (hit,) = http.get("/api/search", params={"like": "a wedding", "statute": "Section 103 BNS", **filters}).json()
        assert "Section 302" in hit["note"]
        told = http.get("/api/search", params={"statute": "Section 497 IPC"}).headers["Glossator-Notices"]
        assert "has no counterpart" in json.loads(told)[0]
        assert http.get("/api/search", params={"outcome": "won"}).is_client_error
