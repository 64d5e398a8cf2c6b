"""Find the sentences in which an opinion disposes of the case."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glossator.document import Sentence
from glossator.india.structure.extent import find_body_end
from glossator.india.structure.paragraphs import introduces_quotation
from glossator.india.structure.voices import LOWER_COURT, reports_argument

_OUTCOME = (
    r"(?:allowed|dismissed|disposed|set[- ]aside|quashed|acquitted|answered|remanded|remitted|restored|upheld"
    r"|affirmed|confirmed|rejected|overruled|decreed|modified|commuted|granted|made absolute|closed)"
)
_DISPOSES = re.compile(
    rf"\b(?:is|are|stands?|shall stand|be)\b[\w ,]{{0,40}}?\b{_OUTCOME}\b"
    r"|\b(?:fails?|succeeds?)\W*(?:and|$)"
    r"|\b(?:[Ww]e|I)\b[\w ,]{0,60}?\b(?:allow|dismiss|set aside|quash|acquit|answer|uphold|affirm|remand|remit"
    r"|direct|dispose|overrule|hold)\b"
    rf"|^\W*+[\d.]*+\s*+(?:Appeal|Petition|Application|Revision|Suit)s? (?:partly )?{_OUTCOME}"
)
_OF_THE_CASE = re.compile(
    r"(?i)\b(?:appeals?|petitions?|applications?|references?|questions?|revisions?|suit|batch|matters?)\b"
)
_DECISIVE = re.compile(r"(?i)\b(?:allow|dismiss|set[- ]aside|quash|acquit|overrul|answer|fails?\b|succeed)")
_HOUSEKEEPING = re.compile(
    r"(?i)\bpending\b|bail[- ]bonds?|\bcopy\b|\bRegistry\b|appreciation|additional documents|not required to be"
    r"|\b(?:interlocutory|interim|connected|miscellaneous) (?:\w+ )?(?:application|order|petition)s?\W.{0,40}"
    r"(?:disposed|closed|vacated)"
    r"|^(?!.*(?:allow|dismiss|dispos)).*\bcosts?\b"
)
_WE_DECIDE = re.compile(r"\b[Ww]e\b[^.]{0,60}\b(?:allow|dismiss|set aside|quash|acquit|answer)\b")
_OVERRULES = re.compile(r"\b(?:is|are|stands?) (?:hereby |accordingly )?overruled")
_DECIDES_CASE = re.compile(r"\b[Ww]e,?(?: \w+,?)? (?:allow|dismiss) (?:\w+ ){1,3}(?:appeal|petition)")
_THE_ONE_APPEAL = re.compile(r"\b[Tt]h(?:e|is) appeal is (?:\w+ )?(allowed|dismissed)\W*$")
_PLEADED = re.compile(r"(?i)\bpray(?:ed|s|er|ing)\b|\bwhether\b")
_NARRATIVE_ROLES = ("FAC", "RLC", "PRE_RELIED", "STA", "PREAMBLE")
_CLOSING_SENTENCES, _MOST_SENTENCES = 45, 3
# On the scale of `_Candidate.score`:
_WORTH_ADDING, _CERTAIN, _WIDEST_GAP = 2.5, 4, 5.5


@dataclass(frozen=True, slots=True)
class _Candidate:
    sentence: Sentence
    words: str
    lateness: float

    @property
    def is_order(self) -> bool:
        """By the model's role, or by wording that only an order has."""
        return self.sentence.role == "RPC" or bool(_OVERRULES.search(self.words) or _DECIDES_CASE.search(self.words))

    @property
    def score(self) -> float:
        score = self.lateness + 2 * (self.sentence.role == "RPC") + 2 * bool(_OVERRULES.search(self.words))
        if _DISPOSES.search(self.words):
            score += 2 + bool(_OF_THE_CASE.search(self.words)) + 2 * bool(_DECISIVE.search(self.words))
        return score - 6 * bool(_HOUSEKEEPING.search(self.words))


def find_ruling(text: str, sentences: Sequence[Sentence]) -> tuple[list[Sentence], bool]:
    """The closing sentences that state the outcome, and whether their wording and their role agree that they do."""
    ranked = sorted(_candidates(text, sentences), key=lambda candidate: -candidate.score)
    if not ranked:
        return [], False
    best = ranked[0]
    # After the best, only more of the final order; or the holdings, if the best says only "disposed of".
    is_vague = not _DECISIVE.search(best.words)
    more = [other for other in ranked[1:] if is_vague or other.is_order or _WE_DECIDE.search(other.words)]
    lowest = max(_WORTH_ADDING, best.score - _WIDEST_GAP)
    chosen = [best, *(other for other in more[: _MOST_SENTENCES - 1] if other.score >= lowest)]
    certain = best.is_order and bool(_DISPOSES.search(best.words)) and best.score >= _CERTAIN
    outcomes = {found[1] for candidate in chosen for found in _THE_ONE_APPEAL.finditer(candidate.words)}
    certain = certain and len(outcomes) < 2
    return sorted((candidate.sentence for candidate in chosen), key=lambda sentence: sentence.start), certain


def find_directions(text: str, sentences: Sequence[Sentence], ruling: Sequence[Sentence]) -> list[Sentence]:
    """Every further operative direction or condition of the final order, in order, without housekeeping."""
    if not ruling:
        return []
    end = find_body_end(text)
    order = (s for s in sentences if ruling[0].start < s.start < end and s.role == "RPC" and s not in ruling)
    return [s for s in order if not (s.quoted or _HOUSEKEEPING.search(text[s.start : s.end]))]


def _candidates(text: str, sentences: Sequence[Sentence]) -> Iterator[_Candidate]:
    end = find_body_end(text)
    sentences = [sentence for sentence in sentences if sentence.start < end] or sentences
    prose = [s for s in sentences if re.search("[a-z]{3}", words := text[s.start : s.end]) and len(words.split()) > 1]
    labelled = [i for i, sentence in enumerate(prose) if sentence.role == "RPC"]
    # Annexures and lists of appearances may follow the order.
    last = labelled[-1] + 10 if labelled and labelled[-1] > len(prose) / 2 else len(prose)
    closing = prose[max(0, last - _CLOSING_SENTENCES) : last]
    for place, sentence in enumerate(closing):
        if _may_be_ruling(text, sentence):
            yield _Candidate(sentence, text[sentence.start : sentence.end], place / len(closing))


def _may_be_ruling(text: str, sentence: Sentence) -> bool:
    words = text[sentence.start : sentence.end]
    disposes = _DISPOSES.search(words)
    if sentence.quoted or sentence.argued_by or reports_argument(words):
        return False
    if _PLEADED.search(words[: disposes.start()] if disposes else words):
        return False
    if sentence.role in _NARRATIVE_ROLES and not _OVERRULES.search(words):
        return False
    is_anothers = LOWER_COURT.search(words) or introduces_quotation(text, (sentence.start, sentence.end))
    return bool(disposes) or (sentence.role == "RPC" and not is_anothers)
