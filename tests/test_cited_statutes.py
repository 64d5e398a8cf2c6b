"""Provisions and statutes, as judgments write them and as people type them."""

from itertools import pairwise

import pytest

from glossator.india.citations.statutes import find_statutes

IPC, CRPC, CPC = "Indian Penal Code, 1860", "Code of Criminal Procedure, 1973", "Code of Civil Procedure, 1908"
BNS, BNSS = "Bharatiya Nyaya Sanhita, 2023", "Bharatiya Nagarik Suraksha Sanhita, 2023"
BSA, EVIDENCE = "Bharatiya Sakshya Adhiniyam, 2023", "Indian Evidence Act, 1872"
NI, CONSTITUTION = "Negotiable Instruments Act, 1881", "Constitution of India"
COLD = "Cold Storage Act, 1976"


def cited(text, year=2024):
    return [(mention.statute, *mention.provisions) for mention in find_statutes(text, 0, year)]


def in_judgment(text, year=2024):
    return cited(f"1. Leave granted.\n2. The case is under {text} and it was argued at length.\n", year)


def sections(statute, *numbers):
    return (statute, *(f"Section {number}" for number in numbers))


WAYS = {
    sections(IPC, 302): [
        *("s. 302 IPC", "S.302, I.P.C.", "302 IPC", "IPC 302", "IPC section 302", "section 302 ipc", "s 302 ipc"),
        *("Section-302 of IPC", "Section302 IPC", "u/s 302IPC", "SECTION 302 OF THE INDIAN PENAL CODE"),
        *("Section\n302 of the Indian\nPenal Code", "Section 302 of the Indian Penal Code, 18603"),
        *("Section 302 (murder) of the Penal Code", "Section 302 of the indian penal code", "Section 302 IPC, 1960"),
    ],
    sections(IPC, 302, 34): [
        *("u/s.302/34 I.P.C.", "302/34 IPC", "Sections 302 r/w 34 IPC", "Section 302 read with Section 34 of IPC"),
        *("Section(s) 302 & 34 I. P. C.", "ss. 302,\n34 IPC", "U/Sec. 302 R/W 34 IPC"),
        *("Section 302 IPC read with Section 34", "302 IPC r/w 34"),
    ],
    sections(IPC, "498A"): [
        *("Sec 498-A IPC", "498A IPC", "section 498 A of the Penal Code", "Section 498(A) IPC", "498a ipc"),
        *(
            "Section 498 A I.P.C.",
            "Section 498 - A, IPC",
            "section 498 a ipc",
            "IPC 498-A",
            "Section 498(a) IPC",
            "Section 498[a] IPC",
        ),
    ],
    sections(IPC, "304 Part II"): [
        *("Section 304 Part II IPC", "Section 304, Part-II of the IPC", "Section 304 (Part 2) IPC"),
        *("Section 304(II) IPC", "Section 304-II IPC", "section 304 part ii ipc"),
    ],
    sections(IPC, "304 Part I", "304 Part II"): ["Section 304 Part I or Part II IPC"],
    sections(IPC, 420): ["Section\n\n17\n\n420 IPC", "Section 420 of the\n\n17\n\nPenal Code", "Section\n420\nIPC"],
    sections(IPC, "376AB"): ["Section 376 AB, IPC", "Section 376-AB of the IPC"],
    sections(CRPC, 482): [
        *("Section 482 Cr.P.C", "482 CrPC", "Section 482, Cr. PC", "section 482 of the code of criminal procedure"),
        *(
            "Section 482 of the Criminal Procedure Code, 1973",
            "Section 482 Code of\nCriminal Procedure",
            "S. 482, Criminal P.C.",
        ),
    ],
    sections("Code of Criminal Procedure, 1898", 488): ["Section 488 Cr.P.C., 1898", "Section 488 of the 1898 CrPC"],
    sections("Income Tax Act, 1961", "80IC"): [
        "Section 80-IC of the Income-tax Act",
        "Section 80 IC of Income Tax Act",
    ],
    sections(NI, 138): [
        "Section 138 N.I. Act",
        "138 NI Act",
        "section 138 of negotiable instrument act",
        "s.138 ni act",
    ],
    sections(EVIDENCE, 27): ["Section 27 of the Evidence Act", "Section 27 Indian Evidence act", "27 IEA"],
    sections(BNS, "103(1)"): ["Section 103 (1) B.N.S.", "Section 103(1) of the Bhartiya Nyay Samhita, 2023"],
    sections(BNSS, 528): ["528 BNSS", "Section 528 B.N.S.S.", "Section 528 of Bhartiya Nagrik Suraksha Sahita"],
    sections(BSA, 63): ["Section 63 BSA", "Section 63 of the Bhartiya Sakshya Adhiniyam"],
    sections("Prevention of Corruption Act, 1988", "13(1)(d)", "13(2)"): ["Section 13(1)(d) and (2) PC Act"],
    sections("Prevention of Corruption Act, 1988", "17A(2)(b)"): [
        "clause (b) of sub-section (2) of Section 17A of the Prevention of Corruption Act"
    ],
    (CONSTITUTION, "Article 21"): ["Art. 21", "article 21 of the constitution", "Article 21, Constitution of India"],
    (CONSTITUTION, "Article 14", "Article 15", "Article 16"): ["Articles 14 to 16 of the Constitution"],
    (CPC, "Order VII Rule 11"): [
        *("O.7 R.11", "Order 7, Rule 11 of the C.P.C.", "order vii rule 11 cpc", "o7 r11 cpc", "CPC Order VII Rule 11"),
        "Rule 11 of Order VII of the Code of Civil Procedure",
    ],
    (CPC, "Order XXXIX Rule 1", "Order XXXIX Rule 2"): [
        *("Order XXXIX Rules 1 and 2 CPC", "Order 39 Rule 1 & 2 of CPC", "Order XXXIX Rule 1 and Rule 2 CPC")
    ],
    (CPC, "Order IX Rule 13", "Section 151"): ["Order IX Rule 13 read with Section 151 CPC"],
    (CPC, "Order XXIII"): ["Order 23 of the CPC"],
    ("Limitation Act, 1963", "Article 65"): ["Article 65 of the Schedule to the Limitation Act"],
}


