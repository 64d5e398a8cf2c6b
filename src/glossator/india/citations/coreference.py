"""Which mentions are of one case. Parallel citations, footnotes and short forms join their full citation."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from glossator.document import Footnote, Target
from glossator.india.citations.case_names import VERSUS, case_name_key, telling_words
from glossator.india.citations.reports import Citation

Parties = list[tuple[str, ...]]
"""The telling words of each side's name."""

_ANCHOR_REACH = 12
_MOST_CANDIDATES = 200
# Each mention of a case lists all its citations. Those beyond this many are left as cases of their own.
_MOST_PARALLEL = 30


@dataclass(eq=False)
class Case:
    name: str | None = None
    citations: dict[str, Citation] = field(default_factory=dict)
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
        cited = sorted(case.citations.values(), key=lambda citation: citation.preference)
        years = [citation.year for citation in cited if citation.year]
        normal = tuple(citation.normal for citation in cited)
        return Target(
            normal[0] if normal else None, (), "case", None, case.name, min(years, default=None), citations=normal
        )

    def absorb(self, other: "Case") -> None:
        mine, theirs = self.root, other.root
        if mine is not theirs and len(mine.citations | theirs.citations) <= _MOST_PARALLEL:
            mine.name, theirs.merged_into = mine.name or theirs.name, mine
            mine.citations |= theirs.citations


@dataclass(slots=True)
class CaseMention:
    start: int
    end: int
    case: Case
    short: bool = False


def link(text: str, mentions: Sequence[CaseMention], footnotes: Sequence[Footnote]) -> None:
    """Merge the cases of mentions that are of one case."""
    _join_footnotes(mentions, footnotes)
    _join_repeats([mention for mention in mentions if not mention.short or mention.case.root.citations])
    _join_short_forms(text, mentions)


def may_be_parallel(case: Case, citation: Citation, gap: str) -> bool:
    """A comma may also part two cases. One case is reported once in each series, at about one time."""
    others = case.citations.values()
    if len(others) >= _MOST_PARALLEL:
        return False
    near = all(abs(other.year - citation.year) <= 1 for other in others if other.year and citation.year)
    return "\n" not in gap and (
        bool(set(gap) & set(":=")) or (near and all(other.preference != citation.preference for other in others))
    )


def _is_misprint(case: Case, citation: Citation) -> bool:
    """The same parties, and a citation that differs by one digit."""
    alike = (normal for normal in case.citations if len(normal) == len(citation.normal))
    return any(sum(map(str.__ne__, normal, citation.normal)) == 1 for normal in alike)


def _join_footnotes(mentions: Sequence[CaseMention], footnotes: Sequence[Footnote]) -> None:
    """A case is often named in the body and cited in the note that it calls."""
    starts = [mention.start for mention in mentions]
    for note in footnotes:
        first = bisect_left(starts, note.start)
        caller = bisect_left(starts, note.anchor or 0) - 1
        if first == len(mentions) or caller < 0 or note.anchor is None:
            continue
        cited, named = mentions[first], mentions[caller]
        opens_note = cited.start - note.start <= len(note.label) + 5
        if (
            opens_note
            and not cited.case.name
            and note.anchor - named.end <= _ANCHOR_REACH
            and not named.case.root.citations
        ):
            named.case.absorb(cited.case)


def _join_repeats(mentions: Sequence[CaseMention]) -> None:
    by_citation: dict[str, Case] = {}
    for mention in sorted(mentions, key=lambda mention: mention.short):  # so that a full name is kept
        for normal in list(mention.case.root.citations):
            by_citation.setdefault(normal, mention.case).absorb(mention.case)
    by_name: defaultdict[str, dict[Case, None]] = defaultdict(dict)
    for mention in mentions:
        if not mention.short and (key := case_name_key(mention.case.name)):
            by_name[key][mention.case.root] = None
    for cases in by_name.values():
        # The same parties may have been to court twice, so two citations in one series are two cases.
        cited = [case for case in cases if case.root.citations]
        for case in cited[1:]:
            if all(
                may_be_parallel(cited[0].root, c, "") or _is_misprint(cited[0].root, c)
                for c in case.root.citations.values()
            ):
                cited[0].absorb(case)
        if len({case.root for case in cited}) <= 1:
            first = next(iter(cited or cases))
            for case in cases:
                first.absorb(case)


def _join_short_forms(text: str, mentions: Sequence[CaseMention]) -> None:
    """A short form joins a case only if it fits exactly one."""
    parties: dict[Case, Parties] = {}
    by_word: defaultdict[str, dict[Case, Parties]] = defaultdict(dict)
    for mention in mentions:
        case = mention.case.root
        is_full = not mention.short and (case.citations or "supra" not in text[mention.start : mention.end].lower())
        if case.name and is_full and case not in parties:
            parties[case] = _parties(case.name)
            for word in chain(*parties[case]):
                by_word[word][case] = parties[case]
    for mention in mentions:
        case = mention.case.root
        if case.name and not case.citations and case not in parties and (wanted := _parties(case.name))[0]:
            candidates = dict(islice(by_word[wanted[0][-1]].items(), _MOST_CANDIDATES))
            if only := _only_case({fit: candidates[fit] for fit in _fitting(wanted, candidates)}):
                only.absorb(case)


def _parties(name: str) -> Parties:
    return [telling_words(party) for party in VERSUS.split(name, maxsplit=1)]


def _fitting(wanted: Parties, candidates: Mapping[Case, Parties]) -> list[Case]:
    if len(wanted) == 2:
        return [
            case
            for case, parties in candidates.items()
            if len(parties) == 2 and all(set(words) <= set(party) for words, party in zip(wanted, parties, strict=True))
        ]
    [words] = wanted
    fitting = [case for case, parties in candidates.items() if any(set(words) <= set(party) for party in parties)]
    if not fitting and len(words) > 2:  # the sentence's first word has a capital too
        fitting = [case for case, parties in candidates.items() if words[1:] == parties[0][1 - len(words) :]]
    exact = [case for case in fitting if words in candidates[case]]
    return exact if len(exact) == 1 and len(words) > 1 else fitting


def _only_case(fitting: Mapping[Case, Parties]) -> Case | None:
    """Of several, all but one are often that same case, spelt another way and given no citation."""
    cited = [case for case in fitting if case.citations] if len(fitting) > 1 else list(fitting)
    if len(cited) != 1:
        return None
    first_party = set(fitting[cited[0]][0])
    same_first = all(first_party <= set(parties[0]) or first_party >= set(parties[0]) for parties in fitting.values())
    same_second = len({parties[-1][:1] for parties in fitting.values()}) == 1
    return cited[0] if same_first and same_second else None
