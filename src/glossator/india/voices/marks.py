"""What the role model is told of each sentence's voice. A model knows the marks by name, so retrain after a change."""

from collections.abc import Iterator, Sequence

from glossator.document import Sentence
from glossator.india.grammar import LEXICON
from glossator.india.voices.speech import Speech
from glossator.india.voices.turns import find_turns
from glossator.text.tokens import Tokens

_CUES = LEXICON.table("cue")


def marks(tokens: Tokens, sentences: Sequence[Sentence], speeches: Sequence[Speech]) -> Iterator[set[str]]:
    """A voice carries on until another is heard, so each sentence has the last one as well as its own."""
    side = speaker = in_paragraph = None
    for at, (sentence, speech, turn) in enumerate(
        zip(sentences, speeches, find_turns(sentences, speeches), strict=True)
    ):
        start, stop = tokens.index(sentence.start), tokens.index(sentence.end)
        in_paragraph = None if tokens.opens_line(start) else in_paragraph
        side = turn.side if turn else side
        if not sentence.quoted:
            speaker, in_paragraph = speech.speaker or speaker, speech.speaker or in_paragraph
        facts = {
            "opens a line": tokens.opens_line(start),
            "quoted": sentence.quoted,
            "names counsel": speech.names_counsel,
            "replies": speech.replies,
            "elsewhere": speech.elsewhere,
            f"speaker {speech.speaker}": True,
            f"last speaker {speaker}": True,
            f"last speaker in the paragraph {in_paragraph}": True,
            f"leans to {speech.leaning}": speech.leaning,
            f"argues for {side}": speech.speaker == "counsel",
            f"paragraph argues for {side}": in_paragraph == "counsel",
            f"last side {side}": True,
            f"in a turn for {side}": turn,
            f"in a turn named for {side}": turn and turn.is_named,
            f"opens a turn for {side}": turn and turn.first == at,
        }
        cues = (f"cue {cue.lastgroup}" for cue in _CUES.all(tokens, start, stop))
        yield {*(name for name, holds in facts.items() if holds), *cues}