@pytest.mark.parametrize(("written", "normal"), [(way, normal) for normal, ways in WAYS.items() for way in ways])
def test_a_provision_has_one_form_in_a_query_and_in_a_judgment(written, normal):
    assert cited(written, None) == [normal]
    assert in_judgment(written) == [normal]


@pytest.mark.parametrize(
    ("query", "normal"),
    [
        ("ipc 34", sections(IPC, 34)),
        ("I.P.C., s. 302", sections(IPC, 302)),
        ("evidence act section 27", sections(EVIDENCE, 27)),
        ("section 6 pocso", sections("Protection of Children from Sexual Offences Act, 2012", 6)),
        ("section 5 of the cold storage act 1976", sections("cold storage act, 1976", 5)),
        ("498A", sections(None, "498A")),
        ("NDPS section 37", sections("Narcotic Drugs and Psychotropic Substances Act, 1985", 37)),
        ("crpc", (CRPC,)),
        ("section 13 hma", sections("Hindu Marriage Act, 1955", 13)),
        ("s. 45 PMLA", sections("Prevention of Money Laundering Act, 2002", 45)),
        ("Sections 302 r/w 149", sections(None, 302, 149)),
    ],
)
def test_queries(query, normal):
    assert cited(query, None) == [normal]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (f'the {COLD} (hereinafter "the Act"), the Arms Act, 1959 and Section 5 of the Act', sections(COLD, 5)),
        (f"the {COLD}, the Arms Act, 1959 and Section 5 of the Act", sections(None, 5)),
        (f"the Arms Act, the {COLD} and Section 5 of the said Act", sections(COLD, 5)),
        (f"the {COLD}, the Arms Act, 1959 and Section 5 of the Act of 1976", sections(COLD, 5)),
        (f"the {COLD} (for short, ‘FROST’) and Section 5, FROST", sections(COLD, 5)),
        (f"the {COLD} and Section 5 of the C.S. Act", sections(COLD, 5)),
        (f"the {COLD}4 and the Arms Act.\n4 For short, “the Act”\nSee Section 5 of the Act", sections(COLD, 5)),
        ("Section 302 IPC applies. The charge under Section 302 stands.", sections(IPC, 302)),
        ("Section 302 IPC and Section 302 BNS differ. The charge under s. 302 stands.", sections(None, 302)),
        ("The charge under Section 302 stands.", sections(None, 302)),
        ("Section 302 IPC was put to him under Section 313 of the Code.", sections(None, 313)),
        ("Section 420 IPC and Section 482 CrPC. We use Section 482 of the Code.", sections(CRPC, 482)),
        ("Section 34 IPC is not Section 34 of the Scheme. We read Section 34 again.", sections(None, 34)),
        ("Section 420 IPC, Section 482 CrPC, Section 482 of the Code and Section 155 of the Code", sections(CRPC, 155)),
        (f"the Arms Act, the {COLD} and Section 5 of 1976 Act", sections(COLD, 5)),
        (f"Section 5 of the {COLD}, Section 5 of the Storage Act and Section 6 of the Storage Act", sections(COLD, 6)),
        (f"Section 5 of the {COLD} and Section 6 of the Storage Act", sections("Storage Act", 6)),
        ("the Negotiable Instrumnets Act (the ‘NI Act’) and Section 138 of the NI Act", sections(NI, 138)),
        ("It is a bar under Article 304(a) of the Constitution.", (CONSTITUTION, "Article 304(a)")),
        (f"It is in Section 5 sub-section (2) of the {COLD}.", sections(COLD, "5(2)")),
        ("He is tried under Section 302 IPC read with Section 3 of that law.", sections(None, 3)),
        ("The Limitation Act bars the suit, since Article 65 applies.", (None, "Article 65")),
        ("Article 5 of the Treaty is clear, and so is Article 6.", (None, "Article 6")),
        ("It is like Article 40 of the Irish Constitution.", (None, "Article 40")),
        ("See Section 5 of the Constitution of Jammu and Kashmir.", sections(None, 5)),
        ("He was tried under Section 302 of the Ranbir Penal Code.", sections("Ranbir Penal Code", 302)),
        ("See Section 4 of the Kerala General Clauses Act.", sections("Kerala General Clauses Act", 4)),
        ("It was altered from Section 302 to 304 IPC.", sections(IPC, 302, 304)),
    ],
)
def test_a_provision_joins_its_statute_only_where_the_text_settles_it(text, last):
    assert cited(text)[-1] == last


