"""One case, one entry: linking citations, finding a case, and a user's aliases."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest
from builders import FIXTURES
from reports import case, citers, citing, decided, fill, treated
from shelf import MARKETS, OLD, bytes_of

import glossator
from glossator import Library, LibraryError
from glossator.errors import AmbiguousError, NotFoundError

NAME, KEY = "HARVEEN TALWANDI & ORS v. THE STATE OF U.P. & ANR", "2023 INSC 7001"
CITED_AS = "Harveen Talwandi v. State of Uttar Pradesh"
HELD = decided(NAME, KEY, "2023-05-08", number="CIVIL APPEAL NOS. 7498-502 OF 2022")
OLD_CASE = case("Kesarvardhana Bhoopathy v. State of Kerala", "(1973) 21 SCC 225")


def targets(library, document):
    return [edge.target.key for edge in library.show(document.identity.key).outgoing]


@pytest.mark.parametrize(
    ("own", "cited"),
    [
        (NAME, CITED_AS),
        ("Ira Dandekar v. CENTRAL BUREAU OF INVESTIGATION", "Ira Dandekar vs. C.B.I."),
        ("Ira Dandekar v. Central Bureau of Investigation", "Ira Dandekar v. State (CBI)"),
        ("Ira Dandekar v. Directorate of Enforcement", "Ira Dandekar v. Enforcement Directorate"),
        ("IRA DANDEKAR v. HIGH COURT OF JUDICATURE AT PATNA & ORS", "Ira Dandekar v. High Court of Patna"),
        ("P.V. Rajinder Talwandi v. State (NCT of Delhi)", "Rajendra Talwandi v. State of Delhi"),
        ("Vinod Birdhichand v. State of Orissa", "Binod Birdhi Chand v. State of Odisha"),
        ("M/s. Orla Tiles Pvt. Ltd. v. Commissioner of Income Tax, Delhi", "Orla Tiles (P) Ltd. v. CIT"),
        ("Mohd. Faiyaz @ Bablu (Dead) through LRs v. State", "Mohammed Faiyaz v. State of Bihar"),
        ("Suman V. Oberai v. Union of India, Ministry of Law", "Suman Oberai v. UOI"),
        ("Harveensingh Talwandi Kute v. Ira Dandekar", "Harveensingh Talwandi Kure v. Ira Dandekar"),
        ("PVT. LTD v. Harveen Talwandi", "Orla Tiles Pvt. Ltd. v. Harveen Talwandi"),
        ("In re: Noise of Night Markets", "Noise of Night Markets, In re"),
    ],
)
def test_the_same_parties_link_however_they_are_written(library, own, cited):
    fill(library, decided(own, KEY, "2023-05-08"), later := citing(1, case(cited, "(2024) 21 SCC 40")))
    assert targets(library, later) == [KEY] and library.instrument("(2024) 21 SCC 40").key == KEY


@pytest.mark.parametrize(
    "cited",
    [
        case("Harveen Talwandi v. State of M.P.", "(2023) 21 SCC 40"),
        case("Parveen Talwandi v. State of U.P.", "(2023) 21 SCC 40"),
        case("Harveen v. State of U.P.", "(2023) 21 SCC 40"),
        case("State of U.P. v. Harveen Talwandi", "(2023) 21 SCC 40"),
        case(CITED_AS, "(2021) 21 SCC 40"),
        case(CITED_AS, "2024 SCC OnLine SC 9040"),
        case(CITED_AS, "2023 SCC OnLine All 9040"),
        case(CITED_AS, "2023 INSC 7666"),
        case(CITED_AS, year=2023, court="Allahabad High Court"),
        case(CITED_AS, issued=date(2023, 2, 1)),
        case(None, number="Civil Appeal No. 7500 of 2022"),
        case(None, number="Criminal Appeal No. 7500 of 2022", issued=date(2023, 5, 8)),
        case("Odalric Fenn v. Tessaly Mills", KEY),
    ],
)
def test_another_case_does_not_link(library, cited):
    assert citers(fill(library, HELD, citing(1, cited)), KEY) == []


@pytest.mark.parametrize(
    "cited", [case(None, number="C.A. 7500/2022", issued=date(2023, 5, 8)), case(CITED_AS), case(None, KEY)]
)
def test_a_number_with_its_date_or_a_name_that_no_other_case_bears_links(library, cited):
    (edge,) = fill(library, HELD, citing(1, cited)).show(KEY).incoming
    assert edge.by_name_alone == bool(cited.name)


@pytest.mark.parametrize("cited", [case(CITED_AS, "(2023) 21 SCC 40"), case(CITED_AS), case(None, KEY)])
def test_no_judgment_cites_a_later_one(library, cited):
    assert citers(fill(library, HELD, citing(1, cited, day="2023-02-01")), KEY) == []


def test_what_a_judgment_cites_under_its_own_name_is_an_earlier_round(library):
    earlier = case(CITED_AS, "(2023) 21 SCC 40")
    assert citers(fill(library, decided(NAME, KEY, "2023-05-08", earlier), citing(1, earlier)), KEY) == []


def test_parties_who_came_twice_are_told_apart_or_left_unsettled(library):
    again = decided(NAME, "2023 INSC 7900", "2023-11-20")
    doubtful = citing(2, treated(case(CITED_AS, "(2023) 22 SCC 9"), "doubted"))
    fill(library, HELD, again, between := citing(1, case(CITED_AS, "2023 SCC OnLine SC 9040"), day="2023-08-01"))
    fill(library, doubtful)
    assert (targets(library, between), targets(library, doubtful)) == ([KEY], ["(2023) 22 SCC 9"])
    answer = library.status("2023 INSC 7900")
    assert [edge.resolved for edge in answer.treatment] == [False] and "another case may be meant" in answer.reason


def test_parallel_citations_join_in_any_order_and_a_misprint_merges_nothing(tmp_path):
    documents = [
        citing(1, case("Odalric Fenn v. Tessaly Mills", "(1990) 21 SCC 5", "AIR 1990 SC 9100")),
        citing(2, case("Fenn v. Tessaly Mills Ltd.", "AIR 1990 SC 9100", "1990 Cri LJ 9700")),
        citing(3, case(None, "1990 Cri LJ 9700"), case("Yusra Kapadia v. State of Goa", "(1990) 22 SCC 800")),
        citing(4, case("Yusra Kapadia v. State of Goa", "(1990) 22 SCC 800", "AIR 1990 SC 9100")),
    ]
    for number, order in enumerate(permutations(documents)):
        with Library(tmp_path / f"{number}.db") as library:
            fill(library, *order)
            found = [sorted(key[-1] for key in citers(library, one)) for one in ("1990 Cri LJ 9700", "Yusra Kapadia")]
            assert found == [["1", "2", "3"], ["3", "4"]]


def test_a_citation_that_is_given_to_two_cases_equally_often_names_neither(library):
    names = ("Odalric Fenn v. Tessaly Mills", "Yusra Kapadia v. State of Goa")
    fill(library, *(citing(serial, case(name, "(1990) 21 SCC 5")) for serial, name in enumerate(names)))
    assert {one.identity.name for one in library.status("1990 (21) SCC 5").candidates} == set(names)
    assert [len(citers(library, name)) for name in names] == [1, 1]
    assert f"Its citation is given as often to {names[0]}." in library.status("(1990) 21 SCC 5").reason


def test_reports_that_are_never_given_together_and_a_slip_are_one_case(library):
    name = OLD_CASE.name
    cited = [OLD_CASE, OLD_CASE, case(name, "AIR 1973 SC 9461"), case(name, "(1973) 21 SCC 252"), case(name)]
    fill(library, *(citing(serial, one) for serial, one in enumerate(cited)))
    assert len(citers(library, "AIR 1973 SC 9461")) == 5 and library.instrument(name).key == OLD_CASE.key


def test_the_citation_that_most_give_is_the_key_and_a_wrong_one_gives_way_to_the_name(library):
    name, other = OLD_CASE.name, case("Yusra Kapadia v. State of Goa", "(1990) 22 SCC 800")
    cited = [*[OLD_CASE] * 3, case(name, "1973 INSC 9091", OLD_CASE.key), other, other, case(name, other.key)]
    fill(library, *(citing(serial, one) for serial, one in enumerate(cited)))
    assert (library.instrument(name).key, len(citers(library, name)), len(citers(library, other.key))) == (
        OLD_CASE.key,
        5,
        2,
    )
    assert targets(library, citing(6)) == [OLD_CASE.key]


@pytest.mark.parametrize(
    "cited",
    [case("Odalric Fenn v. Tessaly Mills", KEY), case(CITED_AS, "(2025) 21 SCC 40"), case(CITED_AS, "2023 INSC 7010")],
)
def test_a_negative_treatment_that_may_be_of_a_case_is_never_hidden(library, cited):
    fill(library, HELD, *(citing(n, treated(cited, verdict)) for n, verdict in ((1, "doubted"), (2, "followed"))))
    assert [(edge.treatment, edge.resolved) for edge in library.show(KEY).incoming] == [("doubted", False)]


def test_one_stray_name_does_not_stand_in_the_way_of_a_well_known_case(library):
    stray = case("Kesarvardhana Bhoopathy v. Union of India")
    assert len(fill(library, citing(0, stray), citing(1, OLD_CASE)).find("Kesarvardhana")) == 2
    fill(library, *(citing(serial, OLD_CASE) for serial in range(2, 6)))
    assert library.instrument("Kesarvardhana").key == OLD_CASE.key and citers(library, stray.name) == ["2025 INSC 8000"]


@pytest.fixture
def shelf(library):
    namesake = case("Zubin Talwandi v. Orla Tiles Ltd.", "(2001) 21 SCC 3")
    return fill(library, HELD, citing(1, case(CITED_AS, "(2023) 21 SCC 40"), OLD_CASE, namesake))


@pytest.mark.parametrize(
    ("query", "key"),
    [
        *(
            (query, KEY)
            for query in (
                "Harveen Talwandi",
                "harvin talvandi vs state of up",
                "Talwandi v. State of U.P.",
                "Talwandi (2023)",
                "(2023) 21 S.C.C. 40",
                f"{CITED_AS}, (2023) 21 SCC 40 : {KEY}",
                "Civil Appeal No. 7500 of 2022",
                "CA 7498/2022",
                "Harveen Talwandi, C.A. No. 7502 of 2022",
            )
        ),
        *((query, OLD_CASE.key) for query in ("Kesarvardhana", "kesarvardhana's case", "Keshar Vardhan Bhupati")),
        ("orla tiles", "(2001) 21 SCC 3"),
    ],
)
def test_a_case_is_found_as_a_lawyer_asks_for_it(shelf, query, key):
    assert [one.key for one in shelf.find(query)] == [key]


@pytest.mark.parametrize(
    "query",
    [
        "Harveen Talwandi 1999",
        "Kesarvardhana, CA 7500/2022",
        f"Zubin Kapadia v. Orla Tiles, {KEY}",
        f"{KEY} : (2001) 21 SCC 3",
        "Crl.A. 7500/2022",
        "State of U.P.",
        "",
    ],
)
def test_every_part_of_a_query_must_fit(shelf, query):
    assert shelf.find(query) == []


def test_a_doubtful_query_lists_candidates(shelf):
    answer = shelf.status("Talwandi")
    assert (answer.document, [one.key for one in answer.candidates]) == (None, [KEY, "(2001) 21 SCC 3"])
    with pytest.raises(AmbiguousError, match="Zubin Talwandi"):
        shelf.show("Talwandi")
    assert [one.key for one in shelf.status("Kesarmardhan").candidates] == [OLD_CASE.key]
    with pytest.raises(NotFoundError, match="did you mean Kesarvardhana"):
        shelf.show("Kesarmardhan")
    fill(shelf, citing(2, case("Luata Nhaa Choc v. State of Goa", "(2001) 22 SCC 3")))
    assert shelf.status("Luật Nhà chọc trời").candidates == ()


def test_removal_takes_no_likeness_and_leaves_no_name(shelf):
    for query in ("Harveen Talwandi", "Harvin Talwandi v. State of U.P.", "(2023) 21 SCC 40, Talwandi 1999"):
        with pytest.raises(LibraryError):
            shelf.remove(query)
    assert len(shelf) == 2 and shelf.remove("2025 INSC 8001") and shelf.remove(CITED_AS)
    assert b"talwandi" not in bytes_of(shelf.path).lower()


def test_an_alias_finds_and_links_and_outlasts_a_new_analysis(shelf):
    fill(shelf, by_name := citing(2, case("Canal Dues")), by_report := citing(3, case(None, "AIR 2023 SC 9555")))
    for alias in ("the Canal Dues case", "AIR 2023 S.C. 9555", "Talwandi"):
        assert shelf.add_alias("CA 7500/2022", alias).document.key == KEY
    shelf.remove(KEY)
    fill(shelf, HELD).refresh(lambda document: replace(document, entities=()))
    assert targets(shelf, by_name) == targets(shelf, by_report) == [KEY] and len(citers(shelf, "canal dues")) == 3
    assert shelf.instrument("talwandi").key == KEY and [one.fits for one in shelf.aliases(KEY)] == [True] * 3
    shelf.remove_alias("AIR 2023 SC 9555")
    assert targets(shelf, by_report) == ["AIR 2023 SC 9555"] and len(shelf.aliases()) == 2


def test_an_alias_follows_a_case_whose_text_comes_later(library):
    fill(library, citing(1, case(CITED_AS, "(2023) 21 SCC 40"))).add_alias("Talwandi", "Canal Dues")
    assert fill(library, HELD).instrument("Canal Dues").key == KEY
    library.remove("2025 INSC 8001")
    assert library.instrument("Canal Dues").key == KEY
    library.remove(KEY)
    assert [one.fits for one in library.aliases()] == [False] and library.find("Canal Dues") == []


@pytest.mark.parametrize(
    ("query", "alias", "cause"),
    [
        (KEY, "canal dues", "already your alias for Kesarvardhana"),
        (KEY, OLD_CASE.key, "already names Kesarvardhana"),
        (KEY, OLD_CASE.name, "already names Kesarvardhana"),
        (KEY, "2025 INSC 8001", "already names Citer"),
        (OLD_CASE.key, "CA 7500/2022", "already names HARVEEN"),
        (KEY, "IPC", "already names Indian Penal Code"),
        (KEY, MARKETS, "already names"),
        (KEY, " ", "one name, one citation"),
        (KEY, "Fenn, (1990) 21 SCC 5", "one name, one citation"),
        (MARKETS, "Markets", "only a case"),
    ],
)
def test_a_conflicting_alias_is_refused(shelf, query, alias, cause):
    fill(shelf, glossator.analyze(OLD)).add_alias(OLD_CASE.key, "Canal Dues")
    with pytest.raises(LibraryError, match=cause):
        shelf.add_alias(query, alias)
    assert len(shelf.aliases()) == 1


def test_the_alias_command(shelf, run):
    def alias(*arguments):
        return run("alias", *arguments, "--library", shelf.path)

    assert "now means HARVEEN" in alias("add", "Harveen Talwandi", "Canal Dues").stdout
    assert [one["alias"] for one in json.loads(alias("list", "-f", "json").stdout)] == ["Canal Dues"]
    assert [alias("remove", "canal dues").returncode for _ in range(2)] == [0, 1]


@pytest.mark.parametrize("form", [2, 3])
def test_a_library_of_an_earlier_format_opens_whole(tmp_path, form):
    with closing(sqlite3.connect(path := shutil.copy(FIXTURES / "library-3.db", tmp_path))) as connection:
        for added_in_3 in ("waivers", "watched", "registers", "listings") if form == 2 else ():
            connection.execute(f"DROP TABLE {added_in_3}")
        connection.execute(f"PRAGMA user_version = {form}")
    with Library(path) as library:
        assert (len(library), library.status(MARKETS).status, len(library.corrections())) == (3, "expired", 1)
        assert citers(library, "Zorawar Quillon") == citers(library, "Wazirzada") == ["2023 INSC 9002"]
        assert "So was Section 420 IPC." in [edge.quote for edge in library.show("Section 420 IPC").incoming]
        assert library.add_alias("CA 71/2021", "Canal Dues").fits
        assert library.remove("2023 INSC 9002") and b"wazirzada" not in bytes_of(library.path).lower()


RIGHT, MISPRINT = "(1968) 1 SCR 844", "(1968) 1 SCR 344"


def test_a_misprint_beside_the_usual_citation_does_not_name_the_case(library):
    fill(library, citing(1, case(CITED_AS, RIGHT, MISPRINT)))
    assert {library.instrument(query).key for query in (CITED_AS, RIGHT, MISPRINT)} == {RIGHT}


def test_aliases_given_under_a_misprint_follow_the_case_and_do_not_vote_for_it(library):
    fill(library, citing(1, case(CITED_AS, MISPRINT)))
    aliases = ["Night Markets", "AIR 1968 SC 9044", "1968 SCJ 944"]
    for alias in aliases:
        library.add_alias(MISPRINT, alias)
    fill(library, *(citing(serial, case(CITED_AS, RIGHT, MISPRINT)) for serial in (2, 3)))
    assert {library.instrument(alias).key for alias in aliases} == {library.instrument(RIGHT).key} != {MISPRINT}
    assert all(alias.fits for alias in library.aliases())
