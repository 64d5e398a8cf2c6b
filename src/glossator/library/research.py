"""`show` and `status` for a case or an Indian statute: who cites it, to what effect, and what corresponds to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from glossator.answers import CitedSection, Counterpart, Edge, Instrument, Relations, Status
from glossator.india import front as india
from glossator.language import Translator
from glossator.library import codes, finding, graph
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES
from glossator.library.statute_namesakes import namesakes

_MOST_NAMED = 3


def status(citator: Citator, answer: Status, document: Instrument) -> Status:
    incoming = graph.incoming(citator, document, answer.provisions)
    counterparts = tuple(_counterparts(citator, document, answer.provisions))
    reason = _reason(citator, document, answer.reason, incoming, counterparts, answer.on)
    answer = replace(answer, reason=reason, treatment=incoming, counterparts=counterparts)
    sections, apart = _sections(document, answer.provisions, incoming), _listed_apart(citator, document)
    return replace(answer, known_as=_known_as(citator, document), sections=sections, namesakes=apart)


def with_warning(citator: Citator, answer: Status) -> Status:
    """For a query that did not settle on one case: which of the candidates have negative treatment."""
    cases = (one for one in answer.candidates if one.identity.type in CASE_TYPES)
    treated = [one.label for one in cases if any(edge.is_negative for edge in graph.incoming(citator, one))]
    if not treated:
        return answer
    warning = citator.say("With negative treatment: {cases}.", cases="; ".join(treated))
    return replace(answer, reason=f"{answer.reason} {warning}")


def relations(citator: Citator, document: Instrument, provisions: tuple[str, ...]) -> Relations:
    found, say = graph.relations(citator, document, provisions), citator.say
    counterparts = tuple(_counterparts(citator, document, provisions))
    is_code = india.start_of_code(document.key)
    general = codes.succession(say, document.key, date.today()) if is_code else citator.without_status(document) or ""
    reason = _reason(citator, document, general, found.incoming, counterparts, date.max)
    found = replace(found, reason=reason, counterparts=counterparts, known_as=_known_as(citator, document))
    return replace(found, sections=_sections(document, provisions, found.incoming))


def _reason(
    citator: Citator,
    document: Instrument,
    general: str,
    incoming: Sequence[Edge],
    counterparts: Sequence[Counterpart],
    on: date,
) -> str:
    say, told = citator.say, [*_negative(citator.say, incoming, on), general]
    claimants = citator.resolver.cases.claimants(document.key)
    if others := [case.name for case in claimants if case.name and document.key not in (case.key, *case.held)]:
        told.append(say("Its citation is given as often to {case}.", case="; ".join(others[:_MOST_NAMED])))
    if others := [statute.label for statute in _listed_apart(citator, document)]:
        told.append(
            say("It may also be cited as another of these, which are listed apart: {names}.", names="; ".join(others))
        )
    return " ".join([*told, *(one.describe(say) for one in counterparts)])


def _listed_apart(citator: Citator, statute: Instrument) -> tuple[Instrument, ...]:
    """Its namesakes, but for a title that leads back to it, as "Code of Criminal Procedure" does to that of 1973."""
    titles = namesakes(citator.connection, statute.key) if statute.identity.type == "statute" else []
    found = (one for title in titles for one in finding.find(citator.resolver, title).documents)
    return tuple(dict.fromkeys(one for one in found if one.key != statute.key))


def _known_as(citator: Citator, document: Instrument) -> tuple[str, ...]:
    cases = citator.resolver.cases
    case = cases.by_key(document.key)
    return tuple(dict.fromkeys([*case.citations, *cases.aliases_of(case)])) if case else ()


def _sections(statute: Instrument, asked: Sequence[str], citing: Sequence[Edge]) -> tuple[CitedSection, ...]:
    if asked or statute.identity.type != "statute":
        return ()
    counts = Counter(section for edge in citing for section in set(map(india.section_of, edge.provisions)))
    return tuple(CitedSection(section, counts[section]) for section in sorted(counts, key=india.section_order))


def _counterparts(citator: Citator, statute: Instrument, provisions: Sequence[str]) -> Iterator[Counterpart]:
    for provision in provisions:
        if other := india.counterpart(statute.key, provision):
            code = citator.resolver.instrument(other.statute)
            citing = graph.incoming(citator, code, other.provisions) if other.provisions else ()
            yield Counterpart(provision, code, other.provisions, other.standing, citing)


def _negative(say: Translator, incoming: Sequence[Edge], on: date) -> Iterator[str]:
    negative = [edge for edge in incoming if edge.is_negative]
    for edge in negative[:_MOST_NAMED]:
        is_later = edge.source.earliest_day > on
        yield (
            say("After the date asked about, {day}: {what}", day=on, what=edge.tell(say))
            if is_later
            else edge.tell(say)
        )
    if len(negative) > _MOST_NAMED:
        yield say("Further negative treatments: {count}.", count=len(negative) - _MOST_NAMED)
