"""Which of India's criminal codes a draft may cite, by the dates that it gives."""

from datetime import date

import pytest

ON = date(2026, 1, 1)
CASE = "Tara Bose v. State of Assam, (2012) 3 SCC 41"


def findings(library, text, on=ON):
    return [finding for finding in library.check(text, on).findings if finding.answer.provisions]


def flags(library, text, on=ON):
    return [finding.flag for finding in findings(library, text, on)]


@pytest.mark.parametrize(
    ("facts", "penal", "procedure"),
    [
        ("The FIR was registered on 01.07.2024.", "replaced", "replaced"),
        ("The FIR was registered on 30.06.2024.", "saved", "saved"),
        ("The F.I.R. dated 5/7/24 is false.", "replaced", "replaced"),  # the day comes first
        ("On August 2nd, 2024, the informant lodged an FIR.", "replaced", "replaced"),
        ("FIR No. 12 of 2019 is pending.", "saved", "saved"),
        ("Crime No. 7/2025 is pending.", "replaced", "replaced"),
        ("FIR No. 12/2024 is pending.", "may_be_saved", "may_be_saved"),
        ("FIR No. 12/2024 dt. 3 Sept. 2024 is pending.", "replaced", "replaced"),
        ("Date of offence: 12-11-2024", "replaced", "replaced"),
        ("It is said that in May 2025 he forged a will.", "replaced", "replaced"),
        ("The incident took place on 4 May 2024.", "saved", "may_be_saved"),
        ("He cheated her in 2022. The FIR was lodged on 9.9.2024.", "saved", "may_be_saved"),
        ("The offence was committed between 1.6.2024 and 1.8.2024.", "may_be_saved", "may_be_saved"),
        ("It is said that between May 2022 and June 2023 he cheated her.", "saved", "may_be_saved"),
        ("He cheated her in 2024. The FIR was lodged on 9.9.2024.", "may_be_saved", "may_be_saved"),
        ("One FIR is dated 2.2.2023, and the other FIR is dated 2.2.2025.", "may_be_saved", "may_be_saved"),
        ("The FIR is dated 2.2.2023, and the charge-sheet was filed on 2.2.2025.", "saved", "saved"),
        ("He was convicted on 14 March 2021.", "saved", "saved"),
        ("He was arrested on 14 March 2025.", "may_be_saved", "may_be_saved"),
        ("The FIR was challenged on 10.08.2024.", "may_be_saved", "may_be_saved"),
        ("The FIR concerns a sale deed registered on 10.08.2019.", "may_be_saved", "may_be_saved"),
        ("The offence was compounded on 10.08.2024.", "may_be_saved", "may_be_saved"),
        ("They were married on 3.3.2015, and a suit was filed on 4.4.2020.", "may_be_saved", "may_be_saved"),
        (f"In {CASE}, the Court held that an FIR lodged on 2.2.2005 was late.", "may_be_saved", "may_be_saved"),
        ("Nothing is dated.", "may_be_saved", "may_be_saved"),
    ],
)
def test_the_dates_of_the_matter_decide(library, facts, penal, procedure):
    assert flags(library, f"{facts}\nThe charge is under Section 420 IPC. We move under Section 482 CrPC.") == [
        penal,
        procedure,
    ]


def test_a_pending_suit_keeps_the_evidence_act(library):
    assert flags(library, "O.S. No. 4 of 2019, Pune, turns on Section 65B of the Indian Evidence Act.") == ["saved"]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (f"In {CASE}, this Court held that Section 482 CrPC is wide.", ["history"]),
        (f"See {CASE}. The Court held that Section 482 CrPC is wide.", ["history"]),
        (f"See {CASE} (a case under Section 420 IPC).", ["history"]),
        (f"Section 497 IPC was struck down in {CASE}.", ["history"]),
        (f"In {CASE} it was observed:\n“The power is wide. Section 482 CrPC saves it.”", ["history"]),
        ("We move under Section 482 CrPC (now Section 528 BNSS).", ["history", "current"]),
        ("We move under Section 528 BNSS, which corresponds to Section 482 CrPC.", ["current", "history"]),
        ("We move under Section 482 CrPC (now Section 482 BNSS).", ["wrong_counterpart", "current"]),
        ("The charges are under Section 420 IPC and Section 103 BNS.", ["replaced", "current"]),
        (f"As held in {CASE}, the charge under Section 420 IPC must go.", ["replaced"]),
        (f"The charge under Section 420 IPC must go: {CASE}, where it was so held.", ["replaced"]),
        (f"{CASE} held so, and the present charge under Section 420 IPC must go.", ["replaced"]),
        (f"{CASE} concerned Section 420 IPC. He is charged under Section 420 IPC.", ["history", "replaced"]),
        ("The Magistrate held that Section 420 IPC is made out.", ["replaced"]),
    ],
)
def test_an_old_section_as_history_is_not_dead(library, words, found):
    assert flags(library, f"The FIR was registered on 10.08.2024.\n{words}") == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("On 3.3.2023 he cheated her, which is punishable under Section 318 BNS.", ["too_early"]),
        ("On 3.3.2025 he cheated her, which is punishable under Section 318 BNS.", ["current"]),
        ("He cheated her from May 2024 to August 2024. See Section 318 BNS.", ["may_be_too_early"]),
        ("The offence is of 3.3.2023, and is saved by Section 358 BNS.", ["current"]),
        ("The FIR dated 3.3.2023 should be quashed under Section 528 BNSS.", ["current"]),
        ("The FIR of 5 August 2024 is under Section 420 IPC.", ["replaced"]),
        ("He is charged under Section 420 BNS.", ["impossible"]),
        ("He is charged under Section 106(2) BNS.", ["not_verified"]),  # it was not brought into force
    ],
)
def test_the_new_codes(library, text, found):
    assert flags(library, text) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("She seeks pre-arrest bail under Section 438 BNSS.", ["may_be_old_number"]),
        ("She seeks pre-arrest bail under Section 482 BNSS.", ["current"]),
        ("He is tried for murder under Sections 302 and 238 BNS.", ["may_be_old_number", "current"]),
        ("It was no murder. He is tried under Section 302 BNS.", ["current"]),
        ("We move under Section 311 BNSS. Section 311 CrPC is wide.", ["may_be_old_number", "may_be_saved"]),
        (
            "Section 482 BNSS applies. Section 438 CrPC is gone. So is Section 482 CrPC.",
            ["current", *["may_be_saved"] * 2],
        ),
    ],
)
def test_an_old_number_with_the_name_of_a_new_code(library, text, found):
    assert flags(library, text) == found


def test_a_new_section_is_given_its_forerunner_and_what_became_of_its_number(library):
    bail, cheating = findings(library, "See Section 482 BNSS. See Section 420 BNS.")
    assert bail.counterparts == ("Section 438 CrPC",)
    assert "Section 482 CrPC is now Section 528 BNSS; check which is meant." in bail.reason
    assert "Section 420 IPC is now Section 318(4) BNS" in cheating.reason


def test_before_the_day_the_old_codes_are_current(library):
    assert flags(library, "See Section 420 IPC. See Section 103 BNS.", date(2024, 6, 30)) == ["current", "not_yet"]


def test_the_counterpart_is_given_or_said_to_be_lacking(library):
    cheating, adultery = findings(library, "The FIR dated 1.1.2025 is under Sections 420 and 497 IPC.")
    assert (cheating.counterparts, adultery.counterparts) == (("Section 318(4) BNS",), ())
    assert "no counterpart in the BNS" in adultery.reason
    assert "the FIR 2025-01-01" in cheating.reason
