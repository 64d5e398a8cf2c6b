"""A judgment has one verdict on an authority, in the same words everywhere, and says whose opinion it is from."""

import io
from dataclasses import replace

import pytest
from lxml import html as parser
from reports import SUPREME, case, citing, decided, fill, section, treated

import glossator
from glossator.document import UNNAMED_CASE, Footnote, Opinion
from glossator.language import Translator
from glossator.library.search_filters import Filters
from glossator.writers import brief as brief_writer
from glossator.writers.templating import standalone

FERRY = case("Ferry Owners v. State of Kerala", "(1990) 1 SCC 10")
CRPC = "Code of Criminal Procedure"


def with_relations(judgment, *relations):
    pairs = zip(judgment.references, relations, strict=True)
    return replace(judgment, references=tuple(replace(one, relation=relation) for one, relation in pairs))


def with_dissent(judgment):
    """Its last paragraph."""
    start = judgment.references[-1].start
    opinions = Opinion(0, start, "Ira Vaz", "court"), Opinion(start, len(judgment.text), "Om Naik", "dissent")
    return replace(judgment, opinions=opinions)


@pytest.mark.parametrize(
    ("treatment", "more", "english", "vietnamese"),
    [
        ("overruled", {"by": "Mill v. Weir"}, "Overruled by Mill v. Weir", "Bị bác bỏ bởi Mill v. Weir"),
        ("overruled", {"by": SUPREME, "partial": True}, f"Overruled in part by {SUPREME}", f"phần bởi {SUPREME}"),
        ("reversed", {"by": "this court", "partial": True}, "Reversed in part by this court", "phần bởi tòa án này"),
        ("overruled", {"by": UNNAMED_CASE}, f"Overruled by {UNNAMED_CASE}", "Bị bác bỏ bởi một"),
    ],
)
def test_a_brief_says_by_whom_a_case_was_overruled(treatment, more, english, vietnamese):
    brief, _ = glossator.Analyzer().overview(citing(1, treated(FERRY, treatment, **more)))
    for write in brief_writer.write_markdown, brief_writer.write_terminal:
        write(brief, stream := io.StringIO())
        assert english in " ".join(stream.getvalue().split())
    for language, words in ("en", english), ("vi", vietnamese):
        page = parser.fromstring("".join(standalone("briefs.html", Translator(language), briefs=[brief])))
        assert words in page.find_class("chip")[0].text_content()


@pytest.mark.parametrize(
    ("judgment", "relation", "place"),
    [
        (citing(1, FERRY, treated(FERRY, "followed"), FERRY), "relied_on", 2),
        (
            with_relations(citing(1, FERRY, FERRY, FERRY), "refers", "argued_by_respondent", "argued_by_petitioner"),
            "argued_by_respondent",
            2,
        ),
        (with_dissent(citing(1, FERRY, treated(FERRY, "followed"))), "refers", 1),
        (with_dissent(citing(1, FERRY, treated(FERRY, "doubted"))), "not_relied_on", 2),
    ],
)
def test_both_cases_and_the_list_of_authorities_give_one_verdict(library, judgment, relation, place):
    fill(library, judgment)
    (listing,) = glossator.Analyzer().overview(judgment)[1]
    assert (listing.authority.relation, listing.authority.place) == (relation, f"para {place}")
    for (edge,) in library.show(judgment.identity.key).outgoing, library.show(FERRY.key).incoming:
        assert (edge.relation, edge.provision, edge.mentions) == (relation, f"para {place}", len(judgment.references))
        assert (None if edge.for_court else edge.opinion) == listing.only_in


def test_a_footnote_is_of_the_opinion_that_calls_it(library):
    judgment = with_dissent(citing(1, section("Companies Act, 2013", "9"), case("Mill v. Weir")))
    end, words = len(judgment.text), "[1] The oars were rotten."
    note = Footnote("1", end, end + len(words), end - 1, None)
    fill(library, replace(judgment, text=judgment.text + words, footnotes=(note,)))
    kinds = [hit.opinion.kind for query in ("Companies", "Weir noted", "oars") for hit in library.search(query)]
    assert kinds == ["court", "dissent", "dissent"]


def test_a_citation_finds_its_case_and_what_cites_it_but_not_its_words(library):
    mill = decided("Mill v. Weir", "2024 INSC 24", "2024-01-08")
    stranger = decided("Boatmen v. State of Goa", "2024 INSC 7", "2024-01-24")
    fill(library, mill, stranger, citing(1, FERRY, case("Mill v. Weir", "2024 INSC 24")))
    for query in "2024 INSC 24", "Mill v. Weir, 2024 INSC 24":
        found = library.results(query, Filters())
        assert ([hit.document.key for hit in found.hits], found.total) == (["2024 INSC 24", "2025 INSC 8001"], 2)
        assert "Mill v. Weir is noted" in found.hits[1].snippet
    assert library.results("2024 INSC 24", Filters(), limit=1).total == 2
    assert library.results("2024 INSC 24", Filters(year=2024)).total == 1
    assert library.search("2024 INSC 01") == []


def test_a_title_that_opens_the_same_act_is_not_said_to_be_listed_apart(library):
    acts = CRPC, f"{CRPC}, 1973", "Companies Act", "Companies Act, 2013"
    fill(library, citing(1, *(section(act, "438") for act in acts)))
    answer = library.status("s. 438 CrPC")
    assert "listed apart" not in answer.reason and answer.namesakes == ()
    assert [one.key for one in library.status("Companies Act, 2013").namesakes] == ["Companies Act"]
