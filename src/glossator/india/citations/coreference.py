"""Which mentions are of one case. A wrong join is worse than none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from glossator.document import Target
from glossator.india.citations.parties import Party, are_same_parties, read_parties
from glossator.india.citations.reports import Citation

MOST_CANDIDATES = 50
# Each mention of a case lists all its citations. Those beyond this many are left as cases of their own.
MOST_PARALLEL = 30


@dataclass(eq=False)
class Case:
    name: str | None = None
    titled: bool = False
    """The name is its full one."""
    citations: dict[str, Citation] = field(default_factory=dict)
    uses: Counter[str] = field(default_factory=Counter)
    """How often each citation is given outside quotations. Of two in one series, the rarer is the misprint."""
    quotes: Counter[str] = field(default_factory=Counter)
    """And how often within them, which decides between those that are given equally often outside."""
    court: str | None = None
    bench: int | None = None
    merged_into: "Case | None" = None

    @property
    def root(self) -> "Case":
        case = self
        while case.merged_into:
            case.merged_into = case.merged_into.merged_into or case.merged_into  # halves the way for the next time
            case = case.merged_into
        return case

    @property
    def target(self) -> Target:
        case = self.root
        cited = sorted(
            case.citations.values(), key=lambda c: (c.preference, -case.uses[c.normal], -case.quotes[c.normal])
        )
        normal = tuple(citation.normal for citation in cited)
        return Target(
            normal[0] if normal else None,
            type="case",
            name=case.name,
            year=min((citation.year for citation in cited if citation.year), default=None),
            citations=normal,
            court=case.court,
            bench=case.bench,
        )

    def absorb(self, other: "Case") -> None:
        mine, theirs = self.root, other.root
        if mine is not theirs and len(mine.citations | theirs.citations) <= MOST_PARALLEL:
            if not mine.name or (theirs.titled and (not mine.titled or _is_cut_from(mine.name, theirs.name))):
                mine.name, mine.titled = theirs.name, theirs.titled
            mine.uses.update(theirs.uses)
            mine.quotes.update(theirs.quotes)
            mine.citations |= theirs.citations
            theirs.merged_into = mine

    def admits(self, other: "Case") -> bool:
        """Their citations could be of one case. The same parties may well have been to court twice."""
        mine, theirs = self.root.citations, other.root.citations
        return not mine.keys().isdisjoint(theirs) or all(
            may_be_parallel(mine.values(), citation) or _is_misprint(mine, citation) for citation in theirs.values()
        )


@dataclass(slots=True)
class CaseMention:
    start: int
    end: int
    case: Case
    short: bool = False
    pinpoint: str | None = None


@dataclass(eq=False, slots=True)
class Mention:
    """A mention while it is being read. Its positions are those of tokens."""

    start: int
    stop: int
    case: Case
    name: str | None = None
    """As this mention has it."""
    short: bool = False
    pinpoint: str | None = None

    @property
    def parties(self) -> tuple[Party, ...]:
        return read_parties(self.name) if self.name else ()


def may_be_parallel(others: Iterable[Citation], citation: Citation) -> bool:
    """One case is of one court, and is reported once in each series, at about one time."""
    return all(
        other.series != citation.series
        and (not other.year or not citation.year or abs(other.year - citation.year) <= 1)
        and (not other.court or not citation.court or other.court == citation.court)
        for other in others
    )


def _is_cut_from(name: str, other: str | None) -> bool:
    """A line break may have hidden the start of a name."""
    return other is not None and other.endswith(f" {name}")


def _is_misprint(normals: Iterable[str], citation: Citation) -> bool:
    """The same parties, and a citation that differs by one digit."""
    alike = (normal for normal in normals if len(normal) == len(citation.normal))
    return any(sum(map(str.__ne__, normal, citation.normal)) == 1 for normal in alike)


def join_by_citation(mentions: Sequence[Mention]) -> None:
    """But one citation under two names that have nothing in common is a slip in one of them."""
    first: dict[str, Case] = {}
    for mention in mentions:
        for normal in list(mention.case.root.citations):
            known, case = first.setdefault(normal, mention.case).root, mention.case.root
            if known is not case and not (known.titled and case.titled and _sounds(known).isdisjoint(_sounds(case))):
                known.absorb(case)


def _sounds(case: Case) -> set[str]:
    return {sound for party in read_parties(case.name or "") for sound in party.parts}


def join_by_name(mentions: Sequence[Mention]) -> None:
    """A name without a citation joins a cited case only if it fits just one."""
    titled = [mention for mention in mentions if mention.name and not mention.short]
    by_word: defaultdict[str, dict[tuple[tuple[Party, ...], Case], None]] = defaultdict(dict)
    for mention in sorted(titled, key=lambda mention: not mention.case.root.citations):
        parties, case = mention.parties, mention.case.root
        words = [Party((word,)).sound for party in parties for word in party.words]
        rarest = sorted(filter(None, (by_word[word] for word in words)), key=len)[:3]
        candidates = dict.fromkeys(entry for entries in rarest for entry in islice(entries, MOST_CANDIDATES))
        fitting = [
            (theirs, other.root)
            for theirs, other in candidates
            if are_same_parties(parties, theirs) and other.admits(case)
        ]
        cases = {other for _, other in fitting} - {case}
        if len(cases) > 1:
            cases = {other for theirs, other in fitting if theirs == parties} - {case}
        if len(cases) > 1:  # those that could be either are at least one entry
            cases = {other for other in cases if not other.citations and not case.citations}
        if len(cases) == 1:
            cases.pop().absorb(case)
        for word in words:
            by_word[word][parties, case.root] = None
