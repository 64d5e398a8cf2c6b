"""What the wording of each sentence says of who speaks in it: this court, the court below, or counsel for a side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from glossator.document import Party, Sentence, Side
from glossator.india.grammar import LEXICON, rule
from glossator.india.voices.speakers import Speakers, as_side
from glossator.text.rules import Match
from glossator.text.tokens import Tokens, bounds

_PARTY = "party:(<speech.side> | <speech.capacity> | CAPITAL)"
_THE = "<speech.article>{0,3}"
_ARGUES = rule("<speech.argues> | <speech.argument> ~(<speech.that> | <speech.we_find>){0,30}? <speech.is>")
_ACCORDING = rule(
    f"<speech.according> &({_THE} (<speech.pronoun> | <speech.title> | <speech.counsel> | <speech.side>))"
)
_OPENING = 14
"""Tokens. Later in a sentence, "according to the respondent" is an aside, and not its speaker."""
_THAT, _COMMA = rule("<speech.that>"), rule("','")
_COUNSEL = rule("<speech.counsel> | <speech.title> CAPITAL | (<speech.appearing> | <speech.argument>) <speech.for>")
_INTRODUCES = rule("<speech.learned> | <speech.for> | <speech.title>")
_FOR = rule(
    "(<speech.counsel> | <speech.appearing> | <speech.argues> | <speech.argument> | <speech.title> (CAPITAL '.'?){1,5})"
    f" ~(<speech.for> | <speech.argues>){{0,6}}? <speech.for> {_THE} {_PARTY}"
    f" | <speech.on_behalf> {_THE} client:(<speech.side> | <speech.capacity> | CAPITAL)"
)
_OF = rule(
    f"((<speech.counsel> | <speech.argues> | <speech.argument>) WORD? <speech.of> | <speech.according>) {_THE} {_PARTY}"
)
_SUBJECT = rule(
    "party:(<speech.side> | <speech.capacity>) (('-' | '/') WORD | <of> CAPITAL{1,3})?"
    " (''' WORD??)? <speech.adverb>{0,4} (<speech.argues> | <speech.counsel> | <speech.argument>)"
)
_STRANGER = rule(
    "!(<speech.pronoun> | <speech.adverb>) CAPITAL <speech.auxiliary> <speech.adverb>{0,3} <speech.argues>"
)
_TAKES_SIDES = rule("petitioner:<speech.attacks> | respondent:<speech.defends>")
_ANSWERING, _REPLIES = rule("<speech.answering>"), rule("<speech.replies>")
_WE_FIND, _ELSEWHERE = rule("<speech.we_find>"), rule("<speech.elsewhere>")
_CONCEDES, _WITNESS = rule("(MARK | NUMBER){0,6} <speech.concedes>"), rule("<speech.witness>")
_LEANING = LEXICON.table("speech.leaning")
_URGES, _LEADS_IN = rule("<speech.urges>"), rule("':' | '-'")
_ITEM = rule("'('? WORD ('.' | ')') | '(' NUMBER ')' | NUMBER '.' NUMBER")
_BELOW = rule("<speech.court_below> ~(<speech.that> | <speech.argues>){0,16}? <speech.decides>")


@dataclass(frozen=True, slots=True)
class Speech:
    speaker: Literal["court", "court_below", "counsel"] | None = None
    """"counsel" is also a party who argues, or a bare "it was urged"."""
    side: Side | None = None
    """For which counsel speaks, if this sentence says."""
    leaning: Side | None = None
    """The side that has cause to say it, as the appellant has to say that the court below erred."""
    names_counsel: bool = False
    surname: str = ""
    names_client: bool = False
    """Even if the client's side is not known."""
    replies: bool = False
    """As "per contra" does."""
    elsewhere: bool = False
    """The argument was made before another court."""


