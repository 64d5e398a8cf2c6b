import io
import json
import re
from dataclasses import replace
from html import unescape

import pytest
from builders import EXAMPLES, JUDGMENT, judgment

import glossator
from glossator.document import Division, Document, Identity, Opinion, Sentence
from glossator.india.brief import decision
from glossator.india.brief.holdings import Holding
from glossator.india.brief.issues import Issue
from glossator.writers import brief as writer
from glossator.writers import html

MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"
QUOTED, NAMED = {"quoted": True}, {"argued_by": "petitioner", "side_named": True}
DISMISSED = ("RPC", "In the result, the appeal is dismissed.")
SUNK = ("FAC", "The ferry sank on 4 March 2019 with the respondent's cargo of salt on board.")


def analysed(*lines, **fields):
    """A judgment with a paragraph for each (role, words, what else is known), so that no role hangs on a model."""
    text, sentences, outline = "", [], []
    for number, (role, words, *known) in enumerate(lines, 1):
        start, text = len(text), f"{text}{number}. {words}\n"
        sentences.append(Sentence(start, len(text) - 1, role, 0.9, **dict(*known)))
        outline.append(Division(start, len(text) - 1, "paragraph", str(number), f"para {number}"))
    return Document("ferry.txt", "in", text, sentences=tuple(sentences), outline=tuple(outline), **fields)


def sections(document, words=600):
    return {section.title: section for section in glossator.brief(document, words).sections}


def shown(*lines, words=600):
    found = sections(analysed(*lines, DISMISSED), words)
    return {title: [e.text for e in one.extracts] for title, one in found.items() if one.extracts and title != "Ruling"}


def in_every_format(brief):
    """The words of each, without its markup."""
    for write in (writer.write_terminal, writer.write_markdown, lambda one, stream: html.write_briefs([one], stream)):
        write(brief, stream := io.StringIO())
        yield " ".join(unescape(re.sub(r"<[^>]*>|[*\\]", "", stream.getvalue())).split())


@pytest.fixture
def find(monkeypatch):
    """Says which paragraphs are the issues and the holdings. How they are found is tested elsewhere."""

    def find(document, issues, holdings):
        at = dict(enumerate(document.sentences, 1))
        monkeypatch.setattr(decision, "find_issues", lambda *_: [Issue((at[n],), True) for n in issues])
        monkeypatch.setattr(decision, "find_holdings", lambda *_: [Holding((at[n],), *rest) for n, *rest in holdings])
        return document

    return find


def test_the_example_has_each_section_in_its_place():
    found = sections(glossator.analyze(JUDGMENT))
    places = {title: {extract.place for extract in section.extracts} for title, section in found.items()}
    assert list(places)[3] == "Held" and "para 9" in places.pop("Held")
    assert list(places.items())[:5] == [
        ("Facts", {"para 2"}),
        ("Lower court", {"para 3"}),
        ("Issues", {"para 6"}),
        ("Petitioner's arguments", {"para 4"}),
        ("Respondent's arguments", {"para 5"}),
    ]
    assert list(found)[6:] == ["Reasoning", "Ruling"] and places["Ruling"] == {"para 10"}


def test_facts_say_what_happened_and_the_decision_below_stands_apart():
    below = "The High Court dismissed the suit of the owner as barred by time."
    appeal = "This appeal is directed against the judgment dated 5 May 2021 in a first appeal."
    assert shown(("FAC", appeal), SUNK, ("FAC", below)) == {"Facts": [SUNK[1]], "Lower court": [below]}


@pytest.mark.parametrize(
    "line",
    [
        ("FAC", "The barge in that port was seized for dues of two years.", QUOTED),
        ("RATIO", "A carrier is never liable for a storm that nobody could foresee.", QUOTED),
        ("PRE_RELIED", "The barge of the plaintiff there was seized for dues of two years."),
        ("ANALYSIS", "Learned counsel contended that a carrier is never liable for a storm."),
        ("FAC", "It was urged before us that the ferry had been overloaded that day."),
        ("ARG_PETITIONER", "A carrier is never liable for a storm that nobody could foresee."),
        ("ARG_PETITIONER", "Learned counsel for the appellant relied on several decisions of this Court.", NAMED),
        ("ANALYSIS", "The reasons that the High Court gave for its order were the following:"),
        ("ANALYSIS", "No negligence on the part of the master of the ferry is made out;"),
        ("FAC", "We have therefore directed that the ferry be restored to its owner."),
        ("FAC", "The facts of the present case are not in dispute."),
        ("ANALYSIS", "We have heard learned counsel for the parties at some length."),
        ("ANALYSIS", "Harbour Board and others; and Ferry Owners v. State and others)."),
    ],
)
def test_what_is_not_the_courts_own_statement_has_no_place(line, find):
    find(analysed(), [], [])
    assert shown(SUNK, line) == {"Facts": [SUNK[1]]}


