"""Finding the cases that a judgment cites, and which mentions are of one case. The grammar needs no weights."""

from dataclasses import replace
from itertools import pairwise

import pytest
from builders import judgment

import glossator
from glossator.document import Entity, Footnote, Identity, Sentence
from glossator.india.citations.case_names import case_name_key
from glossator.india.citations.cases import find_cases
from glossator.india.citations.reports import find_citations
from glossator.india.grammar import tokenize
from glossator.india.structure.extent import find_body_start
from glossator.india.title.identity import read_identity

MILL = "Mill Owners Ltd. v. State of Bihar, (1999) 2 SCC 10"
SARKAR = "Tarun Birendra Sarkar v. Union of India, (2005) 3 SCC 944"


@pytest.fixture(scope="module")
def mentions():
    """«…» marks what the entity model finds, and ^ the call of each note in turn."""
    blank = glossator.analyze(judgment("The appeal is dismissed."))

    def find(marked, *notes, title=None, court=None, quoted=False):
        text, entities, calls = "", [], []
        for character in marked:
            if character == "«":
                opened = len(text)
            elif character == "»":
                entities.append(Entity(opened, len(text), text[opened:], "PRECEDENT"))
            elif character == "^":
                calls.append(len(text))
            else:
                text += character
        sentences, footnotes = (Sentence(0, len(text), quoted=quoted),), []
        for label, (call, note) in enumerate(zip(calls, notes, strict=True), start=1):
            start, text = len(text) + 1, f"{text}\n[{label}] {note}"
            footnotes.append(Footnote(str(label), start, len(text), call, None))
        document = replace(
            blank,
            text=text,
            identity=Identity(title=title, court=court),
            sentences=sentences,
            entities=tuple(entities),
            footnotes=tuple(footnotes),
        )
        found = find_cases(document, tokenize(text), 0)
        assert all(one.end <= other.start for one, other in pairwise(found))
        return found

    return find


def targets(found):
    return [mention.case.target for mention in found]


def grouping(found):
    """For each mention, the number of its case."""
    cases = list(dict.fromkeys(mention.case.root for mention in found))
    return [cases.index(mention.case.root) for mention in found]


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("(2008) 1 SCC 202", "(2008) 1 SCC 202"),
        ("[1973] 1 S.C.C. 129", "(1973) 1 SCC 129"),
        ("1989 (2) SCC 691", "(1989) 2 SCC 691"),
        ("(2001)8 SCC\n633", "(2001) 8 SCC 633"),
        ("1992 Supp (1) SCC 335", "(1992) Supp 1 SCC 335"),
        ("[1962] Supp.2 S.C.R.906", "(1962) Supp 2 SCR 906"),
        ("1992 SCC (Cr.) 426", "1992 SCC (Cri) 426"),
        ("A.I.R. 1968 Allahabad 246", "AIR 1968 All 246"),
        ("1957 AIR 810", "AIR 1957 SC 810"),
        ("2023 INSC 1", "2023 INSC 1"),
        ("2023:DHC:2720-DB", "2023:DHC:2720"),
        ("2023 SCC Online SC 1202", "2023 SCC OnLine SC 1202"),
        ("2012 (3) Scale 550", "(2012) 3 SCALE 550"),
        ("2011 CRI L.J. 962", "2011 Cri LJ 962"),
        ("[1982] 136 ITR 435", "136 ITR 435"),
        ("JT 1993 (3) SC 653", "JT 1993 (3) 653"),
        ("(2012) 4 GauLT 234", "(2012) 4 GauLT 234"),
        ("1974 SCR Supl. (2) 90", "(1974) Supp 2 SCR 90"),
        ("1993 Supplementary (3) SCC 934", "(1993) Supp 3 SCC 934"),
        ("(1991) 2\n41\nSCC 905", "(1991) 2 SCC 905"),
        ("(1991) 2 SCC\n41\n905", "(1991) 2 SCC 905"),
        ("(2011) 9 ITR (Trib.) 77", "9 ITR (Trib) 77"),
        ("2010 (2) DCR(Cheques) 91", "(2010) 2 DCR (Cheques) 91"),
        ("[2019] NSWSC 904", "2019 NSWSC 904"),
        ("(1831) 4 Bing. 92", "(1831) 4 Bing 92"),
        ("(1939) L.R. 66 I.A. 95", "66 IA 95"),
        ("I.L.R. 41 Mad. 907", "ILR 41 Mad 907"),
        ("[6] (2022) SCC OnLine SC 905", "2022 SCC OnLine SC 905"),
        ("(2019) 4 Section 12", None),
        ("(SCC p. 578, para 17)", None),
        ("Rs. 500 on 12.03.2019", None),
    ],
)
def test_citations_have_one_normal_form(written, normal):
    assert [citation.normal for citation in find_citations(f"as held in {written}, it")] == ([normal] if normal else [])


