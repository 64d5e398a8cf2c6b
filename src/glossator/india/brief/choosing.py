"""Choose the sentences and authorities of a one-page brief."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from glossator.briefs import Authority, Brief, Extract, Section
from glossator.document import Document, Opinion, Reference, Sentence
from glossator.errors import JurisdictionError
from glossator.india.brief.rulings import find_ruling
from glossator.india.citations.case_names import case_name_key
from glossator.india.structure.opinions import opinion_at
from glossator.india.structure.voices import LOWER_COURT, reports_argument

_PAGE_WORDS = 520
"""For the extracts; the heading and the table take the rest of a page."""
_LONGEST_EXTRACT = 60
_MOST_AUTHORITIES, _MOST_OPINIONS = 7, 4
_LABEL = re.compile(r"\(?(?:\d{1,3}(?:\.\d+)*[.)]?|[a-z][.)]|[ivx]+[.)])\s+(?=[A-Z“\"(])")
_LEANS_ON_CONTEXT = re.compile(r"(?:He|She|They|It|This|That|These|Such|There|Thereafter|The same|But|And)\b")
_BOILERPLATE = re.compile(
    r"(?i)\bheard\b.{0,40}\b(?:counsel|parties)|leave granted|for the sake of|perused the|\.{5}|…{2}|\blet us\b"
    r"|before (?:we )?(?:proceed|deal|advert)"
)
_CONCLUDES = re.compile(
    r"(?i)\b(?:we (?:\w+ ){0,2}(?:hold|find|conclude|are (?:of|satisfied|unable))"
    r"|in our (?:considered )?(?:view|opinion)|therefore|thus|consequently|erred)\b"
)
_ASKS = re.compile(r"(?i)\b(?:question|issue)s?\b[^.]{0,120}\bwhether\b|^\W*(?:\w{1,3}[.)] )?whether\b")
_CHALLENGES = re.compile(
    r"(?i)\b(?:appeals?|petitions?|application)\b.{0,80}\b(?:against|challeng|assail|impugn|aris|seek)"
)
_SPEAKING = ("court", "lead")
_STRENGTH = ("overruled", "not_relied_on", "relied_on", "argued_by_petitioner", "argued_by_respondent", "refers")


def brief(document: Document) -> Brief:
    """A judgment on one page, in its own sentences."""
    if document.jurisdiction != "in":
        raise JurisdictionError(f"{document.source}: not a judgment, so it has no brief")
    text = document.text
    speaking = [opinion for opinion in document.opinions if opinion.kind in _SPEAKING]
    own = [s for s in document.sentences if not document.opinions or opinion_at(speaking, s.start)]
    ruling, certain = find_ruling(text, own)
    caution = None if certain else "Doubtful: the judgment's closing words do not clearly state an outcome."
    if document.opinions and not any(opinion.kind == "court" for opinion in speaking):
        caution = "Doubtful: there are several opinions, and the text does not show that this one has a majority."

    # A divided bench's joint order is a few lines, and tells nothing of the case.
    is_joint_order = (
        bool(speaking)
        and not any(opinion.author for opinion in speaking)
        and speaking[0].start > document.opinions[0].start
    )
    if is_joint_order and not ruling:
        ruling = [sentence for sentence in own if _stands_alone(text[sentence.start : sentence.end])][:2]
    narrative = [s for s in document.sentences if s.start < document.opinions[0].end] if is_joint_order else own
    usable = [s for s in narrative if not s.quoted and s not in ruling and _stands_alone(text[s.start : s.end])]
    courts = [s for s in usable if not s.argued_by and not reports_argument(text[s.start : s.end])]
    salience = _salience(text, narrative)

    def best(
        candidates: Sequence[Sentence], count: int, cue: re.Pattern[str] | None = None, late: float = 0
    ) -> list[Sentence]:
        def score(place: int) -> float:
            sentence = candidates[place]
            words = _without_label(text[sentence.start : sentence.end])
            awkward = bool(_LEANS_ON_CONTEXT.match(words)) + 0.7 * (len(words.split()) > _LONGEST_EXTRACT)
            cued = bool(cue and cue.search(words))
            return (
                (sentence.confidence or 0)
                + salience(words)
                + 0.8 * cued
                - 0.6 * awkward
                + late * place / len(candidates)
            )

        return [candidates[place] for place in sorted(range(len(candidates)), key=score, reverse=True)[:count]]

    def having(*roles: str) -> list[Sentence]:
        return [sentence for sentence in courts if sentence.role in roles]

    below = [s for s in courts if s.role == "RLC" or (s.role == "FAC" and LOWER_COURT.search(text, s.start, s.end))]
    issues = [s for s in usable if not s.argued_by and (s.role == "ISSUE" or _ASKS.search(text[s.start : s.end]))]
    reasons = having("RATIO") + [s for s in having("ANALYSIS") if _CONCLUDES.search(text, s.start, s.end)]
    reasons = [] if is_joint_order else reasons
    of_court_below = set(below)
    chosen = {
        "Facts": best([s for s in having("FAC") if s not in of_court_below][:40], 3, _CHALLENGES, late=-1),
        "Lower court": best(below, 2, re.compile(r"dismiss|allow|convict|acquit|reject|decreed|set aside|upheld")),
        "Issues": best(issues, 2, _ASKS, late=-0.5),
        "Petitioner's arguments": best(
            [s for s in usable if s.argued_by == "petitioner"], 2, re.compile(" that "), -0.5
        ),
        "Respondent's arguments": best(
            [s for s in usable if s.argued_by == "respondent"], 2, re.compile(" that "), -0.5
        ),
        "Reasoning": best(sorted(set(reasons) - set(issues), key=lambda s: s.start), 3, _CONCLUDES, late=1.2),
    }
    closing = [Section("Ruling", tuple(_extract(document, sentence) for sentence in ruling), caution)]
    others = [opinion for opinion in document.opinions if opinion.kind not in _SPEAKING]
    closing += [_separate(document, opinion) for opinion in others[:_MOST_OPINIONS]]
    if len(others) > _MOST_OPINIONS:
        rest = ", ".join(opinion.author or "?" for opinion in others[_MOST_OPINIONS:][:10])
        closing.append(Section("More separate opinions", (), "Not the court's ruling.", rest))

    # Each section gets its best sentence, then its second best, for as long as the page has room.
    room = _PAGE_WORDS - sum(len(e.text.split()) + 8 for section in closing for e in section.extracts)
    kept: dict[str, list[Extract]] = {title: [] for title in chosen}
    for rank in range(3):
        for title in sorted(chosen, key=lambda title: title != "Reasoning"):
            for extract in (_extract(document, sentence) for sentence in chosen[title][rank : rank + 1]):
                cost = len(extract.text.split()) + 8
                if cost <= room or not rank:
                    kept[title].append(extract if cost <= room else replace(extract, text=_cut(extract.text, 25)))
                    room -= min(cost, max(room, 33))
    sections = [Section(title, tuple(sorted(extracts, key=lambda e: e.start))) for title, extracts in kept.items()]
    table = authorities(document, speaking)
    cases, statutes = ([row for row in table if row.type == kind] for kind in ("case", "statute"))
    shown = cases[: _MOST_AUTHORITIES - min(2, len(statutes))]
    shown += statutes[: _MOST_AUTHORITIES - len(shown)]
    identity, more = document.identity, len(table) - len(shown)
    return Brief(document.source, identity, (*sections, *closing), tuple(shown), more, identity.outcome)


def authorities(document: Document, opinions: Sequence[Opinion] = ()) -> list[Authority]:
    """Each authority once, with its strongest treatment, the weightiest first. `opinions` limits where to look."""
    groups: dict[str, list[Reference]] = {}
    for reference in document.references:
        target, at = reference.targets[0], reference.evidence[0] if reference.evidence else reference.start
        key = target.key or (case_name_key(target.name) if " v. " in (target.name or "") else None)
        if key and (not opinions or opinion_at(opinions, at)):
            groups.setdefault(key, []).append(reference)
    rows, line_starts = [], _line_starts(document.text)
    for references in groups.values():
        strongest = min(references, key=lambda reference: _STRENGTH.index(reference.relation))
        target = strongest.targets[0]
        provisions = [p for p, _ in Counter(p for r in references for p in r.targets[0].provisions).most_common(3)]
        name = ", ".join(dict.fromkeys(filter(None, [target.name, target.key, *provisions])))
        at = strongest.evidence[0] if strongest.evidence else strongest.start
        place, verdict = _place(document, at, line_starts), (strongest.by, strongest.treatment, strongest.partial)
        row = Authority(name, strongest.type, strongest.relation, at, place, *verdict)
        rows.append(
            (min(3, _STRENGTH.index(strongest.relation)) + (strongest.relation == "refers"), -len(references), at, row)
        )
    return [row for *_, row in sorted(rows, key=lambda item: item[:3])]


def _separate(document: Document, opinion: Opinion) -> Section:
    ruling, _ = find_ruling(document.text, [s for s in document.sentences if opinion.start <= s.start < opinion.end])
    extracts = tuple(
        replace(e, text=_cut(e.text, 30)) for e in (_extract(document, sentence) for sentence in ruling[:1])
    )
    title = "Dissent" if opinion.kind == "dissent" else "Separate opinion"
    return Section(title, extracts, "Not the court's ruling.", opinion.author)


def _stands_alone(words: str) -> bool:
    return (
        len(words.split()) >= 9
        and not words.endswith((":", ":-", "-"))
        and not words.isupper()
        and not _BOILERPLATE.search(words)
    )


def _salience(text: str, sentences: Sequence[Sentence]) -> Callable[[str], float]:
    """How much of what the judgment keeps coming back to a sentence holds, from 0 to about 1."""
    found = (re.findall(r"[a-z]{6,}", text[s.start : s.end].lower()) for s in sentences)
    counts = Counter(word for words in found for word in dict.fromkeys(words))  # a set would break ties by hash
    themes = {word for word, _ in counts.most_common(60)}
    return lambda words: min(1.0, len(themes.intersection(re.findall(r"[a-z]{6,}", words.lower()))) / 8)


def _extract(document: Document, sentence: Sentence) -> Extract:
    words = _without_label(" ".join(document.text[sentence.start : sentence.end].split()))
    return Extract(_cut(words, _LONGEST_EXTRACT), sentence.start, _place(document, sentence.start))


def _without_label(words: str) -> str:
    return words[label.end() :] if (label := _LABEL.match(words)) else words


def _cut(text: str, limit: int) -> str:
    """The middle goes, since a sentence's verdict is usually at its end."""
    words = text.split()
    return text if len(words) <= limit else " ".join([*words[: limit // 2], "[…]", *words[-(limit // 2) :]])


def _line_starts(text: str) -> list[int]:
    return [0, *(line_break.end() for line_break in re.finditer("\n", text))]


def _place(document: Document, offset: int, line_starts: Sequence[int] = ()) -> str | None:
    paragraph, page = document.division_at(offset), document.page_at(offset)
    # Separate opinions number their paragraphs afresh, so there the page is needed too.
    places = [paragraph, f"p. {page}" if page and (not paragraph or document.opinions) else None]
    place = ", ".join(filter(None, places))
    return place or f"line {bisect_right(line_starts or _line_starts(document.text), offset)}"


def overview(document: Document) -> tuple[Brief, Sequence[Authority]]:
    """What the reader shows beside a judgment."""
    return brief(document), authorities(document)