def test_what_happened_in_a_cited_case_is_not_this_ones():
    theirs, ours = "The barge was seized for the dues of two years.", "In the present case no dues were ever demanded."
    cited = "Harbour Board v. Fenn, (1999) 2 SCC 10, turned on a different rule."
    document = glossator.analyze(judgment(f"{cited} {theirs} {ours}", DISMISSED[1]))
    sentences = [
        replace(s, role="ANALYSIS") if s.start >= document.text.index(cited) - 3 else s for s in document.sentences
    ]
    texts = [e.text for one in sections(replace(document, sentences=tuple(sentences))).values() for e in one.extracts]
    assert ours in texts and theirs not in texts


def test_an_argument_whose_side_was_inferred_is_marked_in_every_format():
    named = ("ARG_PETITIONER", "Counsel for the appellant submitted that the storm was an act of God.", NAMED)
    inferred = ("ANALYSIS", "It was urged that the master had put out against a warning.", {"argued_by": "respondent"})
    assert shown(named, inferred) == {"Petitioner's arguments": [named[1]]}
    brief = glossator.brief(analysed(inferred, DISMISSED))
    cautions = {one.title: e.caution for one in brief.sections for e in one.extracts if "arguments" in one.title}
    caution = "Doubtful: the text does not name the side."
    assert cautions == {"Respondent's arguments": caution}
    assert [page.count(caution) for page in in_every_format(brief)] == [1, 1, 1]


def test_an_argument_of_a_named_side_is_preferred_and_needs_no_sentence_before_it():
    named = ("ARG_PETITIONER", "On these grounds counsel for the appellant urged that the suit was late.", NAMED)
    inferred = ("ANALYSIS", "It was urged that the master had put out against a warning.", {"argued_by": "petitioner"})
    assert shown(named, inferred) == {"Petitioner's arguments": [named[1]]}


def test_the_decision_under_appeal_comes_before_an_earlier_one():
    first = ("RLC", "The trial court held that a common carrier is liable for the goods that it carries.")
    last = ("RLC", "By the impugned judgment dated 5 May 2021 Mr. Justice Fenn of the High Court dismissed the suit.")
    order = ("RPC", "In the result, the appeal is dismissed" + ", and is dismissed again" * 4 + ".")
    assert [e.text for e in sections(analysed(first, last, order), 50)["Lower court"].extracts] == [last[1]]


def test_a_signpost_that_goes_on_to_the_facts_is_kept():
    signpost = "The brief facts necessary for the disposal of this appeal are"
    told = f"{signpost} that a ferry sank with its cargo."
    assert shown(("FAC", f"{signpost} few."), ("FAC", told)) == {"Facts": [told]}


@pytest.mark.parametrize("opening", ["It", "This vessel", "The said vessel", "Thereafter, she", "However, such a boat"])
def test_a_sentence_that_leans_on_the_last_comes_with_it_or_not_at_all(opening):
    leaning = ("FAC", f"{opening} was raised by the harbour board and sold for scrap.")
    assert shown(SUNK, leaning) == {"Facts": [SUNK[1], leaning[1]]}
    assert shown((*SUNK, QUOTED), leaning) == {}


def test_an_it_that_points_forward_stands_alone():
    settled = "It is well settled that a common carrier answers for the goods as an insurer does."
    assert settled in [text for texts in shown((*SUNK, QUOTED), ("ANALYSIS", settled)).values() for text in texts]


def test_a_long_holding_is_whole_or_counted_as_left_out(find):
    reasons = ", and ".join(f"having regard to the entry of day {day} in the log" for day in range(1, 9))
    held = f"It is my firm opinion, {reasons}, that the Board is not, {reasons}, a common carrier."
    document = find(analysed(SUNK, ("RATIO", held), DISMISSED), [], [(2, None, True)])
    assert [extract.text for extract in sections(document)["Held"].extracts] == [held]
    short = sections(document, 100)["Held"]
    assert (short.extracts, short.omitted, short.omitted_places) == ((), 1, ("para 2",))


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("(ii) The ferry", "The ferry"),
        ("1.2 The ferry", "The ferry"),
        ("4.5 Tonnes of the salt", "4.5 Tonnes of the salt"),
        ("30 Bags of the salt", "30 Bags of the salt"),
        ("A. Fenn, the master,", "A. Fenn, the master,"),
    ],
)
def test_only_the_number_of_a_paragraph_or_an_item_is_cut(written, kept):
    rest = " went down in the harbour during the storm."
    assert shown(("FAC", written + rest)) == {"Facts": [kept + rest]}