def test_a_section_is_no_law_report():
    assert find_citations("under Section 80IC. 6 units claimed it, and under Section 80 IA 14 more") == []


@pytest.mark.parametrize(
    "name",
    [
        "Canal Division No. 4 v. Hira Traders",
        "Holm & Vale Foot wear (India) Pvt. Ltd. v. Deputy CIT",
        "M/s. Tapti Mfg. Co. Ltd. v. Commissioner of Income tax, Madras",
        "K. V. Nambiar & Ors. v. State (NCT of Delhi) & Anr.",
        "Raju @ Rajan (Dead) by LRs. v. The State of U.P.",
        "St. Anne's College v. Board of Control for Hockey",
        "Gita Devi (Temple Reference-5 J.) v. Mahant Hari Das",
        "Governor General in Council v. State (CBI/SPE)",
        "Swami Dayal (2) alias Mohan v. Testing Board, (TB) and others",
        "State v. Hira Lal and two others",
        "Anjuman-e-Talim v. D'Souza and Others",
        "In re Coastal Fisheries Bill, 1961",
    ],
)
def test_a_name_is_found_whole(mentions, name):
    [found] = targets(mentions(f"However, in {name}, (2001) 4 SCC 960, Verma, J. agreed."))
    assert (found.name, found.key) == (name, "(2001) 4 SCC 960")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("See Hira Lal & Anr.\nvs Moti Ram(1) where it was held.", ["Hira Lal & Anr. v. Moti Ram"]),
        ("In State of Punjab vs section Balwant Gill (2), it was held.", ["State of Punjab v. S. Balwant Gill"]),
        ("In (Hira Lal) vs (State of Assam,) it was held.", ["Hira Lal v. State of Assam"]),
        ("See Hira Lal and\nOthers v.\nMoti Ram for this.", ["Hira Lal and Others v. Moti Ram"]),
        ("See Bose v. Iyer and Sen and Another v. Pillai.", ["Bose v. Iyer", "Sen and Another v. Pillai"]),
        ("See Tapti Co.\nv. Iyer, (1999) 2 SCC 910.", ["Tapti Co. v. Iyer"]),
        ("See Bose v. Union of India FAO No. 9 of 2022 on this.", ["Bose v. Union of India"]),
        ("That is the sheet anchor of Gopal's case.", []),
        ("We follow the rule in Gopal's case.", ["Gopal"]),
        ("ANALYSIS\nBose v. State of U.P. The point is short.", ["Bose v. State of U.P."]),
        ("In Bose v. Iyer, Lord Hale said so.", ["Bose v. Iyer"]),
        ("Under the Arms Act, Bose v. Iyer governs.", ["Bose v. Iyer"]),
        ("See Tapti Mills, In re, (1999) 2 SCC 910.", ["In re Tapti Mills"]),
        ("See «Bose V. Iyer, (1999) 2 SCC 910».", ["Bose v. Iyer"]),
        ("Mr. K. V. Rao and Justice V. Raman agreed.", []),
        ("The heads are:\niv. Loss of Income\nv. Medical Costs", []),
        ("Re: Limitation\nThe suit is in time.", []),
        ("The appellant's case rests on the Arms Act (supra).", []),
    ],
)
def test_where_a_name_starts_and_ends(mentions, text, names):
    assert [target.name for target in targets(mentions(text))] == names


