"""Judgments of invented parties, with their references given by hand so that no model is needed."""

from datetime import date

from glossator.document import Division, Document, Identity, Reference, Sentence, Target
from glossator.india.front import find_citations
from glossator.version import analysis_version

SUPREME = "Supreme Court of India"
_RELATIONS = {None: "refers", "followed": "relied_on", "affirmed": "relied_on", "overruled": "overruled"}


def case(name, *citations, **facts):
    years = [found.year for citation in citations for found in find_citations(citation)]
    facts = {"year": min(years, default=None)} | facts
    return Target(next(iter(citations), None), type="case", name=name, citations=citations, **facts)


def section(statute, *numbers):
    return Target(statute, tuple(f"Section {number}" for number in numbers), "statute", name=statute)


def treated(target, treatment, **more):
    return target, treatment, more


def decided(name, citation, day, *cites, court=SUPREME, bench=2, number=None):
    """Each thing that it cites has a sentence and a paragraph of its own."""
    text, references, sentences = f"{name}\n{citation} {day}\n", [], [Sentence(0, len(name))]
    for place, cited in enumerate(cites, start=1):
        target, treatment, more = cited if isinstance(cited, tuple) else (cited, None, {})
        words = f"{', '.join(target.provisions)} {target.name or target.key} is {treatment or 'noted'}.".strip()
        span, relation = (len(text), len(text) + len(words)), _RELATIONS.get(treatment, "not_relied_on")
        facts = {"targets": (target,), "provision": f"para {place}", "evidence": span, "treatment": treatment}
        references.append(Reference(*span, words, target.type, relation, 0.875, **facts, **more))
        sentences.append(Sentence(*span))
        text += f"{words}\n"
    identity = Identity(
        "judgment",
        number,
        name,
        issued=date.fromisoformat(day),
        key=citation,
        name=name,
        court=court,
        judges=tuple(f"Judge {letter}" for letter in "ABCDEFGHIJKLM"[:bench]),
        citations=(citation,) if citation else (),
    )
    found = {"sentences": tuple(sentences), "references": tuple(references), "analysis_version": analysis_version()}
    outline = tuple(Division(one.start, one.end, "paragraph", one.provision[5:], one.provision) for one in references)
    return Document(f"/reports/{citation or name}.txt", "in", text, identity, outline=outline, **found)


def citing(serial, *cites, day="2025-03-03", **facts):
    """A judgment whose own name does not matter."""
    return decided(f"Citer {serial} v. Union of India", f"{day[:4]} INSC {8000 + serial}", day, *cites, **facts)


def fill(library, *documents):
    for document in documents:
        library.add(document)
    return library


def citers(library, query):
    return [edge.source.key for edge in library.show(query).incoming]
