"""A judgment's sentences, its quotations and its own paragraph numbers."""

import pytest
from builders import judgment
from hypothesis import given
from hypothesis import strategies as st

from glossator.india.grammar import tokenize
from glossator.india.structure.paragraphs import Paragraphs
from glossator.india.structure.sentences import split


def paragraphs(text, start=0):
    return Paragraphs(tokenize(text), split(text), start, len(text))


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
        ["Under sub section\n(2) of section\n9 and cl.\n(a) thereof, no toll is due.", "412 The ferry was free."],
        ["The Court observed –", "“17. A toll is a price.” (emphasis supplied)", "18. We agree."],
        ["It reads: -", '" 4.\nNo toll is due.\n"', "That is plain."],
        ["It reads:", "“No toll is due.\n…”", "7. That is plain."],
        ["Case of the prosecution", "2. The ferry sank.", "The loss was put at item 3.", "It was paid."],
        ["The boatman was aged 25.", "He swam."],
        ["Submissions made by the learned counsel for the ferry owners", "The toll is said to be a tax."],
        ["Two points arise:", "(i). Whether the toll is a tax;", "(ii) whether it is due; and", "(iii) Who pays it."],
        ["The ferry was late.", "3\nThe owner was fined."],
        ["No toll is due if\n(a) the ferry is late; or\n(b) it sinks."],
        ["Om Naik, s/o. Hari Naik did not appeal.", "Rev. Paul Dias filed Cont. Case No. 4 against the Coop. Bank."],
        ["We heard Mr. Lal Pai, learned\nSenior Advocate for the boatmen."],
        ["iv. The toll shall be repaid; and", "v. The appeals are allowed."],
        ["iv. The toll shall be repaid.", "v. No costs are due."],
        ["iv. The toll is due under Naik and Ors.\nv. State of Goa."],
        ["a) The toll shall be repaid.", "b)The ferry shall run."],
        ["The survey found two faults.", "• The hull leaked", "• The mast was bent."],
    ],
)
def test_sentences(sentences):
    text = "\n".join(sentences)
    assert [text[start:end] for start, end in split(text)] == sentences


