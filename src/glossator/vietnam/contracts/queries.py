"""A query in a contract's words, such as "Article 36 of the Labour Code 2012" or "Luật BHXH 2014"."""

import unicodedata

from glossator.document import TYPE_WORDS
from glossator.vietnam.contracts import english, vietnamese
from glossator.vietnam.contracts.linking import in_order
from glossator.vietnam.contracts.names import Known
from glossator.vietnam.contracts.provisions import runs_in
from glossator.vietnam.grammar import rule, tokenize

_SAYS_NOTHING = rule("(QUOTED | <of> | <english.of> | <english.the> | ',' | '.' | NEWLINE)*")


def in_formal_words(query: str, known: Known) -> str | None:
    """None unless it is one citation and nothing else."""
    tokens = tokenize(" ".join(unicodedata.normalize("NFC", query).split()))
    mentions = in_order([*vietnamese.mentions(tokens, (), known, 0), *english.mentions(tokens)])
    if len(mentions) != 1 or (cited := mentions[0]).started or cited.amended_in or cited.is_former:
        return None
    runs = [run for run in runs_in(tokens) if run.stop <= cited.start or run.start >= cited.stop]
    spans = sorted([range(cited.start, cited.stop), *(range(run.start, run.stop) for run in runs)], key=min)
    if not _SAYS_NOTHING.fills(tokens.blanked(spans), 0, len(tokens)):
        return None
    provisions = ", ".join(str(provision) for run in runs for provision in run.provisions)
    day = f"{cited.issued:%d/%m/%Y}" if cited.issued else cited.year
    return " ".join(str(part) for part in (provisions, cited.name or TYPE_WORDS[cited.type], cited.number, day) if part)
