import pytest

from glossator.india.structure.extent import find_body_start
from glossator.india.structure.opinions import find_opinions
from glossator.india.title.identity import read_identity

TITLE = "IN THE SUPREME COURT OF INDIA\nTara Bhide ...Appellant\nVersus\nState of Goa ...Respondent\n"
REPORT = "Civil Appeal No. 97 of 1968.\nL. Pai, for the appellant.\nR. Sen, for the respondent.\n"
REASONS = (
    "The appellant held a licence for a ferry, and it was taken from her without any notice. The rule asks that she"
    " be heard before that is done, and nothing in the record shows that she was heard at any stage of the matter.\n"
)
DISSENT = "I have read the draft of my learned brother, and regret that I am unable to agree.\n"


def opinion(author, *signed, words=""):
    signatures = "".join(f"……J.\n({name})\n" for name in signed or [author])
    return f"{TITLE}JUDGMENT\n{author}, J.\n{words}{REASONS}{signatures}"


def read(text):
    start = find_body_start(text)
    opinions = find_opinions(text, start, len(text))
    own = read_identity(text, start, (), opinions)
    return [(one.author, one.kind) for one in opinions], own.bench, own.author


def test_the_majority_need_not_come_first():
    text = opinion("OM NAIK", words=DISSENT) + opinion("VAZ", "IRA VAZ", "K.L. DORE")
    assert read(text) == ([("OM NAIK", "dissent"), ("VAZ", "court")], 3, "Ira Vaz")


def test_an_opinion_spans_its_own_cause_title_and_signatures():
    first, second = opinion("IRA VAZ", "IRA VAZ", "K.L. DORE"), opinion("OM NAIK")
    opinions = find_opinions(first + second, find_body_start(first), len(first + second))
    assert [(one.start, one.end) for one in opinions] == [
        (first.index("IRA VAZ"), len(first)),
        (len(first), len(first + second)),
    ]


@pytest.mark.parametrize(
    ("words", "kind", "author"),
    [
        ("I respectfully agree.\n", "court", "Ira Vaz"),
        ("I agree, except on the costs.\n", "lead", None),
        ("", "lead", None),
    ],
)
def test_a_concurrence_makes_a_majority(words, kind, author):
    text = opinion("IRA VAZ") + opinion("OM NAIK", words=words)
    assert read(text) == ([("IRA VAZ", kind), ("OM NAIK", "separate")], 2, author)


def test_a_judge_may_sign_one_opinion_and_add_another():
    assert read(opinion("IRA VAZ", "IRA VAZ", "OM NAIK") + opinion("OM NAIK"))[2] == "Ira Vaz"


def test_neither_half_of_a_split_bench_leads():
    order = f"{TITLE}ORDER\nThe papers shall go to a larger bench.\n……J.\n(IRA VAZ)\n……J.\n(OM NAIK)"
    text = opinion("IRA VAZ") + opinion("OM NAIK", words=DISSENT) + order
    assert read(text) == ([("IRA VAZ", "separate"), ("OM NAIK", "dissent"), (None, "court")], 2, None)


@pytest.mark.parametrize("line", ["Sen, J.", "Court order dated 3 June stands on another footing."])
def test_a_line_that_only_looks_like_a_heading(line):
    text = opinion("IRA VAZ", "IRA VAZ", "OM NAIK", words=f"{REASONS}{line}\n")
    assert read(text) == ([("IRA VAZ", "court")], 2, "Ira Vaz")


def test_an_opinion_may_start_with_its_contents():
    contents = "Contents\n" + "A. Facts ........ 3\n" * 200
    text = opinion("IRA VAZ", "IRA VAZ", "K.L. DORE", words=contents) + opinion("OM NAIK", words=contents)
    assert read(text)[0] == [("IRA VAZ", "court"), ("OM NAIK", "separate")]


@pytest.mark.parametrize(
    "note",
    [
        "The Judgment of the Court was delivered by DORE, J.\n",
        "The Order of the Court was delivered by\nDore J.-",
        "Dore, J. ",
    ],
)
def test_a_report_names_only_the_author(note):
    assert read(REPORT + note + REASONS)[1:] == (None, "Dore")


def test_a_reports_note_of_a_divided_bench():
    note = "The Judgment of K.L. Dore and I. Vaz, JJ.\nwas delivered by Dore, J. "
    note += "O. Naik, J. delivered a dissenting opinion.\n"
    text = f"{REPORT}{note}NAIK, J. {REASONS}Sen, J.\n{REASONS}Dore, J. {REASONS}"
    assert read(text) == ([("NAIK", "dissent"), ("Dore", "court")], 3, "K.L. Dore")


def test_a_note_of_who_decided_a_cited_case_is_not_this_ones():
    text = f"{REPORT}{REASONS * 8}The judgment of the Court was delivered by Sen, J.\n{REASONS}"
    assert read(text) == ([(None, "court")], None, None)