@pytest.mark.parametrize(
    ("text", "alone", "with_model"),
    [
        ("See «Hira\nLal v. Moti Ram» on this.", "Lal v. Moti Ram", "Hira Lal v. Moti Ram"),
        ("«Bose v. Tapti rice Mills» says so.", "Bose v. Tapti", "Bose v. Tapti rice Mills"),
        ("Invoking «Bose v. Iyer», he won.", "Invoking Bose v. Iyer", "Bose v. Iyer"),
        ("See Smt. «Bose v. Iyer» & Ors. on this.", "Smt. Bose v. Iyer & Ors.", "Smt. Bose v. Iyer & Ors."),
        ("See «Bose v. Iyer which held» so.", "Bose v. Iyer", "Bose v. Iyer"),
    ],
)
def test_the_entity_model_settles_what_the_grammar_leaves_open(mentions, text, alone, with_model):
    assert [target.name for target in targets(mentions(text.replace("«", "").replace("»", "")))] == [alone]
    assert [target.name for target in targets(mentions(text))] == [with_model]


@pytest.mark.parametrize(
    ("cited", "citations", "pinpoint"),
    [
        ("(1999) 2 SCC 910 : AIR 1999 SC 7", ("(1999) 2 SCC 910", "AIR 1999 SC 7"), None),
        ("(1999) 2 SCC 910, 915 [AIR 1999 SC 7]", ("(1999) 2 SCC 910", "AIR 1999 SC 7"), "p. 915"),
        ("reported in (1999) 2 SCC 910 at pp. 912-14", ("(1999) 2 SCC 910",), "p. 912-14"),
        ("[(1999) 2 SCC 910] : (SCC p. 913, para 8)", ("(1999) 2 SCC 910",), "p. 913, para 8"),
        ("(1999) 2 SCC 910, 12 workmen won", ("(1999) 2 SCC 910",), None),
        ("(supra), para 12", (), "para 12"),
    ],
)
def test_citations_and_pinpoints(mentions, cited, citations, pinpoint):
    [found] = mentions(f"See Bose v. Iyer {cited}.")
    assert (found.case.target.citations, found.pinpoint) == (citations, pinpoint)


def test_citations_may_lead_their_names(mentions):
    found = targets(mentions("See (1999) 2 SCC 910 Bose v. Iyer, AIR 1999 SC 7 Sen v. Pillai."))
    assert [(target.name, target.key) for target in found] == [
        ("Bose v. Iyer", "(1999) 2 SCC 910"),
        ("Sen v. Pillai", "AIR 1999 SC 7"),
    ]


@pytest.mark.parametrize(
    "later",
    [
        "In Sarkar (supra) it was so held.",
        "That is the rule in Sarkar 's case.",
        "Nothing that Tarun Birendra Sarkar lays down helps.",
        "That is the rule in Sarkar 's(1) case.",
        "See Birendra\nSarkar (supra).",
        "We doubt the Sarkar judgment.",
        "See T.B. Sarkar [Supra].",
        "See Tarun Sarkar's (supra).",
        "See Tharun Beerendra Sarkar (supra).",
        "See Tarun Birendra Sarkar & Ors. vs. UOI.",
        "See T.B. Sarkar v. Union of India, AIR 2005 SC 91.",
        "See Sarkar case [(2005) 3 SCC 944].",
        "RELEVANCE OF SARKAR (SUPRA)",
        "It was said there (ibid) that it is so.",
    ],
)
def test_a_later_mention_joins_its_case(mentions, later):
    found = mentions(f"See {MILL} and {SARKAR}. {later}")
    assert grouping(found) == [0, 1, 1]
    assert found[1].case.target == found[2].case.target


