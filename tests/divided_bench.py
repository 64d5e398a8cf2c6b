"""A long judgment of two opinions, each numbered from 1, with pages and footnotes."""

from dataclasses import replace
from itertools import pairwise

import glossator
from glossator.document import Document, Footnote, Page, Source

KEY = "2024 INSC 9901"
CASE = "Granary Keepers Ltd. v. State of Punjab, (1998) 19 SCC 977"
_TITLE = "IN THE SUPREME COURT OF INDIA\nTara Bhide ...Appellant\nVersus\nState of Goa ...Respondent\n"
_PAGE = 1500  # characters
_ROLES = {"weighed": "ARG_PETITIONER", "He says": "ARG_PETITIONER", "wet": "FAC", "log": "FAC", "We find": "RATIO"}
_NOTES = ("The log was produced at the trial.", f"See {CASE}.")


def _paragraphs(goods, count):
    forms = (
        "Learned counsel for the appellant submits that {n} {goods} were never weighed. He says that no notice came.",
        "The ferry was loaded at night, and {n} {goods} were found wet. " + "The driver kept no log of them. " * 6,
        "We find that the carrier answers for {n} {goods} under Section 151 of the Indian Contract Act, 1872.",
    )
    return "".join(f"{n}. {forms[n % 3].format(n=n, goods=goods).strip()}\n" for n in range(1, count + 1))


def divided_bench():
    """The court's 240 paragraphs speak of crates, and the dissent's 60 of sacks. Both notes have the label 1."""
    text = (
        f"{KEY}\n{_TITLE}JUDGMENT\nIRA VAZ, J.\n{_paragraphs('crates', 240)}"
        f"241. We rely on {CASE}, and on Section 9 of the Indian Contract Act, 1872.\n"
        "242. For these reasons, the appeal is dismissed.\n……J.\n(IRA VAZ)\n……J.\n(K.L. DORE)\n"
        f"{_TITLE}JUDGMENT\nOM NAIK, J.\n"
        "I have read the draft of my learned brother, and regret that I am unable to agree.\n"
        f"{_paragraphs('sacks', 60)}"
        "61. I follow Harbour Warehousing Co. v. Eastern Traders, (2004) 21 SCC 901, and would allow the appeal.\n"
        "……J.\n(OM NAIK)"
    )
    starts = [0, *(text.index(" ", at) + 1 for at in range(_PAGE, len(text) - 100, _PAGE)), len(text)]
    pages = tuple(Page(number, *span) for number, span in enumerate(pairwise(starts), 1))
    notes = []
    for words, called in zip(_NOTES, (" 100 crates", " 10 sacks"), strict=True):
        anchor, start = text.index(called) + len(called), len(text) + 1
        text += f"\n[1] {words}"
        notes.append(Footnote("1", start, len(text), anchor, next(one.number for one in pages if anchor < one.end)))
    judgment = glossator.Analyzer().again(Document.of(Source("bench.pdf", text, pages, tuple(notes)), "in"))
    return replace(judgment, sentences=tuple(_with_role(one, text[one.start : one.end]) for one in judgment.sentences))


def _with_role(sentence, words):
    """Given, so that what a filter shows does not depend on the model."""
    return replace(sentence, role=next((role for cue, role in _ROLES.items() if cue in words), sentence.role))