THREE_ISSUES = analysed(
    SUNK,
    ("ISSUE", "Whether the suit was brought in time?"),
    ("ISSUE", "Whether the Board is a common carrier?"),
    ("ISSUE", "Whether interest is payable on the value of the salt?"),
    ("RATIO", "The Board carries for anyone who pays, and so is a common carrier."),
    ("RATIO", "Time ran from the refusal to pay, and the suit was not late."),
    DISMISSED,
)


def test_each_answer_is_shown_with_its_issue_and_an_issue_without_one_as_such(find):
    brief = glossator.brief(find(THREE_ISSUES, [2, 3, 4], [(5, 1, True), (6, 0, False)]))
    issues, held = brief.sections[2:4]
    assert [(*e.issues, e.place) for e in issues.extracts] == [(1, "para 2"), (2, "para 3"), (3, "para 4")]
    assert [(*e.issues, e.place, bool(e.caution)) for e in held.extracts] == [(1, "para 6", True), (2, "para 5", False)]
    assert held.unanswered == (3,) and not brief.sections[6].extracts
    for page in in_every_format(brief):
        assert "Issue 2: Whether the Board" in page and "On issue 2: The Board carries" in page
        assert "On issue 3: no answer was found." in page and "this may not be the answer" in page


def test_an_answer_that_is_also_the_ruling_is_printed_once(find):
    brief = glossator.brief(find(THREE_ISSUES, [2], [(7, 0, True)]))
    assert brief.sections[3].unanswered == () and brief.ruling.extracts[0].issues == (1,)
    for page in in_every_format(brief):
        assert "On issue 1: see the ruling." in page and page.count("the appeal is dismissed") == 1


def test_one_sentence_may_answer_two_issues(find):
    held = glossator.brief(find(THREE_ISSUES, [2, 3], [(5, 0, True), (5, 1, True)])).sections[3]
    assert ([extract.issues for extract in held.extracts], held.unanswered) == ([(1, 2)], ())


def test_issues_that_do_not_fit_are_counted_in_every_format(find):
    asked = [("ISSUE", f"Whether the toll of year {year} was lawfully levied on the ferry?") for year in range(6)]
    brief = glossator.brief(find(analysed(SUNK, *asked, DISMISSED), range(2, 8), []), words=50)
    facts, _, issues, *_ = brief.sections
    assert (len(issues.extracts), issues.omitted, facts.extracts, facts.omitted) == (3, 3, (), 1)
    for page in in_every_format(brief):
        assert "Left out for length: 3 (para 5; para 6; para 7)." in page and "Facts None found" not in page


def test_the_ruling_keeps_its_directions_or_counts_them():
    orders = [f"The Board shall pay the respondent Rs. {n},000 for lot {n} within {n} weeks." for n in range(2, 9)]
    document = analysed(SUNK, DISMISSED, *(("RPC", order) for order in orders))
    assert [extract.text for extract in sections(document)["Ruling"].extracts] == [DISMISSED[1], *orders]
    short = sections(document, 50)["Ruling"]
    assert short.extracts[0].text == DISMISSED[1] and len(short.extracts) + short.omitted == 8 > short.omitted > 0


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


def test_other_opinions_stand_apart_and_those_beyond_four_are_counted():
    aside = ("FAC", "The master of the ferry had been drinking since the morning of that day.")
    document = analysed(SUNK, DISMISSED, *[aside, ("RPC", "I would therefore allow the appeal.")] * 6)
    spans = zip(document.sentences[::2], document.sentences[1::2], strict=True)
    opinions = [Opinion(a.start, b.end, f"Judge {n}", "dissent" if n else "court") for n, (a, b) in enumerate(spans)]
    facts, *rest = glossator.brief(replace(document, opinions=tuple(opinions))).sections
    assert [extract.text for extract in facts.extracts] == [SUNK[1]]
    assert [(one.title, one.author, len(one.extracts), one.omitted) for one in rest[-3:]] == [
        ("Dissent", "Judge 3", 1, 0),
        ("Dissent", "Judge 4", 1, 0),
        ("More separate opinions", "Judge 5, Judge 6", 0, 2),
    ]


def test_a_joint_order_takes_the_facts_from_an_opinion_that_does_not_dissent():
    aside = ("FAC", "The master of the ferry had been drinking since the morning of that day.")
    reason = ("RATIO", "A common carrier is liable for the goods that it carries for reward.")
    document = analysed(aside, SUNK, reason, DISMISSED)
    first, second, third, last = document.sentences
    opinions = (
        Opinion(first.start, first.end, "Fenn", "dissent"),
        Opinion(second.start, third.end, "Barua", "separate"),
        Opinion(last.start, last.end, None, "court"),
    )
    found = sections(replace(document, opinions=opinions))
    assert [extract.text for extract in found["Facts"].extracts] == [SUNK[1]]
    assert not found["Held"].extracts and not found["Reasoning"].extracts


