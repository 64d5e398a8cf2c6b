"""Make a judgment's brief. Roles say in which section a sentence may stand, and salience which ones do."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace

from glossator.briefs import FEWEST_WORDS, Brief, Extract, Section, SeparateOpinion
from glossator.document import Document, Opinion, Sentence
from glossator.errors import GlossatorError, JurisdictionError
from glossator.india.brief.authorities import list_authorities, weightiest
from glossator.india.brief.decision import Decision, read_decision
from glossator.india.brief.extracts import Excerpter
from glossator.india.brief.fitting import Item, Page
from glossator.india.brief.sections import ARGUMENTS, FACTS, LOWER_COURT, REASONING, offer
from glossator.language import N_
from glossator.models.salience import SalienceModel
from glossator.stages import allows_brief

Offers = Mapping[str, Sequence[Item]]

_NOT_THE_RULING = N_("Not the court's ruling.")
_MOST_OPINIONS, _MOST_AUTHORS = 4, 10
_DIRECTIONS_SHARE, _RATIO_SHARE, _MORE_RATIO_SHARE = 0.15, 0.33, 0.12
"""Of the limit, for directions, and for holdings that answer no issue, before each section has a sentence."""
_SHARES = {FACTS: 1 / 6, REASONING: 0.15, LOWER_COURT: 0.1} | dict.fromkeys(ARGUMENTS.values(), 0.1)
"""What these sections get before the rest of the room goes to whatever is most salient."""


def brief(document: Document, model: SalienceModel, words: int) -> Brief:
    """A judgment in its own sentences, which have at most so many `words` together."""
    if not isinstance(words, int) or words < FEWEST_WORDS:
        raise ValueError(f"words must be a whole number of at least {FEWEST_WORDS}, not {words!r}")
    if document.jurisdiction != "in":
        raise JurisdictionError("{file}: not a judgment, so it has no brief", file=document.source)
    if not allows_brief(document.skipped):
        raise GlossatorError("{file}: a brief needs roles and treatment, so skip neither", file=document.source)
    excerpter = Excerpter(document)
    coverage = model.read([document.text[sentence.start : sentence.end] for sentence in document.sentences])
    decision = read_decision(document, excerpter, dict(zip(document.sentences, coverage.saliences, strict=False)))
    offers = _offers(document, decision)
    page = Page(words, excerpter, document.sentences, coverage)
    _fill(page, decision, offers)

    table = list_authorities(document, decision.speaking)
    shown, identity = weightiest(table), document.identity
    sections = _sections(page, decision, offers, excerpter, document.opinions)
    more = len(table) - len(shown)
    return Brief(document.source, identity, tuple(sections), tuple(shown), more, identity.outcome, document.skipped)


def _offers(document: Document, decision: Decision) -> Offers:
    placed = sorted(sentence.start for sentence in decision.sentences())

    def is_free(sentence: Sentence) -> bool:
        return bisect_left(placed, sentence.start) == bisect_left(placed, sentence.end)

    offers = offer(document, decision.narrative, is_free)
    return offers if decision.is_reasoned else offers | {REASONING: []}


def _fill(page: Page, decision: Decision, offers: Offers) -> None:
    """In the order in which a reader would miss things."""
    page.put([*decision.ruling, *decision.holdings[:1], *decision.issues])
    page.put(decision.answers)
    page.choose_one(offers[FACTS])
    page.put(item for item in offers[LOWER_COURT][:1] if item.leads)
    page.put(decision.holdings, _RATIO_SHARE)
    page.put(decision.directions, _DIRECTIONS_SHARE)
    page.put(item for _, conclusion in decision.separate[:_MOST_OPINIONS] for item in conclusion)
    for title in ARGUMENTS.values():
        page.choose_one(offers[title])
    page.put(decision.holdings, _MORE_RATIO_SHARE)
    for title in LOWER_COURT, REASONING:
        page.choose_one(offers[title])
    page.put(decision.directions)
    page.choose(offers[FACTS], _SHARES[FACTS])
    page.put(decision.holdings)
    for title, share in _SHARES.items():
        page.choose(offers[title], share)
    page.choose([item for items in offers.values() for item in items])


def _sections(
    page: Page, decision: Decision, offers: Offers, excerpter: Excerpter, opinions: Sequence[Opinion]
) -> list[Section]:
    def numbered(*separate: Opinion) -> tuple[SeparateOpinion, ...]:
        return tuple(SeparateOpinion(opinions.index(one) + 1, one.author) for one in separate)

    def extract(sentence: Sentence, item: Item) -> Extract:
        issues = decision.numbers.get(sentence, ())
        return Extract(excerpter.words(sentence), sentence.start, excerpter.place(sentence.start), issues, item.caution)

    def listed(title: str, items: Sequence[Item]) -> Section:
        shown = {sentence: item for item in reversed(items) if page.has(item) for sentence in item.sentences}
        extracts = [extract(sentence, shown[sentence]) for sentence in sorted(shown, key=lambda one: one.start)]
        omitted = sorted(item.sentences[-1].start for item in items if not page.has(item))
        places = tuple(dict.fromkeys(map(excerpter.place, omitted)))
        return Section(title, tuple(extracts), omitted=len(omitted), omitted_places=places)

    def chosen(title: str) -> Section:
        return listed(title, list(filter(page.has, offers[title])) or offers[title])

    def appealed_first(below: Section) -> Section:
        """The decision under appeal and what follows it, then the earlier ones."""
        start = next((item.sentences[0].start for item in offers[LOWER_COURT] if item.leads), 0)
        return replace(below, extracts=tuple(sorted(below.extracts, key=lambda one: one.start < start)))

    held = listed(N_("Held"), decision.holdings)
    by_issue = sorted(held.extracts, key=lambda one: (not one.issues, one.issues[:1]))
    sections = [
        chosen(FACTS),
        appealed_first(chosen(LOWER_COURT)),
        listed(N_("Issues"), decision.issues),
        replace(held, extracts=tuple(by_issue), unanswered=decision.unanswered),
        *map(chosen, ARGUMENTS.values()),
        chosen(REASONING),
        replace(listed(N_("Ruling"), [*decision.ruling, *decision.directions]), caution=decision.caution),
    ]
    for opinion, conclusion in decision.separate[:_MOST_OPINIONS]:
        title = N_("Dissent") if opinion.kind == "dissent" else N_("Separate opinion")
        section = replace(listed(title, conclusion), caution=_NOT_THE_RULING, author=opinion.author)
        sections.append(replace(section, opinions=numbered(opinion)))
    if rest := [opinion for opinion, _ in decision.separate[_MOST_OPINIONS:]]:
        authors = ", ".join(opinion.author or "?" for opinion in rest[:_MOST_AUTHORS])
        places = tuple(dict.fromkeys(excerpter.place(opinion.start) for opinion in rest))
        section = Section(N_("More separate opinions"), (), _NOT_THE_RULING, authors, len(rest), places)
        sections.append(replace(section, opinions=numbered(*rest)))
    return sections