def read_speech(
    tokens: Tokens, sentences: Sequence[Sentence], body_start: int, parties: Sequence[Party]
) -> Iterator[Speech]:
    spans = [range(tokens.index(sentence.start), tokens.index(sentence.end)) for sentence in sentences]
    own = [span for span, sentence in zip(spans, sentences, strict=True) if not sentence.quoted]
    speakers = Speakers(tokens, own, tokens.index(body_start), parties)
    speech, in_list = Speech(), False
    for start, stop in map(bounds, spans):
        goes_on = speech.speaker == "counsel" and not tokens.opens_line(start) and _URGES.search(tokens, start, stop)
        in_list = in_list and (not tokens.opens_line(start) or bool(_ITEM.at(tokens, start, stop)))
        speech = _speech(tokens, start, stop, speakers)
        in_list = in_list and speech.speaker != "court"
        # An item of counsel's list may answer the other side by name, and is still that counsel's.
        if (in_list and not speech.names_counsel) or (goes_on and speech.speaker in (None, "court_below")):
            speech = Speech("counsel", leaning=speech.leaning)
        in_list = in_list or (speech.speaker == "counsel" and bool(_LEADS_IN.before(tokens, stop, start)))
        yield speech


def _speech(tokens: Tokens, start: int, end: int, speakers: Speakers) -> Speech:
    verbs = (found for found in _ARGUES.all(tokens, start, end) if not _WITNESS.before(tokens, found.start(), start))
    verb = _ACCORDING.search(tokens, start, min(end, start + _OPENING)) or next(verbs, None)
    # What follows "that" is the speaker's: the verdict is not the court's in "he submits that it is misplaced".
    content = verb and _THAT.search(tokens, verb.end() - 1, end)
    stop = content.start() if content else end
    # "Though it was contended that…" goes on to the court's answer.
    if _WE_FIND.search(tokens, start, stop) or (verb and _CONCEDES.at(tokens, start)):
        return Speech("court")
    below, counsel = _BELOW.search(tokens, start, stop), _COUNSEL.search(tokens, start, stop)
    leaning = as_side(aim) if (aim := _LEANING.search(tokens, start, end)) else None
    if below and not any(other and other.start() < below.start() for other in (verb, counsel)):
        return Speech("court_below", leaning=leaning)
    # Without a verb, counsel who is only mentioned in a sentence does not speak in it.
    if not verb and not (counsel and _INTRODUCES.search(tokens, start, stop)):
        return Speech(leaning=leaning)
    own = _without_opponent(tokens, start, stop, counsel)
    return Speech(
        "counsel" if verb else None,
        _side(tokens, *own, verb, speakers),
        leaning,
        bool(counsel),
        speakers.surname_in(*own),
        bool(_FOR.search(tokens, *own) or (not counsel and _STRANGER.search(tokens, *own))),
        bool(_REPLIES.search(tokens, start, stop)),
        bool(_ELSEWHERE.search(tokens, start, stop)),
    )


def _without_opponent(tokens: Tokens, start: int, stop: int, counsel: Match | None) -> tuple[int, int]:
    """Leaves out "countering the submissions of counsel for the appellant", before the speaker or after."""
    answering = _ANSWERING.search(tokens, start, stop)
    if answering and counsel and counsel.start() < answering.start():
        return start, answering.start()
    comma = answering and _COMMA.search(tokens, answering.end(), stop)
    return comma.end() if comma else start, stop


def _side(tokens: Tokens, start: int, stop: int, verb: Match | None, speakers: Speakers) -> Side | None:
    """By the first of these that the sentence has: the client, a known counsel, the party that argues, or its aim."""
    for found in _FOR.all(tokens, start, stop):
        if side := speakers.party_at(found.start(found.lastgroup or 0)):
            return side
    if (side := speakers.counsel_in(start, stop)) or not verb:
        return side
    # Only at the first verb: "he submits that the chart relied on by the respondent is wrong" is not the respondent's.
    for wording in _SUBJECT, _OF:
        for found in wording.all(tokens, start, stop):
            if found.start() <= verb.end() and (side := speakers.party_at(found.start("party"))):
                return side
    aim = _TAKES_SIDES.search(tokens, start, stop)
    return aim and as_side(aim)
