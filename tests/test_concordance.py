"""The concordance between the three replaced criminal codes and those of 2023."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from glossator.india.citations.statute_names import KNOWN
from glossator.india.concordance import table
from glossator.india.concordance.table import Counterpart, counterpart, predecessor, successor

IPC, BNS = "Indian Penal Code, 1860", "Bharatiya Nyaya Sanhita, 2023"
CRPC, BNSS = "Code of Criminal Procedure, 1973", "Bharatiya Nagarik Suraksha Sanhita, 2023"
IEA, BSA = "Indian Evidence Act, 1872", "Bharatiya Sakshya Adhiniyam, 2023"
FILES = {IPC: "penal", CRPC: "procedure", IEA: "evidence"}


def look_up(statute: str, number: str) -> str:
    """The counterparts' numbers, or the standing if there are none."""
    found = counterpart(statute, f"Section {number}")
    assert found
    assert found.statute == (successor(statute) or predecessor(statute))
    assert bool(found.provisions) == (found.standing == "paired")
    return " ".join(provision.removeprefix("Section ") for provision in found.provisions) or found.standing


@pytest.mark.parametrize(("old", "new"), [(IPC, BNS), (CRPC, BNSS), (IEA, BSA)])
def test_each_code_knows_the_other_by_the_name_that_citations_have(old: str, new: str) -> None:
    assert (successor(old), predecessor(new), successor(new), predecessor(old)) == (new, old, None, None)
    assert {old, new} <= set(KNOWN)


@pytest.mark.parametrize("statute", ["Code of Civil Procedure, 1908", "Code of Criminal Procedure, 1898", ""])
def test_another_statute_is_not_in_the_concordance(statute: str) -> None:
    assert (successor(statute), predecessor(statute), counterpart(statute, "Section 482")) == (None, None, None)


def test_an_answer_names_the_other_code_and_writes_provisions_as_citations_do() -> None:
    assert counterpart(IPC, "Section 420") == Counterpart(BNS, ("Section 318(4)",), "paired")


@pytest.mark.parametrize(
    ("old", "pairs"),
    [
        (IPC, "34=3(5) 84=22 100=38 107=45 120B=61(2) 149=190 153A=196 188=223 201=238 279=281 295A=299 300=101"),
        (IPC, "302=103 304=105 304A=106 304B=80 306=108 307=109 323=115(2) 326=118(2) 354=74 366=87 379=303(2)"),
        (IPC, "397=311 406=316(2) 420=318(4) 467=338 471=340(2) 499=356(1) 500=356(2) 504=352 511=62"),
        (CRPC, "57=58 82=84 91=94 102=106 125=144 144=163 154=173 156=175 161=180 166A=112 167=187 173=193 197=218"),
        (CRPC, "200=223 227=250 265L=300 300=337 311=348 313=351 319=358 354=393 362=403 378=419 401=442 428=468"),
        (CRPC, "432=473 436A=479 438=482 439=483 468=514 482=528 484=531"),
        (IEA, "6=4 8=6 25=23(1) 32=26 45=39(1) 65=60 65B=63 68=67 90=92 106=109 113A=117 114=119 133=138 165=168"),
    ],
)
def test_a_pair_is_found_in_both_directions(old: str, pairs: str) -> None:
    for before, after in (pair.split("=") for pair in pairs.split()):
        assert (look_up(old, before), look_up(str(successor(old)), after)) == (after, before)


@pytest.mark.parametrize(
    ("statute", "number", "expected"),
    [
        (IPC, "498A", "85 86"),
        (IPC, "506", "351(2) 351(3)"),
        (IPC, "376", "64 65(1)"),
        (CRPC, "41A", "35(3) 35(4) 35(5) 35(6)"),
        (BNS, "318", "415 417 418 420"),
        (BNS, "70", "376D 376DA 376DB"),
        (BNS, "3", "6 7 27 32 34 35 36 37 38"),
        (BNSS, "35", "41 41A"),
        (BSA, "23", "25 26 27"),
        (BSA, "23(2)", "26 27"),
    ],
)
def test_a_provision_that_was_split_or_merged_gathers_its_pairs(statute: str, number: str, expected: str) -> None:
    assert look_up(statute, number) == expected