PIECES = ["1.", "2.1", "(a)", "It is", "Facts", "No.", ".", ":", ";", '"', "“", "”", "…", "(emphasis added)", " ", "\n"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_sentences_hold_all_the_text_and_any_text_can_be_read(text):
    sentences = [text[start:end] for start, end in split(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(start < end for start, end in paragraphs(text).quotations)


def test_items_that_share_a_line_are_sentences_of_their_own():
    items = ["i. Was there an offence?", "ii. Who is liable; and", "iii. What is the fine?"]
    text = " ".join(items)
    assert [text[start:end] for start, end in split(text)] == items


def test_the_rows_of_a_table_are_no_paragraphs():
    rows = "".join(f"{n}. OM NAIK\nSTALL NO.{n + 40}\n" for n in range(1, 31))
    text = f"1. The suit was filed.\n2. These are the tenants:\n{rows}They shall leave by May.\n3. We so order it."
    found = paragraphs(text).numbered
    assert [one.label for one in found] == ["1", "2", "3"]
    assert text[: found[1].end].endswith("leave by May.")


def quoted(*lines):
    """The quotations of a numbered judgment whose fourth paragraph these lines are."""
    text = judgment("\n".join(lines), "The appeal is dismissed.")
    found = paragraphs(text, text.index("1. ")).quotations
    return "\n".join(text[start:end] for start, end in found)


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


@pytest.mark.parametrize(
    ("lead_in", "quotation", "comment"),
    [
        (
            "In Fenn v. Ferry Owners this Court held as under:",
            "21. Learned counsel for the respondent submitted that the toll is a tax.\n"
            "22. We do not agree. The appeal is allowed.\n(emphasis supplied)",
            "A perusal of the above shows that the present case is covered.",
        ),
        (
            "The Court observed:",
            "“A toll is a price. It buys a crossing.\n“It is no tax. None need pay who stays ashore.\n“So we hold.”",
            "That view binds us.",
        ),
        (
            "The Court observed thus:",
            "“4. The rule is old.\n5. An earlier Bench had said:\n“A toll is a price.”\n"
            "We agree with that.\n6. The suit fails.”",
            "That view binds us.",
        ),
        (
            "Section 9 of the Ferries Act is reproduced below:",
            "9. Levy of tolls.— (1) The lessee shall levy the prescribed toll.\n(2) No toll shall be levied at night:\n"
            "Provided that the Collector may permit it.\nxxx xxx xxx",
            "A plain reading of the aforesaid provision shows that the appellant is right.",
        ),
        (
            "The relevant part of the boatman's deposition is extracted below:",
            "I was at the oar. My brother took the toll. I did not see the storm come.",
            "Thus, the case of the respondent before us is not borne out.",
        ),
    ],
    ids=["no marks", "opened again", "nested, with the opinion's own next number", "statute", "deposition"],
)
def test_a_long_quotation_is_found_whole(lead_in, quotation, comment):
    assert quoted(lead_in, quotation, comment) == quotation


def test_a_very_long_quotation_keeps_its_first_sentence():
    middle = "".join(
        f"{at}. Counsel for the petitioner urged a point. It has no force. It fails.\n" for at in range(8, 40)
    )
    quotation = f"“7. The petitioner seeks a transfer. He gives two grounds.\n{middle}40. The petition fails.”"
    assert quoted("This Court observed thus:", quotation) == quotation


def test_the_next_paragraph_ends_a_quotation_whose_closing_mark_is_lost():
    quotation = "“31. A toll is a price.\n32. It is no tax."
    assert quoted("The Court held:", quotation) == quotation


@pytest.mark.parametrize(
    "lead_in",
    [
        "We therefore issue the following directions:",
        "Our conclusions are as follows:",
        "The facts are briefly set out below:",
        "The following questions arise for our consideration:",
        "Learned counsel for the appellant submitted as under:",
    ],
)
@pytest.mark.parametrize("markers", ["(i) (ii) (iii)", "1. 2. 3.", "(1) (2) (3)", "4.1 4.2 4.3"])
def test_the_courts_own_list_is_no_quotation(lead_in, markers):
    items = ["The toll shall be refunded.", "The lessee shall keep accounts. They shall be open.", "The lease stands."]
    assert not quoted(lead_in, *map(" ".join, zip(markers.split(), items, strict=True)))


def test_a_stray_closing_mark_makes_no_quotation_of_what_went_before():
    assert not quoted("The ferry left at noon. " * 40 + 'It sank".')


def numbered(text):
    return [(one.citation, text[one.start : one.end]) for one in paragraphs(text).numbered]


@pytest.mark.parametrize("style", ["{}. ", "{}) ", "({}) ", "[{}] ", "{}] ", "{} ", "{}\n", "{}."])
def test_the_styles_of_a_paragraphs_number(style):
    lines = [style.format(number) + "The ferry left on time." for number in (1, 2, 3)]
    assert numbered("\n".join(lines)) == [(f"para {at}", line) for at, line in enumerate(lines, start=1)]


def test_a_sub_paragraph_is_cited_by_its_own_number():
    text = "1. The facts are these:\n1.1 The ferry left at noon.\n1.2. It sank in an hour.\n2.1 The owner was fined."
    assert [citation for citation, _ in numbered(text)] == ["para 1", "para 1.1", "para 1.2", "para 2.1"]


def test_the_reporters_checklist_has_no_paragraphs_and_a_heading_hides_none():
    text = (
        "1. Whether the reporters of local papers may see it? No\n2. To be referred to the Reporter? No\nJUDGMENT\n"
        "1. The owner is in appeal.\nThe voyage 2. The ferry left at noon.\n3. The appeal is allowed."
    )
    assert numbered(text) == [
        ("para 1", "1. The owner is in appeal.\nThe voyage"),
        ("para 2", "2. The ferry left at noon."),
        ("para 3", "3. The appeal is allowed."),
    ]


def test_the_rows_of_a_long_table_are_no_paragraphs():
    rows = "\n".join(f"{number}. Ferry Ghat {number} Rs. 40" for number in range(1, 9))
    text = f"1. The owner is in appeal.\n2. These are his tolls:\n{rows}\n3. They are too high.\n4. He must pay."
    assert numbered(text)[2:] == [("para 3", "3. They are too high."), ("para 4", "4. He must pay.")]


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
    read = paragraphs(text)
    found = [
        next((int(p.citation[5:]) for p in read.numbered if p.start <= text.index(line) < p.end), None)
        for line in lines
    ]
    assert found == numbers and not read.quotations


@pytest.mark.parametrize(
    ("lead_in", "is_quoted"),
    [
        ("We, accordingly, answer the questions in the following terms:", False),
        ("The petitions are disposed of in these terms:", False),
        ("The Full Bench answered the questions in the following terms:", True),
        ("We conclude that the Tribunal ruled in the following terms:", True),
    ],
)
def test_the_terms_in_which_the_court_decides_are_its_own(lead_in, is_quoted):
    assert bool(quoted(lead_in, "(1) A toll is a price for a service;", "(2) No toll is due at night.")) == is_quoted


def test_the_court_that_says_it_will_quote_is_not_yet_quoting():
    notice = "“You shall pay the toll.\nYou shall not moor at the jetty.”"
    assert quoted("We would excerpt the notice. We mark what was added. It reads thus:", notice) == notice


def test_sentences_that_the_user_gave_may_be_empty_or_ragged():
    text = "1. The suit was filed.\n2. It failed.  \n3. We agree."
    given = [(0, 22), (22, 22), (22, 38), (38, 39), (39, len(text))]
    numbered = Paragraphs(tokenize(text), given, 0, len(text)).numbered
    assert [text[one.start : one.end] for one in numbered] == [
        "1. The suit was filed.",
        "2. It failed.",
        "3. We agree.",
    ]


def test_a_number_stays_with_what_it_numbers():
    text = "They serve in Estt. No. 22 at Agra. No one denies it."
    assert [text[slice(*span)] for span in split(text)] == ["They serve in Estt. No. 22 at Agra.", "No one denies it."]


def test_a_case_is_not_parted_from_its_number_at_a_line_break():
    assert len(split("Accordingly, Civil Appeal\nNo.15 of 2020 is allowed.")) == 1