def test_a_list_ends_where_one_statute_cannot_have_both():
    assert in_judgment("Section 482 or Article 226 of the Constitution") == [
        sections(None, 482),
        (CONSTITUTION, "Article 226"),
    ]
    assert in_judgment("Sections 307 IPC and 25 Arms Act") == [sections(IPC, 307), sections("Arms Act, 1959", 25)]


@pytest.mark.parametrize(
    "text",
    [
        "Chapters 12 and 13 of the CrPC",
        "the CrPC 4 as it stood",
        "the Penal Code.\n3 IPC\nIt is",
        "Crime No. 302 of 2020 IPC",
        "410 U.S. 113, and M/s. 3 Stars",
        "the order I passed, and Order 12 of the Collector",
        "the Pension Rules4",
        "CPC 138/2024",
        "the judgment and 1 NI Act order",
    ],
)
def test_other_numbers_are_no_provisions(text):
    assert [found for found in in_judgment(text) if found[1:]] == []


@pytest.mark.parametrize(
    ("text", "year", "statute"),
    [
        ("Section 145 CrPC", 1960, "Code of Criminal Procedure, 1898"),
        ("Section 145 CrPC", 1976, "Code of Criminal Procedure"),
        ("Section 145 CrPC", 1995, CRPC),
        ("Section 561-A CrPC", 2020, "Code of Criminal Procedure"),
        ("Section 488 of the Code of Criminal Procedure, 1898, now Section 125 CrPC", 2020, CRPC),
        ("Section 197 of the CrPC, 1898. Section 197 CrPC", 2020, "Code of Criminal Procedure"),
        ("the Income Tax Act, 1922. Section 10 of the Income Tax Act", 1975, "Income Tax Act"),
        ("the Penal Code, 1860, the Penal Code, 2023 and Section 302 IPC", 2024, IPC),
        ("Section 27 of the Evidence Act, 1972", 2024, EVIDENCE),
        ("Section 16 of the Representation of the People Act, 1950", 2024, "Representation of the People Act, 1950"),
        ("the Mills Act (the `Act'), the Mills Act, 1922 (the `1922 Act') and Section 8 of the Act", 2020, "Mills Act"),
        ("the Mills Act, 1922 and Section 8 of the Mills Act", 2020, "Mills Act, 1922"),
    ],
)
def test_a_title_gets_a_year_only_where_one_statute_can_be_meant(text, year, statute):
    assert in_judgment(text, year)[-1][0] == statute


