"""Section 4.1: drop header and footer, part stuck syllables, settle tone placement, and segment sentences and words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

from glossator.document import Source
from glossator.models.subwords import word_sizes
from glossator.text.spelling import fold, with_early_tones
from glossator.vietnam.citations.identity import read_header
from glossator.vietnam.grammar import tokenize
from glossator.vietnam.structure import sentences
from glossator.vietnam.structure.parsing import parse

_FOOTER = re.compile(
    r"(?m)^(?:Nơi nhận\s?:|XÁC THỰC|(?:TM|KT|TL|Q)\. ?[A-ZĐ]{2}|(?:CHỦ TỊCH|BỘ TRƯỞNG|THỦ TƯỚNG)[^a-z\n]*$)"
)
_TOKEN = re.compile(r"\w+(?:[/.&-]\w+)*|\S")
_TONES = dict.fromkeys(map(ord, "\u0300\u0301\u0303\u0309\u0323"))
_SYLLABLE = re.compile(
    r"(?:ngh?|[cgknpt]h|gi|qu|tr|[bcdđghklmnprstvx])?"
    r"(?:(?:iê|yê|uô|ươ|uyê|oa|oă|oe|oo|uâ|uê|uy|[aăâeêioôơuưy])(?:ch|ng|nh|[cmnpt])?"
    r"|i[au]|ưa|ua|uơ|uy[au]|[iy]êu|uôi|ươ[iu]|oa[ioy]|oeo|uây|[aoôơuư]i|[ae]o|[aâ][uy]|[êư]u)"
)
_LONGEST_STUCK = 21  # three syllables


def prepare(source: Source) -> str:
    """The title, then one sentence a line, with the syllables of each word joined by "_"."""
    tokens = tokenize(source.body)
    header = read_header(tokens)
    footer = _FOOTER.search(source.body, tokens.starts[header.stop])
    body = range(header.stop, tokens.index(footer.start()) if footer else len(tokens))
    known = Counter(re.findall(r"[^\W\d_]+", fold(source.body)))
    breaks = list(sentences.breaks(tokens))
    lines: list[str] = []
    for node in parse(tokens).walk():
        if node.start < node.stop and not node.attached and node.start in body:
            stops = [stop for _, stop in sentences.split(breaks, node.body, node.stop)]
            lines += (_segment(tokens.written(*span), known) for span in pairwise([node.start, *stops]))
    return "\n".join([with_early_tones(header.identity.title or source.name.rpartition("/")[2]), *lines])


def _segment(sentence: str, known: Counter[str]) -> str:
    tokens = _TOKEN.findall(sentence.replace("_", " "))
    syllables = [with_early_tones(syllable) for token in tokens for syllable in unstick(token, known)]
    sizes = word_sizes(syllables) if syllables else []
    return " ".join("_".join(syllables[end - size : end]) for end, size in zip(accumulate(sizes), sizes, strict=True))


def unstick(word: str, known: Counter[str]) -> list[str]:
    """Part "quyđịnh". Of several ways, only the one whose syllables the document has elsewhere; else none."""
    if word.isascii() or word.isupper() or not word.isalpha() or len(word) > _LONGEST_STUCK or _is_syllable(word):
        return [word]
    ways = list(_partitions(word, 3))
    ways = [way for way in ways if len(way) == min(map(len, ways))]
    attested = [way for way in ways if all(known[syllable.lower()] for syllable in way)]
    return next((choice[0] for choice in (ways, attested) if len(choice) == 1), [word])


def _partitions(word: str, most: int) -> Iterator[list[str]]:
    if _is_syllable(word):
        yield [word]
    for cut in range(1, len(word)) if most > 1 else ():
        if _is_syllable(word[:cut]):
            yield from ([word[:cut], *rest] for rest in _partitions(word[cut:], most - 1))


def _is_syllable(letters: str) -> bool:
    marked = unicodedata.normalize("NFD", letters.lower())
    toneless = marked.translate(_TONES)
    return len(marked) - len(toneless) <= 1 and bool(_SYLLABLE.fullmatch(unicodedata.normalize("NFC", toneless)))