@pytest.mark.parametrize(
    ("statute", "number", "expected"),
    [
        (IPC, "376(2)(n)", "64"),
        (IPC, "376(3)", "65(1)"),
        (IPC, "304 Part II", "105"),
        (IPC, "300 Exception 4", "101"),
        (CRPC, "156(3)", "175"),
        (IEA, "65B(4)", "63"),
        (BNS, "103(1)", "302"),
        (BNS, "115(2)", "323"),
        (BNS, "137(1)(b)", "359 360 361"),
        (BNS, "111(2)(b)", "none"),
        (BNSS, "35(1)(b)", "41"),
        (BNSS, "35(5)", "41A"),
    ],
)
def test_a_part_has_the_pair_of_the_nearest_provision_that_holds_it(statute: str, number: str, expected: str) -> None:
    assert look_up(statute, number) == expected


@pytest.mark.parametrize(
    ("statute", "numbers"),
    [
        (IPC, "124A 309 377 497"),
        (BNS, "69 103(2) 106(2) 111 113 152 226 304"),
        (CRPC, "8 16 144A 355"),
        (BNSS, "105 107 356 398 472 530"),
        (IEA, "22A 88 113 166"),
        (BSA, "61 170"),
    ],
)
def test_what_was_dropped_or_is_new_has_no_counterpart(statute: str, numbers: str) -> None:
    assert {look_up(statute, number) for number in numbers.split()} == {"none"}


@pytest.mark.parametrize(
    ("statute", "provision"),
    [
        (IPC, "Section 29A"),
        (IPC, "Section 161"),
        (IPC, "Section 302A"),
        (IPC, "Section 3020"),
        (IPC, "Section 302 to 304"),
        (IPC, "Article 302"),
        (IPC, ""),
        (IEA, "Section 2"),
        (BNS, "Section 420"),
        (BNS, "Section 318(9)"),
        (BNS, "Section 324(5)"),
    ],
)
def test_what_is_disputed_or_not_understood_is_unknown(statute: str, provision: str) -> None:
    found = counterpart(statute, provision)
    assert found
    assert (found.provisions, found.standing) == ((), "unknown")


@pytest.mark.parametrize("old", FILES)
def test_each_entry_is_well_formed_and_answers_the_same_from_either_side(old: str) -> None:
    stored = tomllib.loads((Path(table.__file__).parent / f"{FILES[old]}.toml").read_text(encoding="utf-8"))
    new = str(successor(old))
    for before, counterparts in stored["pairs"].items():
        assert re.fullmatch(r"\d{1,3}[A-Z]{0,2}(\(\d\))?", before)
        for after in counterparts.split():
            assert re.fullmatch(r"\d{1,3}(\((\d{1,2}|[a-z])\))?", after)
            assert after in look_up(old, before).split()
            assert before in look_up(new, after).split()
    assert {look_up(old, number) for number in stored["dropped"].split()} == {"none"}
    assert {look_up(new, number) for number in stored["new"].split()} == {"none"}
    assert not set(stored["dropped"].split()) & set(stored["pairs"])


@pytest.mark.parametrize(
    ("statute", "last", "unknown"),
    [
        (IPC, 511, [13, 15, 16, 56, 58, 59, 61, 62, 161, 162, 163, 164, 165, 226, 478, 480, 490, 492]),
        (CRPC, 484, []),
        (IEA, 167, [2]),
        (BNS, 358, []),
        (BNSS, 531, []),
        (BSA, 170, []),
    ],
)
def test_each_code_is_covered_to_its_last_section_and_no_further(statute: str, last: int, unknown: list[int]) -> None:
    missing = [number for number in range(1, 1000) if look_up(statute, str(number)) == "unknown"]
    assert missing == [*unknown, *range(last + 1, 1000)]


def test_the_code_of_procedure_kept_its_order() -> None:
    """So a number that was mistyped shows as a step back."""
    found = [look_up(CRPC, str(number)) for number in range(1, 485)]
    numbers = [int(number) for number in found if number != "none"]
    assert numbers == sorted(set(numbers))


def test_a_table_is_read_only_when_it_is_asked() -> None:
    script = (
        "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]));"
        f"from glossator.india.concordance.table import counterpart; counterpart({BSA!r}, 'Section 63')"
    )
    opened = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert re.findall(r"concordance.(\w+)\.toml", opened) == ["evidence"]
