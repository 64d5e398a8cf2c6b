from datetime import date

import pytest
from builders import JUDGMENT, judgment

import glossator
from glossator.india.structure.judges import signatories
from glossator.india.structure.paragraphs import Paragraphs
from glossator.india.structure.sentences import split

MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Rao, learned Sr. Adv., cited M/s. Mill Pvt. Ltd. v. State of U.P. & Ors. at p. 5.", "It was of no use."],
        ["He paid Rs.\n5,000/- u/s. 482 Cr.P.C. on 04.10.2019.", "2. The appeal in SLP (Crl.) No. 7 fails."],
        ["He was charged under Section 302 I.P.C.", "The trial began."],
        [
            "The witness said that he had seen the accused near the\nCold Store at night.",
            "“Was it dark?”",
            "He did not know.",
        ],
        ["FACTS", "1. It reads as follows:", "“No person shall enter.”"],
    ],
)
def test_sentences(sentences):
    text = "\n".join(sentences)
    assert [text[start:end] for start, end in split(text)] == sentences


def quoted(*lines):
    document = glossator.analyze(judgment("\n".join(lines), "The appeal is dismissed."))
    return " ".join(document.text[s.start : s.end] for s in document.sentences if s.quoted)


@pytest.mark.parametrize(
    "closing",
    ['is void."\nWe', 'is void.\n" We', 'is void."We', 'is void. "\nWe'],
)
def test_a_quotation_ends_at_its_closing_mark_however_that_is_spaced(closing):
    words = quoted(
        "The learned Judge observed thus:",
        f'"The notice is a condition of the levy. A levy without it {closing} have read the rule again.',
        'The rule speaks of "service " alone.',
        "That is all that the statute asks.",
    )
    assert "condition of the levy" in words and "statute asks" not in words and "speaks of" not in words


def test_a_quotation_that_never_closes_takes_only_its_paragraph():
    words = quoted("The rule reads thus:", '"No levy shall be made without notice.', 'We think "notice" is plain.')
    assert "No levy" in words and "We think" not in words


def test_identity():
    own = glossator.analyze(JUDGMENT + "…………J. (FIRST JUDGE)\n…………J. (SECOND JUDGE)").identity
    assert (own.court, own.number, own.key) == (
        "High Court of Delhi at New Delhi",
        "RFA No. 9001/2023",
        "2024:DHC:99001",
    )
    assert (own.issued, own.judges) == (date(2024, 3, 12), ("First Judge", "Second Judge"))
    assert [(party.name[:9], party.side) for party in own.parties] == [
        ("RIVERSIDE", "petitioner"),
        ("NORTHERN ", "respondent"),
    ]


def test_the_court_appealed_from_is_not_the_judgments_own():
    text = (
        "Civil Appeal No. 46 of 1978.\nFrom the Judgment and Order dated 7.7.1977 of the Madras High Court in Writ"
        " Petition No. 9 of 1975.\nThe Judgment of the Court was delivered by RAO, J.\nThe appeal is dismissed."
    )
    assert glossator.analyze(text, "in").identity.court is None


def ruling(text):
    return " ".join(extract.text for extract in glossator.brief(glossator.analyze(text)).ruling.extracts)


def test_a_quoted_order_or_an_argument_is_never_the_ruling():
    text = judgment(
        "The first appellate court ordered as under:\n"
        "“12. In the result, the appeal is allowed and the decree is set aside.”",
        "Learned counsel for the appellant submitted that the appeal be allowed.",
        "The appeal is dismissed.",
    )
    assert ruling(text) == "The appeal is dismissed."


def test_an_argument_that_runs_on_or_an_unmarked_quotation_is_never_the_ruling():
    text = judgment(
        "Learned counsel for the appellant submitted that the witness lied. The appeal deserves to be allowed.",
        "Counsel for the appellant made the following submissions:\n(a) The decree is liable to be set aside.",
        "The appeal is dismissed.",
        "The order in the connected appeal reads as under:\nThe appeal is allowed. The decree is set aside.",
    )
    assert ruling(text) == "The appeal is dismissed."


def test_the_registrys_record_is_no_part_of_the_judgment():
    record = (
        "ITEM NO.1 COURT NO.2 SECTION X\nRECORD OF PROCEEDINGS\nThe appeal is allowed in terms of the signed order."
    )
    assert ruling(judgment("We see no error in the decree.", "The appeal is dismissed.") + record).endswith(
        "dismissed."
    )