@pytest.mark.parametrize(
    "later",
    [
        "See K.L. Sarkar (supra).",
        "See Varun Birendra Sarkar (supra).",
        "See Tarun Birendra Sarkar v. State of Assam.",
        "See Tarun Birendra Sarkar v. Union of India, (2011) 7 SCC 901.",
        "See Bose v. Iyer, (2005) 3 SCC 944.",
    ],
)
def test_another_case_stays_apart(mentions, later):
    assert grouping(mentions(f"See {SARKAR}. {later}")) == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        f"See {SARKAR}. Mr. Sarkar appeared, and Birendra Sarkar, J. heard him.",
        f"See {SARKAR}. The Union of India appealed.",
        f"Birendra Sarkar sold the land. See {SARKAR}. Birendra Sarkar then died.",
        "See Jain Medical College v. Iyer, (1999) 2 SCC 910. It is so in Jain schools.",
    ],
)
def test_a_namesake_is_no_mention(mentions, text):
    assert len(mentions(text)) == 1


def test_a_short_form_that_fits_two_cases_stays_unresolved(mentions):
    found = mentions(f"See {MILL} and Mill Owners Ltd. v. Union of India, (2010) 5 SCC 99. See Mill Owners (supra).")
    assert grouping(found) == [0, 1, 2]


def test_an_initial_v_does_not_part_the_parties(mentions):
    assert grouping(mentions("See K.V. Menon v. State, (1999) 2 SCC 910. See KV Menon v. State of Goa.")) == [0, 0]


def test_a_misprinted_citation_is_not_the_key(mentions):
    found = targets(mentions(f"See {SARKAR.replace('944', '344')}. See {SARKAR}. See {SARKAR}."))
    assert {target.key for target in found} == {"(2005) 3 SCC 944"}


def test_a_case_keeps_the_name_that_no_line_break_has_cut(mentions):
    found = targets(mentions("So\nTapti\nRice Mills v. Iyer says. See Tapti Rice Mills v. Iyer."))
    assert {target.name for target in found} == {"Tapti Rice Mills v. Iyer"}


def test_one_supra_may_serve_two_cases(mentions):
    assert grouping(mentions(f"See {SARKAR}; {MILL}. We follow Sarkar and Mill Owners (supra).")) == [0, 1, 0, 1]


@pytest.mark.parametrize(
    "definition", ['(hereinafter "the Ferry case")', "(for short, 'Ferry case')", "[“Ferry case”]"]
)
def test_an_alias_joins_its_case(mentions, definition):
    assert grouping(mentions(f"See {SARKAR} {definition} and {MILL}. The Ferry case binds us.")) == [0, 1, 0]


def test_footnotes_give_their_citations_to_the_names_that_call_them(mentions):
    notes = "(1999) 2 SCC 910.", "Ibid, para 4.", "AIR 1960 SC 91", "Supra note 1."
    found = mentions("Bose v. Iyer^ is clear.^ So is Pillai^, as was said.^", *notes)
    assert grouping(found) == [0, 1, 0, 0, 1, 0]
    assert [(target.name, target.key) for target in targets(found[:2])] == [
        ("Bose v. Iyer", "(1999) 2 SCC 910"),
        ("Pillai", "AIR 1960 SC 91"),
    ]


def test_a_call_parts_two_names(mentions):
    found = mentions("See Bose\nv. Oil and Gas Board^ and Sen and Sons v. Pillai^.", "AIR 1960 SC 91", "AIR 1961 SC 92")
    assert [target.name for target in targets(found[:2])] == ["Bose v. Oil and Gas Board", "Sen and Sons v. Pillai"]
    assert grouping(found) == [0, 1, 0, 1]