def test_a_statute_without_a_year_has_one_key():
    text = "s. 4 of Goa & Daman Salt Act (in short G & D Act), s. 5 of Goa and Daman Salt Act, s. 6 of the G & D Act"
    assert {found[0] for found in in_judgment(text)} == {"Goa & Daman Salt Act"}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Chapter IV of the Cold Storage Act, 1976", [COLD]),
        ("a heading:\nANALYSIS\nCold Storage Act, 1976", [COLD]),
        ("the Cold\nStorage Act,\n1976", [COLD]),
        ("the Goa Rents, Hotel and Lodging (Control) Act, 1950", ["Goa Rents, Hotel and Lodging (Control) Act, 1950"]),
        ("the Constitution (Tenth Amendment) Act, 1961", ["Constitution (Tenth Amendment) Act, 1961"]),
        ("the Amending Act and the Central Act", [None, None]),
        ("the Constitution Bench, whose constitution was a lawful act", []),
    ],
)
def test_titles(text, keys):
    assert [found[0] for found in in_judgment(text)] == keys


@pytest.mark.parametrize(
    "piece", ["Section 1, ", "Act ", "A ", "1, ", "IPC 1 ", "(", "clause (a) of ", "Order I ", "\n1 "]
)
def test_repetitive_text_gives_mentions_in_order_that_do_not_overlap(piece):
    mentions = find_statutes(piece * 3000 + "Section 302 IPC", 0, 2024)
    assert mentions[-1].statute == IPC
    assert all(one.end <= other.start for one, other in pairwise(mentions))


@pytest.mark.parametrize(("written", "meant"), [(1908, 1973), (1860, 1973), (1872, 1872), (1989, 1989)])
def test_a_year_that_no_forerunner_of_a_code_had_is_a_slip(written, meant):
    found = in_judgment(f'Section 482 of the Code of Criminal Procedure, {written} ("CrPC") and Section 41 CrPC')
    assert {statute for statute, *provisions in found if provisions} == {f"Code of Criminal Procedure, {meant}"}


def test_initials_that_the_text_gives_to_something_else_are_no_statute():
    assert cited("Pay followed the Central Pay Commission (‘CPC’). The fifth CPC raised it.") == []
    assert cited("The Central Pay Commission (CPC) sued under Section 9 CPC.") == [sections(CPC, 9)]
    assert cited("The Civil Procedure Code (CPC) applies. The CPC is old.")[-1] == (CPC,)
