"""The grammar of an order: which proceeding a sentence disposes of, and how."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from glossator.document import Outcome
from glossator.india.grammar import LEXICON, rule
from glossator.text.rules import Match, Rule
from glossator.text.tokens import Tokens

CASES = ("appeal", "petition", "suit", "application")
"""The kinds of proceeding that may be the case itself, and not a step in it. The highest comes first."""
BELOW = "below"
"""The kind of a proceeding that was before another court."""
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
_COURT, _IN_PART = rule("<outcome.court>"), rule("<outcome.in_part>")
_CONDITION, _BEFORE_ANOTHER = rule("<outcome.condition>"), rule("<outcome.before_another>")
_THE_SAME = rule(f"<outcome.the_same> {_ADVERBS} <outcome.now>")
_PRONOUN = rule(f"<outcome.the_same> {_ADVERBS}")
_TOGETHER = rule("<outcome.together> <outcome.qualifier>{0,6}")


@dataclass(frozen=True, slots=True)
class Disposal:
    kind: str | None
    """Of the proceeding."""
    outcome: Outcome
    clause: range = field(compare=False)
    """The tokens that say so, and name the proceeding."""


def is_ordered(wording: Rule, sentence: Tokens) -> bool:
    """The sentence has the wording, and neither refuses it nor makes it a condition."""
    found = wording.search(sentence)
    return bool(found and not found.groupdict().get("refused") and not _CONDITION.search(sentence, 0, found.end()))


def find_disposals(sentence: Tokens, before: Tokens) -> Iterator[Disposal]:
    condition = _CONDITION.search(sentence)
    stop = condition.start() if condition else len(sentence)
    in_part = bool(_IN_PART.search(sentence))
    # "We find no merit in this appeal. The same is dismissed."
    start, kind = 0, _subject(before, 0, len(before)) if _THE_SAME.search(sentence) else None
    for verb in _PASSIVE.all(sentence, 0, stop):
        is_referred_to = _PRONOUN.before(sentence, verb.start(), start)  # "no merit in the appeal, and it is dismissed"
        last = _last_case(sentence, start, verb.start()) if is_referred_to else None
        kind = last or _subject(sentence, start, verb.end()) or kind  # "the appeal fails and is dismissed"
        yield Disposal(kind, _said_by(verb, in_part), range(start, verb.end()))
        start = verb.end()
    if court := _COURT.search(sentence, 0, stop):
        verbs = list(_ACTIVE.all(sentence, court.end(), stop))
        for verb, end in zip(verbs, [*(verb.start() for verb in verbs[1:]), stop], strict=False):
            if not verb["refused"]:
                kind = _kind(sentence, verb.start("proceeding"))
                yield Disposal(kind, _said_by(verb, in_part), range(verb.start(), end))


def _subject(sentence: Tokens, start: int, stop: int) -> str | None:
    """The last proceeding before a verb, but not the one in "the suit in this appeal"."""
    named = list(_NAMED.all(sentence, start, stop))
    if not named:
        return None
    *earlier, subject = [one for one in named if not one["governed"]] or named
    if _BEFORE_ANOTHER.search(sentence, subject.end(), stop):
        return BELOW
    kind = _kind(sentence, subject.start("proceeding"))
    # "The petition and all pending applications are disposed of."
    if kind == "step" and earlier and _TOGETHER.before(sentence, subject.start(), start):
        return _kind(sentence, earlier[-1].start("proceeding"))
    return kind


def _last_case(sentence: Tokens, start: int, stop: int) -> str | None:
    """The last proceeding that is named, if it may be the case itself."""
    named = list(_KIND.all(sentence, start, stop))
    is_here = named and not _BEFORE_ANOTHER.search(sentence, named[-1].end(), stop)
    return named[-1].lastgroup if is_here and named[-1].lastgroup in CASES else None


def _kind(sentence: Tokens, at: int) -> str | None:
    found = _KIND.at(sentence, at)
    return found and found.lastgroup


def _said_by(verb: Match, in_part: bool) -> Outcome:
    said = {name for name, words in verb.groupdict().items() if words}
    if said & {"allowed", "succeeds"}:
        return "partly_allowed" if in_part else "allowed"
    return "dismissed" if said & {"dismissed", "fails"} else "other"
