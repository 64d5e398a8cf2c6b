"""Find a judgment's entities, by giving the model stretches like those from which it learnt."""

from collections.abc import Iterator, Sequence

from glossator.document import Entity, Sentence, Source
from glossator.india.grammar import rule, tokenize
from glossator.india.structure.extent import WORDS_OF_PROSE, count_small_words, find_heading
from glossator.india.structure.judges import AUTHOR
from glossator.models.entities import EntityModel

# The model learnt from whole preambles, and from sentences one or two at a time. In characters:
_PREAMBLE, _NOTE, _PASSAGE = 12_000, 4000, 600
_HEADING = rule("<preamble.heading>")
_RECITALS = 5
"""The most sentences of prose in a preamble: the prayer, the order appealed from, and who was heard."""


def find_entities(
    source: Source, sentences: Sequence[Sentence], body_start: int, model: EntityModel
) -> tuple[Entity, ...]:
    text = source.text
    passages = [
        *_passages(sentences, _preamble_end(source.body, sentences, body_start)),
        *((note.start, min(note.end, note.start + _NOTE)) for note in source.footnotes),
    ]
    return tuple(Entity(start, end, text[start:end], label) for start, end, label in model.predict(text, passages))


def _preamble_end(text: str, sentences: Sequence[Sentence], body_start: int) -> int:
    """The last heading before the court's own prose, and the author's name below it.

    Read apart from the cause title, counsel are no longer lawyers, and the author is not always a judge.
    """
    is_headed = bool(find_heading(text))
    allowed = 0 if is_headed else _RECITALS
    end, prose = body_start, 0
    for sentence in (sentence for sentence in sentences if body_start < sentence.end <= body_start + _PREAMBLE):
        words = text[max(sentence.start, body_start) : sentence.end]
        if _HEADING.search(tokenize(words)) or (not prose and AUTHOR.fullmatch(words.strip())):
            end = sentence.end
        elif (prose := prose + (count_small_words(words) >= WORDS_OF_PROSE)) > allowed:
            return end
    return end if prose or is_headed else len(text)


def _passages(sentences: Sequence[Sentence], preamble_end: int) -> Iterator[tuple[int, int]]:
    """None runs on from the preamble, however short that is: there the model finds parties, but no statutes."""
    start = end = 0
    for sentence in sentences:
        longest = _PREAMBLE if sentence.start < preamble_end else _PASSAGE
        if end > start and (sentence.end - start > longest or start < preamble_end <= sentence.start):
            yield start, end
            start = sentence.start
        end = sentence.end
    yield start, end
