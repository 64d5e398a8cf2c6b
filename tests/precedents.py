"""A small library of invented judgments, whose treatment of earlier cases is set here and not by a model."""

from dataclasses import replace
from functools import cache

import glossator

ROADS = "Asian Roads Pvt. Ltd. v. CBI, (2018) 16 SCC 200"
BHAJAN = "Bhajan Das v. State of Haryana, 1992 Supp (1) SCC 300"
GOPAL = "Gopal Rao v. State of A.P., AIR 1965 SC 700"
LAKSHMI = "Lakshmi Traders v. Union of India, (2011) 4 SCC 120"
SUNRISE = "Sunrise Mills v. Kaveri Textiles, (2015) 3 SCC 55"
HARI = "Hari Om v. State of U.P., (2009) 2 SCC 410"
MEERA = "Meera Nair v. State of Kerala, 2024 INSC 901"
ORION = "Orion Infra Ltd. v. Deccan Power Corporation, 2023 INSC 410"
_RELATIONS = {None: "refers", "followed": "relied_on", "overruled": "overruled"}


@cache
def decided(case, day, *treated):
    """Each of `treated` is a case and what is done to it."""
    name, citation = case.rsplit(", ", 1)
    first, second = name.upper().split(" V. ")
    paragraphs = "".join(f"{i}. The decision in {cited} is {how}.\n" for i, (cited, how) in enumerate(treated, 2))
    document = glossator.analyze(
        f"{citation}\nIN THE SUPREME COURT OF INDIA\nCIVIL APPEAL NO. {citation[-3:]} OF 2020\n{first} ...APPELLANT\n"
        f"VERSUS\n{second} ...RESPONDENT\nJUDGMENT\nA.B. RAO, J.\n1. Leave granted.\n{paragraphs}"
        f"The appeal is dismissed.\n.....J.\n(A.B. RAO)\nNEW DELHI;\n{day}.\n",
        "in",
    )
    return replace(
        document, source=citation, references=tuple(_treated(document, cited, how) for cited, how in treated)
    )


def _treated(document, cited, how):
    start = document.text.index(f"The decision in {cited}")
    reference = next(one for one in document.references if one.type == "case" and one.start > start)
    treatment = None if how == "noted" else how.removesuffix(" in part")
    return replace(
        reference,
        relation=_RELATIONS.get(treatment, "not_relied_on"),
        treatment=treatment,
        partial=how.endswith("in part"),
        evidence=(start, document.text.index("\n", start)),
        by=None,
        by_case=None,
    )


def fill(library):
    meera = (ROADS, "overruled"), (BHAJAN, "followed"), (GOPAL, "distinguished"), (LAKSHMI, "doubted")
    library.add(decided(MEERA, "MARCH 10, 2024", *meera))
    library.add(decided(ORION, "APRIL 20, 2023", (SUNRISE, "overruled in part"), (HARI, "noted")))
    return library