def test_notes_printed_in_the_text_do_too(mentions):
    found = mentions("See Bose vs Iyer(1) and Sen vs Pillai (2). It is so.\n(1) [1959] S.C.R. 963. (2) 46 I.A. 9.")
    assert grouping(found) == [0, 1, 0, 1]


def test_a_printed_note_is_not_of_the_name_that_it_happens_to_follow(mentions):
    assert grouping(mentions("See Bose vs Iyer(1) and Sen vs Pillai(2).\n(1) [1959] S.C.R. 963.")) == [0, 1, 0]


def test_the_judgments_own_title_and_parties_are_left_out(mentions):
    text = "Hira Lal v. State of Assam\nSee Hira Lal v. Moti Ram, (1999) 2 SCC 910. Hira Lal then appealed."
    assert [target.key for target in targets(mentions(text, title="HIRA LAL v. STATE OF ASSAM"))] == [
        "(1999) 2 SCC 910"
    ]


@pytest.mark.parametrize(
    ("text", "court", "bench"),
    [
        ("See Bose v. Iyer, (1999) 2 SCC 910.", "Supreme Court of India", None),
        ("See Bose v. Iyer, AIR 1990 Ker 912.", "Kerala High Court", None),
        ("See Bose v. Iyer (2016) 381 ITR 900 (Del).", "Delhi High Court", None),
        ("So said a Full Bench of the High Court of Madras in Bose v. Iyer.", "Madras High Court", 3),
        ("The House of Lords has held in the case of Bose v. Iyer that it is so.", "House of Lords", None),
        ("In Bose v. Iyer (1), a three-Judge Bench of this Court agreed.", "this court", 3),
        ("A Constitution Bench in Bose v. Iyer agreed. A Bench of seven Judges in Bose (supra) did.", None, 7),
        ("A Division Bench in Bose v. Iyer agreed. A Full Bench in Bose (supra) did.", None, None),
        ("The Bombay High Court relied on the decision in Bose v. Iyer.", None, None),
        ("Relying on Bose v. Iyer, the Division Bench of the Patna High Court agreed.", None, None),
        (
            "In Bose v. Iyer, AIR 1990 SC 912, a Full Bench of the Patna High Court erred.",
            "Supreme Court of India",
            None,
        ),
    ],
)
def test_court_and_bench_are_set_only_where_the_text_settles_them(mentions, text, court, bench):
    target = mentions(text)[0].case.target
    assert (target.court, target.bench) == (court, bench)


def test_this_court_is_the_judgments_own_unless_quoted_and_a_list_inherits_it(mentions):
    text, court = (
        "This Court in Bose v. Iyer and Sen v. Pillai agreed. See Das v. Roy.",
        "High Court of Delhi at New Delhi",
    )
    assert [target.court for target in targets(mentions(text, court=court))] == [*["Delhi High Court"] * 2, None]
    assert {target.court for target in targets(mentions(text, court=court, quoted=True))} == {None}


def test_a_judgment_in_re_has_the_key_by_which_it_is_cited(mentions):
    text = "IN THE SUPREME COURT OF INDIA\nIN RE: POLLUTION OF LAKES with\nJUDGMENT\n1. We close the matter."
    [cited] = targets(mentions("See Pollution of Lakes, In re, (1999) 2 SCC 910."))
    assert case_name_key(read_identity(text, find_body_start(text), ()).title) == case_name_key(cited.name)


def test_an_analysis_has_each_mention_with_its_pinpoint():
    references = glossator.analyze(judgment(f"See {SARKAR}, para 9.", "Sarkar (supra) is clear.")).references
    assert [(r.targets[0].key, r.pinpoint) for r in references if r.type == "case"] == [
        ("(2005) 3 SCC 944", "para 9"),
        ("(2005) 3 SCC 944", None),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Alder Turf Club (1938) Ltd. v. State of Goa",
        "Birch Mills (1962) Pvt. Ltd. v. Tarun Sarkar",
        "Tarun Sarkar v. Birch Mills (1962) (P) Ltd.",
    ],
)
def test_a_year_in_the_name_of_a_company(mentions, name):
    (target,) = targets(mentions(f"Counsel relied on {name}, (2005) 3 SCC 944."))
    assert (target.name.rstrip("."), target.year) == (name.rstrip("."), 2005)