def test_every_format_gives_the_outcome_the_author_and_the_bench():
    identity = Identity(
        outcome="partly_allowed", judges=("A.B. Vaidya", "Ira Dandekar"), author="Ira Dandekar", bench=3
    )
    for page in in_every_format(glossator.brief(analysed(SUNK, DISMISSED, identity=identity))):
        assert "Allowed in part" in page and "bench of 3" in page
        assert "Ira Dandekar (author)" in page or "written by Ira Dandekar" in page


@pytest.fixture(scope="module")
def long_judgment():
    paragraphs = [line.partition(". ")[2] for line in JUDGMENT.splitlines() if line[:1].isdigit() and ". " in line][:-1]
    return glossator.analyze(judgment(*paragraphs * 30, "The appeal is dismissed."))


@pytest.mark.parametrize("words", [50, 73, 150, 600, 5000])
def test_a_brief_keeps_to_its_length_in_whole_sentences_that_it_never_repeats(long_judgment, words):
    extracts = [extract for one in glossator.brief(long_judgment, words).sections for extract in one.extracts]
    texts, ends = [extract.text for extract in extracts], {s.start: s.end for s in long_judgment.sentences}
    assert min(words, 200) / 2 < sum(len(text.split()) for text in texts) <= words
    assert all(long_judgment.text[: ends[e.start]].endswith(e.text) and e.place.startswith("para ") for e in extracts)
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize("words", [0, -5, 49, 100.5, "600", None, True])
def test_a_senseless_length_is_refused(words):
    with pytest.raises(ValueError, match="whole number of at least 50"):
        glossator.brief(analysed(DISMISSED), words)


def test_the_command_takes_a_length(run):
    brief = json.loads(run("brief", EXAMPLES / "judgment.txt", "--words", "80", "-f", "json").stdout)
    assert 60 < sum(len(e["text"].split()) for section in brief["sections"] for e in section["extracts"]) <= 80
    refused = run("brief", EXAMPLES / "judgment.txt", "--words", "0")
    assert refused.returncode == 2 and "--words" in refused.stderr


def test_a_judgment_without_sentences_has_an_empty_brief():
    assert not any(section.extracts for section in glossator.brief(analysed()).sections)


def test_a_statute_without_a_year_is_listed_once():
    text = judgment(
        "The accused is charged under Section 9 of the Harbour & Ferries Act.",
        "The charge under Section 9 of the Harbour and Ferries Act is not proved.",
        "The appeal is dismissed.",
    )
    assert sum("Ferries Act" in row.name for row in glossator.brief(glossator.analyze(text)).authorities) == 1


def test_a_question_outside_the_courts_list_has_a_caution_and_no_number():
    document = analysed(
        ("ISSUE", "The following questions arise for our consideration:"),
        ("ISSUE", "(a) Whether the suit was brought in time?"),
        ("ISSUE", "(b) Whether the Board is a common carrier?"),
        ("ISSUE", "The further question for our consideration is whether stamp duty was paid."),
        DISMISSED,
    )
    brief = glossator.brief(document)
    issues, held = brief.sections[2:4]
    assert [(one.issues, bool(one.caution)) for one in issues.extracts] == [((1,), False), ((2,), False), ((), True)]
    assert 3 not in held.unanswered
    for page in in_every_format(brief):
        assert re.findall(r"Issue (\d*):", page) == ["1", "2"] and "not put this question in the list" in page


def test_a_brief_is_made_from_a_text_a_file_or_a_document_and_has_a_text():
    file = EXAMPLES / "judgment.txt"
    brief = glossator.brief(file, 200)
    assert glossator.brief(glossator.analyze(file), 200) == brief
    assert glossator.brief(file.read_text(encoding="utf-8"), 200, jurisdiction="in").text == brief.text
    assert brief.text.endswith(f"\n\nRuling\n{brief.ruling.text}")
    dissent = replace(brief.ruling, title="Dissent", author="Rao", caution="Not the court's ruling.")
    assert replace(brief, sections=(dissent,)).text == f"Dissent (Rao) [Not the court's ruling.]\n{dissent.text}"


def test_workers_give_many_briefs_as_json_lines(run, tmp_path):
    file, output = EXAMPLES / "judgment.txt", tmp_path / "briefs.jsonl"
    done = run("brief", file, EXAMPLES / "lease.txt", file, "--workers", "2", "--words", "200", "-o", output)
    assert (done.returncode, done.stderr) == (
        1,
        f"glossator: {EXAMPLES / 'lease.txt'}: not a judgment, so it has no brief\n",
    )
    assert list(map(json.loads, output.read_bytes().splitlines())) == [glossator.brief(file, 200).to_dict()] * 2
