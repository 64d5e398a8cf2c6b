from datetime import date

import pytest
from builders import JUDGMENT, judgment

import glossator
from glossator.india.citations.statutes import find_statutes
from glossator.india.structure.sentences import split

MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"
PORT = "Port Trust v. Union of India, (2005) 3 SCC 44"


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


def cases(*paragraphs):
    references = glossator.analyze(judgment(*paragraphs)).references
    return [reference for reference in references if reference.type == "case"]


@pytest.mark.parametrize(
    ("text", "statute", "provisions"),
    [
        ("convicted under Sections 302/34 IPC.", "Indian Penal Code, 1860", ("Section 302", "Section 34")),
        ("filed u/s.482 Cr.P.C. today", "Code of Criminal Procedure, 1973", ("Section 482",)),
        ("under Order 7 Rule 11 of the CPC", "Code of Civil Procedure, 1908", ("Order VII Rule 11",)),
        (
            "sub-section (2) of Section 17A of the Prevention of Corruption Act",
            "Prevention of Corruption Act, 1988",
            ("Section 17A(2)",),
        ),
        ("Articles 14 to 16 of the Constitution", "Constitution of India", ("Article 14", "Article 15", "Article 16")),
        (
            'the Cold Storage Act, 1976 (hereinafter "the Act"), the Arms Act, 1959 and Section 5 of the Act',
            "Cold Storage Act, 1976",
            ("Section 5",),
        ),
        ("the Cold Storage Act, 1976, the Arms Act, 1959 and Section 5 of the Act", None, ("Section 5",)),
        ("Section 302 IPC applies. The charge under Section 302 stands.", "Indian Penal Code, 1860", ("Section 302",)),
        ("Section 302 IPC and Section 302 BNS differ. The charge under s. 302 stands.", None, ("Section 302",)),
        ("The charge under Section 302 stands.", None, ("Section 302",)),
    ],
)
def test_a_provision_joins_its_statute_only_where_the_text_settles_it(text, statute, provisions):
    last = find_statutes(text, 0, 2024)[-1].target
    assert (last.key, last.provisions) == (statute, provisions)


@pytest.mark.parametrize(
    ("sentence", "relation", "by"),
    [
        (f"In {MILL}, this Court held that the burden lies on the bailee.", "relied_on", None),
        (f"Learned counsel for the respondent placed reliance on {MILL}.", "argued_by_respondent", None),
        (f"Learned counsel for the appellant submitted that {MILL} is not applicable.", "argued_by_petitioner", None),
        (f"The reliance placed by learned counsel for the appellant on {MILL} is misplaced.", "not_relied_on", None),
        (f"Our attention went to {MILL}. The said decision has no application here.", "not_relied_on", None),
        (f"The decision in {MILL} is hereby overruled.", "overruled", "High Court of Delhi at New Delhi"),
        (
            f"The decision in {MILL} was overruled in {PORT}.",
            "overruled",
            "Port Trust v. Union of India, (2005) 3 SCC 44",
        ),
        (f"The High Court relied on {MILL} and dismissed the suit.", "refers", None),
    ],
)
def test_treatment(sentence, relation, by):
    first = cases(sentence, "The appeal is dismissed.")[0]
    assert (first.relation, first.by) == (relation, by)


@pytest.mark.parametrize(
    "sentence",
    [
        f"The question is whether {MILL} is overruled.",
        f"Until {MILL} is overruled, we must follow it.",
        f"The decision in {MILL} has not been overruled.",
        f"We are unable to accept that {MILL} stands overruled.",
        f"Nothing in this judgment shall be taken to mean that {MILL} is overruled.",
        f"We follow {MILL}, and the contrary view of the High Court is overruled.",
        f"The objection based on {MILL} is overruled.",
        f"The decision in {PORT} was overruled in {MILL}.",  # which is the earlier of the two
        f"The decision in {PORT} should be overruled and that in {MILL} upheld.",
        f"In {MILL}, this Court held that the bar is not applicable to a bailee.",
        f"The plea that {MILL} would not apply is misconceived.",
    ],
)
def test_a_case_is_not_put_aside_by_words_about_something_else(sentence):
    assert {reference.relation for reference in cases(sentence, "The appeal is dismissed.")} <= {"relied_on", "refers"}


def test_the_case_that_overruled_is_not_itself_overruled():
    found = cases(f"Although {MILL} was subsequently overruled in {PORT}, its doctrine lives.", "The appeal fails.")
    assert [reference.relation == "overruled" for reference in found] == [True, False]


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
    assert "overruled" not in {reference.relation for reference in document.references}


def test_the_brief_of_a_very_long_judgment_is_one_page_of_its_own_sentences():
    paragraphs = [line.partition(". ")[2] for line in JUDGMENT.splitlines() if line[:1].isdigit() and ". " in line][:-1]
    document = glossator.analyze(judgment(*paragraphs * 60, "The appeal is dismissed."))
    extracts = [extract for section in glossator.brief(document).sections for extract in section.extracts]
    assert 100 < sum(len(extract.text.split()) for extract in extracts) < 560
    assert all(extract.text in document.text and extract.place.startswith("para ") for extract in extracts)