NAMED_BEFORE = (
    "We have read Ira Dandekar v. State of Goa, (2001) 1 SCC 11; Talwandi v. Union of India, (2002) 2 SCC 22;"
    " Odal Hiru Fenn v. State of Assam, (2003) 3 SCC 33; Orla Tiles Ltd. v. Tessaly, (2004) 4 SCC 44;"
    " and Gram Panchayat, Sonpur v. Harveen Kute, (2005) 5 SCC 55."
)


@pytest.mark.parametrize(
    ("short", "name", "meant"),
    [
        ("Ira Dandekar, ", "Swamy Nirmalananda (2) v. State of Bihar", [0]),
        ("Ira Dandekar and ", "Velan v. Home Secretary, Home Department", [0]),
        ("Talwandi, Ira Dandekar, ", "State of Bihar v. Tarun Sarkar", [1, 0]),
        ("Ira Dandekar, Odal Fenn and ", "Tarun Sarkar v. State of Goa", [0]),
        ("Ira Dandekar, and ", "Tarun Sarkar and Dinesh Oberai v. State of Goa", [0]),
    ],
)
def test_short_names_that_lead_into_a_full_one_are_not_part_of_it(mentions, short, name, meant):
    found = mentions(f"{NAMED_BEFORE} It was so held in {short}{name}, (2009) 9 SCC 99.")
    assert (targets(found)[-1].name, targets(found)[-1].key) == (name, "(2009) 9 SCC 99")
    assert grouping(found)[5:-1] == meant


@pytest.mark.parametrize(
    "party",
    [
        "Tarun Sarkar and Dinesh Oberai",
        "Ira Dandekar and Others",
        "Ira Dandekar and Sons",
        "Ira Dandekar and Company",
        "Ira Dandekar, Senior Advocate",
        "Ira Dandekar, Secretary, Government of India",
        "Orla Tiles Ltd., Rourkela",
        "Orla Tiles Ltd., New Delhi",
        "Orla and Kaveri Potteries",
        "Talwandi and Oberai",
        "Gram Panchayat, Gunia Kalan",
    ],
)
def test_a_party_with_a_comma_or_and_stays_whole(mentions, party):
    found = mentions(f"{NAMED_BEFORE} It was so held in {party} v. State of Bihar, (2009) 9 SCC 99.")
    assert targets(found)[-1].name == f"{party} v. State of Bihar"


def test_joint_parties_stay_whole_beside_their_own_briefer_name_or_if_repeated(mentions):
    joint = "Ira Dandekar and Tarun Sarkar v. State of Bihar"
    for text in f"See {joint}. See Ira Dandekar v. State of Bihar.", f"See {joint}. {NAMED_BEFORE} See {joint}.":
        assert targets(mentions(text))[0].name == joint


def test_among_quotations_too_the_rarer_citation_is_the_misprint(mentions):
    text = " ".join(f"See Ira Dandekar v. Union of India, (1968) 1 SCR {page}." for page in (344, 844, 844))
    assert {target.key for target in targets(mentions(text, quoted=True))} == {"(1968) 1 SCR 844"}


def test_a_case_against_the_same_opponent_does_not_take_the_next_ones_citation(mentions):
    first = "Ira Dandekar v. Union of India, AIR 1980 SC 9147"
    found = mentions(
        f"See {first}. Reliance is placed on Ira Dandekar and T.B. Gupta v. Union of India, (1981) 2 SCC 99."
    )
    assert grouping(found) == [0, 0, 1] and targets(found)[0].citations == ("AIR 1980 SC 9147",)
