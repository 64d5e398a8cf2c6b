"""How a judgment ends, read from the court's own ruling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from glossator.document import Document, Outcome, Sentence
from glossator.india.brief.rulings import find_ruling
from glossator.india.grammar import LEXICON, rule, tokenize
from glossator.india.structure.extent import find_body_end
from glossator.india.structure.opinions import opinion_at
from glossator.india.structure.voices import reports_argument
from glossator.text.rules import Match, Rule
from glossator.text.tokens import Tokens

_KINDS = ("appeal", "petition", "suit")
"""An order that allows an appeal may go on to dismiss the suit, so only the first of these that it decides counts."""
_KIND = LEXICON.table("outcome.proceeding")
_NAMED = rule("governed:(<outcome.preposition> <outcome.qualifier>{0,6}?)? proceeding:<outcome.proceeding>")
_ADVERBS = "<outcome.adverb>{0,6}"
_PASSIVE = rule(
    f"(<outcome.now> | <outcome.proceeding>) {_ADVERBS} <outcome.in_part>? {_ADVERBS}"
    " (allowed:<outcome.allowed> | dismissed:<outcome.dismissed> | other:<outcome.ended>)"
    " | succeeds:<outcome.succeeds> | fails:<outcome.fails>"
)
_ACTIVE = rule(
    "refused:<outcome.refusal>? (allowed:<outcome.allow> | dismissed:<outcome.dismiss> | other:<outcome.end>)"
    f" {_ADVERBS} <outcome.in_part>? <outcome.qualifier>{{0,6}}? proceeding:<outcome.proceeding>"
)
_REMANDS = rule(
    f"<outcome.now> {_ADVERBS} <outcome.remanded>"
    " | (<outcome.court> | <outcome.joined>) <outcome.adverb>{0,6} <outcome.remand>"
    " <outcome.qualifier>{0,6}? <outcome.matter>"
    " | <outcome.restored> ANY{0,60}? <outcome.afresh>"
)
_REFERS = rule("refused:<outcome.refusal>? <outcome.refer> ANY{0,30}? <outcome.larger_bench>")
_SETS_ASIDE = rule(
    "<outcome.decision> ANY{0,80}? <outcome.set_aside>"
    " | <outcome.court> ~<outcome.refusal>{0,12}? <outcome.we_set_aside> ANY{0,12}? <outcome.decision>"
)
_COURT, _IN_PART, _KEPT_IN_PART = rule("<outcome.court>"), rule("<outcome.in_part>"), rule("<outcome.kept_in_part>")
_CONDITION, _BEFORE_ANOTHER = rule("<outcome.condition>"), rule("<outcome.before_another>")
_THE_SAME, _ANSWERED = rule("<outcome.the_same> <outcome.adverb>{0,6} <outcome.now>"), rule("<outcome.answered>")
_ORDER_SENTENCES = 10
"""How many sentences before the ruling may still be part of the final order."""


@dataclass(frozen=True, slots=True)
class _Disposal:
    kind: str | None
    """Of the proceeding."""
    outcome: Outcome


def find_outcome(document: Document) -> Outcome | None:
    """None if the ruling is not understood, or if no opinion is known to speak for the court."""
    order = [tokenize(" ".join(document.text[s.start : s.end].split())) for s in _final_order(document)]
    disposals = [one for before, sentence in pairwise([tokenize(""), *order]) for one in _disposals(sentence, before)]
    kind = next((kind for kind in _KINDS if any(disposal.kind == kind for disposal in disposals)), None)
    said = {disposal.outcome for disposal in disposals if kind and disposal.kind == kind}
    decided = said - {"other"}
    if "dismissed" in decided:
        return "dismissed" if len(decided) == 1 else "other"
    if any(_is_ordered(_REMANDS, sentence) for sentence in order):
        return "remanded"
    if decided:
        return "partly_allowed" if "partly_allowed" in decided else "allowed"
    # A larger bench that has answered sends the case to the Chief Justice too, for a smaller one.
    if any(_is_ordered(_REFERS, sentence) for sentence in order) and not any(map(_ANSWERED.search, order)):
        return "referred"
    # "The conviction is set aside. The appeal is disposed of."
    if any(_is_ordered(_SETS_ASIDE, sentence) for sentence in order) and not any(map(_KEPT_IN_PART.search, order)):
        return "allowed"
    return "other" if said else None


def _final_order(document: Document) -> Sequence[Sentence]:
    """The ruling, and the sentences around it that are orders too."""
    text, speaking = document.text, [opinion for opinion in document.opinions if opinion.kind == "court"]
    own = [s for s in document.sentences if not document.opinions or opinion_at(speaking, s.start)]
    ruling, _ = find_ruling(text, own)
    if not ruling:
        return ()
    end = find_body_end(text)
    return [
        s
        for s in own[max(0, own.index(ruling[0]) - _ORDER_SENTENCES) :]
        if s in ruling
        or (
            s.role == "RPC"
            and s.start < end
            and not (s.quoted or s.argued_by or reports_argument(text[s.start : s.end]))
        )
    ]


def _is_ordered(wording: Rule, sentence: Tokens) -> bool:
    found = wording.search(sentence)
    return bool(found and not found.groupdict().get("refused") and not _CONDITION.search(sentence, 0, found.end()))


def _disposals(sentence: Tokens, before: Tokens) -> Iterator[_Disposal]:
    condition = _CONDITION.search(sentence)
    stop = condition.start() if condition else len(sentence)
    in_part = bool(_IN_PART.search(sentence))
    # "We find no merit in this appeal. The same is dismissed."
    start, kind = 0, _subject(before, 0, len(before)) if _THE_SAME.search(sentence) else None
    for verb in _PASSIVE.all(sentence, 0, stop):
        kind = _subject(sentence, start, verb.end()) or kind  # "the appeal fails and is dismissed"
        yield _Disposal(kind, _said_by(verb, in_part))
        start = verb.end()
    if court := _COURT.search(sentence, 0, stop):
        for verb in _ACTIVE.all(sentence, court.end(), stop):
            if not verb["refused"]:
                yield _Disposal(_kind(sentence, verb.start("proceeding")), _said_by(verb, in_part))


def _subject(sentence: Tokens, start: int, stop: int) -> str | None:
    """The last proceeding before a verb, but not the one in "the suit in this appeal"."""
    named = list(_NAMED.all(sentence, start, stop))
    if not named:
        return None
    subject = ([one for one in named if not one["governed"]] or named)[-1]
    return (
        "step"
        if _BEFORE_ANOTHER.search(sentence, subject.end(), stop)
        else _kind(sentence, subject.start("proceeding"))
    )


def _kind(sentence: Tokens, at: int) -> str | None:
    found = _KIND.at(sentence, at)
    return found and found.lastgroup


def _said_by(verb: Match, in_part: bool) -> Outcome:
    said = {name for name, words in verb.groupdict().items() if words}
    if said & {"allowed", "succeeds"}:
        return "partly_allowed" if in_part else "allowed"
    return "dismissed" if said & {"dismissed", "fails"} else "other"