def test_a_judgment_that_breaks_off_has_a_doubtful_ruling():
    assert "Doubtful" in glossator.brief(glossator.analyze(JUDGMENT[: JUDGMENT.index("8. The")])).ruling.caution


def test_a_dissent_is_shown_apart_even_when_it_comes_last():
    majority = JUDGMENT.replace("JUDGMENT\n", "JUDGMENT\nFIRST, J.\n") + "…………J. (FIRST)\n…………J. (SECOND)\n"
    dissent = (
        "THIRD, J.\n1. I have read the draft of my learned brother, and I regret that I am unable to agree with it."
        " The condition was "
        "printed on every receipt that the respondent took in ten years of trade,"
        " and it cannot say that it had no notice of it.\n"
        f"2. The decision in {MILL} is overruled.\n3. The appeal is allowed and the decree is set aside.\n"
        f"…………J. (THIRD)"
    )
    document = glossator.analyze(majority + dissent)
    brief = glossator.brief(document)
    assert [(opinion.author, opinion.kind) for opinion in document.opinions] == [
        ("FIRST", "court"),
        ("THIRD", "dissent"),
    ]
    assert [extract.text for extract in brief.ruling.extracts] == ["In the result, the appeal is dismissed."]
    assert (brief.sections[-1].title, brief.sections[-1].author) == ("Dissent", "THIRD")
    assert [reference.treatment for reference in document.references if "Mill Owners" in reference.text] == [None]


def test_the_brief_of_a_very_long_judgment_is_one_page_of_its_own_sentences():
    paragraphs = [line.partition(". ")[2] for line in JUDGMENT.splitlines() if line[:1].isdigit() and ". " in line][:-1]
    document = glossator.analyze(judgment(*paragraphs * 60, "The appeal is dismissed."))
    extracts = [extract for section in glossator.brief(document).sections for extract in section.extracts]
    assert 100 < sum(len(extract.text.split()) for extract in extracts) < 560
    assert all(extract.text in document.text and extract.place.startswith("para ") for extract in extracts)


@pytest.mark.parametrize(
    ("openings", "numbers"),
    [
        ("1. 2. 9. 10. 12. -", [1, 2, 9, 10, 12, 12]),
        ("1. 2. 9. 10. 11. 20. 21. 22.", [1, 2, 9, 10, 11, 20, 21, 22]),
        ("1. 2. 9. 10. 3. 11. 12.", [1, 2, 9, 10, 10, 11, 12]),
        ("1. 2. 40. 41. 42. 3.", [1, 2, 2, 2, 2, 3]),
        ("1. 2. (7) (8) (9)", [1, 2, 2, 2, 2]),
        ("1. 2. - 9. 10.", [1, 2, 2, None, None]),
        ("1. 2. 7. - 20. 21. 22.", [1, 2, None, None, 20, 21, 22]),
    ],
)
def test_paragraphs_are_numbered_again_after_a_break_or_not_at_all(openings, numbers):
    lines = [f"{opening} The ferry left at hour {hour}." for hour, opening in enumerate(openings.split())]
    text = "\n".join(lines)
    read = Paragraphs(text, 0, len(text))
    found = [
        next((int(p.citation[5:]) for p in read.numbered if p.start <= text.index(line) < p.end), None)
        for line in lines
    ]
    assert found == numbers and not read.quotations


@pytest.mark.parametrize("dots", ["..........", ". . . . . . ", "… … … "])
def test_a_judge_signs_on_a_dotted_line_however_it_is_spaced(dots):
    text = f"It is so ordered.\n{dots}J.\n[A.B. VAIDYA]\n{dots}J.\n[IRA DANDEKAR]"
    assert signatories(text, 0, len(text)) == ["A.B. VAIDYA", "IRA DANDEKAR"]


def test_a_note_left_in_the_text_is_joined_to_a_call_before_a_bracket():
    said = "It arose in Odalric Fenn v. Ferry Owners Ltd. 3 (for short “Tollgate”). The toll 3 (2017) 14 SCC 9063 fell."
    references = glossator.analyze(judgment(said, "We agree with Tollgate.")).references
    targets = [target for one in references for target in one.targets]
    assert [one.targets[0].key for one in references if one.text == "Tollgate"] == ["(2017) 14 SCC 9063"]
    assert {one.name for one in targets if one.key == "(2017) 14 SCC 9063"} == {"Odalric Fenn v. Ferry Owners Ltd."}
