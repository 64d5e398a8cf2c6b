"""What the wording of each sentence says of who speaks in it: this court, the court below, or counsel for a side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from glossator.document import Party, Sentence, Side
from glossator.india.grammar import rule
from glossator.india.voices.speakers import Speakers
from glossator.text.rules import Match
from glossator.text.tokens import Tokens, bounds

_PARTY = "party:(<speech.side> | <speech.capacity> | CAPITAL)"
_THE = "<speech.article>{0,3}"
_ARGUES = rule(
    "<speech.argues> | <speech.argument> ~(<speech.that> | <speech.we_find>){0,30}? <speech.is>"
    f" | <speech.according> &({_THE} (<speech.pronoun> | <speech.title> | <speech.counsel> | <speech.side>))"
)
_THAT, _COMMA = rule("<speech.that>"), rule("','")
_COUNSEL = rule("<speech.counsel> | <speech.title> CAPITAL | <speech.appearing> <speech.for>")
_FOR = rule(
    "(<speech.counsel> | <speech.appearing> | <speech.argues> | <speech.argument> | <speech.title> (CAPITAL '.'?){1,5})"
    f" ~(<speech.for> | <speech.argues>){{0,6}}? <speech.for> {_THE} {_PARTY}"
    f" | <speech.on_behalf> {_THE} client:(<speech.side> | <speech.capacity> | CAPITAL)"
)
_OF = rule(
    f"((<speech.counsel> | <speech.argues> | <speech.argument>) WORD? <speech.of> | <speech.according>) {_THE} {_PARTY}"
)
_SUBJECT = rule(
    "(<speech.side> | <speech.capacity>) (('-' | '/') WORD)? (''' WORD??)? <speech.adverb>{0,4}"
    " (<speech.argues> | <speech.counsel> | <speech.argument>)"
)
_TAKES_SIDES = rule("petitioner:<speech.attacks> | respondent:<speech.defends>")
_ANSWERING, _REPLIES = rule("<speech.answering>"), rule("<speech.replies>")
_WE_FIND, _ELSEWHERE = rule("<speech.we_find>"), rule("<speech.elsewhere>")
_URGES, _LEADS_IN = rule("<speech.urges>"), rule("':' '-'?")
_ITEM = rule("'('? WORD ('.' | ')') | '(' NUMBER ')' | NUMBER '.' NUMBER")
_BELOW = rule("<speech.court_below> ~(<speech.that> | <speech.argues>){0,16}? <speech.decides>")


@dataclass(frozen=True, slots=True)
class Speech:
    speaker: Literal["court", "court_below", "counsel"] | None = None
    """"counsel" is also a party who argues, or a bare "it was urged"."""
    side: Side | None = None
    """For which counsel speaks, if this sentence says."""
    names_counsel: bool = False
    replies: bool = False
    """As "per contra" does."""
    elsewhere: bool = False
    """The argument was made before another court."""


def read_speech(tokens: Tokens, sentences: Sequence[Sentence], parties: Sequence[Party]) -> Iterator[Speech]:
    spans = [range(tokens.index(sentence.start), tokens.index(sentence.end)) for sentence in sentences]
    speakers = Speakers(tokens, [span for span, s in zip(spans, sentences, strict=True) if not s.quoted], parties)
    speech, in_list = Speech(), False
    for start, stop in map(bounds, spans):
        goes_on = speech.speaker == "counsel" and not tokens.opens_line(start) and _URGES.search(tokens, start, stop)
        in_list = in_list and (not tokens.opens_line(start) or bool(_ITEM.at(tokens, start, stop)))
        speech = _speech(tokens, start, stop, speakers)
        in_list = in_list and speech.speaker != "court"
        if (in_list or goes_on) and speech.speaker in (None, "court_below"):
            speech = Speech("counsel")
        in_list = in_list or (speech.speaker == "counsel" and bool(_LEADS_IN.before(tokens, stop, start)))
        yield speech


def _speech(tokens: Tokens, start: int, stop: int, speakers: Speakers) -> Speech:
    verb = _ARGUES.search(tokens, start, stop)
    # What follows "that" is the speaker's: the verdict is not the court's in "he submits that it is misplaced".
    content = verb and _THAT.search(tokens, verb.end() - 1, stop)
    stop = content.start() if content else stop
    if _WE_FIND.search(tokens, start, stop):
        return Speech("court")
    below = _BELOW.search(tokens, start, stop)
    counsel = _COUNSEL.search(tokens, start, stop)
    if below and not any(other and other.start() < below.start() for other in (verb, counsel)):
        return Speech("court_below")
    if not verb:
        return Speech(None, counsel and _side(tokens, start, stop, speakers), bool(counsel))
    side = _side(tokens, _after_opponent(tokens, start, verb), stop, speakers)
    replies, elsewhere = (bool(wording.search(tokens, start, stop)) for wording in (_REPLIES, _ELSEWHERE))
    return Speech("counsel", side, bool(counsel), replies, elsewhere)


def _after_opponent(tokens: Tokens, start: int, verb: Match) -> int:
    """Passes over "Countering the submissions of counsel for the appellant,"."""
    answering = _ANSWERING.search(tokens, start, verb.start())
    comma = answering and _COMMA.search(tokens, answering.end(), verb.end())
    return comma.end() if comma else start


def _side(tokens: Tokens, start: int, stop: int, speakers: Speakers) -> Side | None:
    """By the first of these that the sentence has: the client, a known counsel, the party that argues, or its aim."""
    for found in _FOR.all(tokens, start, stop):
        if side := speakers.party_at(found.start(found.lastgroup or 0)):
            return side
    if side := speakers.counsel_in(start, stop):
        return side
    named = [found.start() for found in _SUBJECT.all(tokens, start, stop)]
    named += [found.start("party") for found in _OF.all(tokens, start, stop)]
    if side := next(filter(None, map(speakers.party_at, sorted(named))), None):
        return side
    aim = _TAKES_SIDES.search(tokens, start, stop)
    return aim and ("petitioner" if aim["petitioner"] else "respondent")
