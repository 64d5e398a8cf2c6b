"""What the role model is told of each sentence's voice. A model knows the marks by name, so retrain after a change."""

from collections.abc import Iterator, Sequence

from glossator.document import Sentence, Side
from glossator.india.grammar import LEXICON
from glossator.india.voices.speakers import OPPOSITE
from glossator.india.voices.speech import Speech
from glossator.text.tokens import Tokens

_CUES = LEXICON.table("cue")


def marks(tokens: Tokens, sentences: Sequence[Sentence], speeches: Sequence[Speech]) -> Iterator[set[str]]:
    """A voice carries on until another is heard, so each sentence has the last one as well as its own."""
    side: Side | None = None
    speaker = in_paragraph = None
    for sentence, speech in zip(sentences, speeches, strict=True):
        start, stop = tokens.index(sentence.start), tokens.index(sentence.end)
        in_paragraph = None if tokens.opens_line(start) else in_paragraph
        if not sentence.quoted:
            side = speech.side or (OPPOSITE[side] if side and speech.replies and speech.names_counsel else side)
            speaker, in_paragraph = speech.speaker or speaker, speech.speaker or in_paragraph
        facts = {
            "opens a line": tokens.opens_line(start),
            "quoted": sentence.quoted,
            "names counsel": speech.names_counsel,
            "replies": speech.replies,
            "elsewhere": speech.elsewhere,
            f"speaker {speech.speaker}": True,
            f"side {speech.side}": True,
            f"argues for {speech.side}": speech.speaker == "counsel",
            f"last side {side}": True,
            f"last speaker {speaker}": True,
            f"last speaker in the paragraph {in_paragraph}": True,
            f"still arguing for {side}": speaker == "counsel",
        }
        cues = (f"cue {cue.lastgroup}" for cue in _CUES.all(tokens, start, stop))
        yield {*(name for name, holds in facts.items() if holds), *cues}
