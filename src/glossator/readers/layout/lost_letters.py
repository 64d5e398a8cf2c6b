"""Text whose letters were lost in saving: `Ngh? ??nh`, `Nghá»‹ Ä‘á»‹nh`. Its citations would be missed unseen."""

import re
import unicodedata
from collections.abc import Iterator, Set
from functools import cache

from glossator.errors import ReadError
from glossator.readers.layout.legacy_fonts import is_syllable

# No sentence of a law, or that cites one, goes far without one of these.
_TELLING = """luật định nghị quyết thông lệnh hiến điều khoản điểm hiệu lực của được ngày tháng năm căn sửa đổi bãi hợp
    đồng nội cộng nghĩa việt quốc hội đến tại với việc phải người trường""".split()  # noqa: SIM905
_TONES = "\u0300\u0301\u0303\u0309\u0323"
_LOST = "[?\ufffd]"
_LOST_BEFORE_LETTER = re.compile(rf"{_LOST}[^\W\d_]")
_PUNCTUATION = "\"'()[],.:;*"
_LONGEST_WORD = 40
# A curly quotation mark or a dash, which is all that English loses.
_MISREAD_MARK = re.compile("â€[œ\x9d˜™“”]")
_FEWEST_MARKS = 3
_OTHER_SCRIPT = re.compile("[^\0-\u036f]{20,}")
_HALVES_OF_UTF_16 = re.compile("(?:[ -~]\0){5}")


def refuse_lost_letters(text: str, vocabulary: Set[str] = frozenset()) -> None:
    """Raises a `ReadError` that quotes the first damaged words. Give `set(text.split())` if it is at hand."""
    if (words := next(_damaged(text, vocabulary or set(text.split())), None)) is not None:
        raise ReadError(
            'its letters were lost in saving, as in "{words}"; save it again from the original, as UTF-8',
            words=" ".join("".join(filter(str.isprintable, word)) for word in words[:60].split()),
        )


def _damaged(text: str, vocabulary: Set[str]) -> Iterator[str]:
    """The text from each place that shows damage, or enough of it to quote."""
    words = {word.strip(_PUNCTUATION) for word in vocabulary if len(word) < _LONGEST_WORD}
    misread = words & _misread_words()
    lost = {word for word in filter(_LOST_BEFORE_LETTER.search, words) if _lost_words().fullmatch(word)}
    for line in text.splitlines() if misread or lost else ():
        # One question mark may be a slip of the hand or of OCR.
        telling = misread | lost if len(_LOST_BEFORE_LETTER.findall(line)) > 1 else misread
        if first := next((word for word in line.split() if word.strip(_PUNCTUATION) in telling), None):
            yield line[line.index(first) :]
    if "â€" in text and len(marks := list(_MISREAD_MARK.finditer(text))) >= _FEWEST_MARKS:
        yield text[marks[0].start() :]
    yield from filter(_is_paired_up, () if text.isascii() else _OTHER_SCRIPT.findall(text))
    if "\0" in text and (halves := _HALVES_OF_UTF_16.search(text)):
        yield text[halves.start() :]


def _is_paired_up(run: str) -> bool:
    """Bytes that are taken for UTF-16 pair up into ideographs, many of which then hold a space."""
    letters = set(filter(str.isalpha, run))
    return len(letters) > 10 and sum(0x20 in divmod(ord(letter), 256) for letter in letters) > len(letters) / 12


@cache
def _lost_words() -> re.Pattern[str]:
    """A code page keeps a letter, takes its accents off, or has a mark for it or for each of its bytes."""

    def spellings(letter: str) -> str:
        if letter.isascii():
            return letter
        kept = "đðd" if letter == "đ" else letter + _tone_apart(letter)[0] + unicodedata.normalize("NFD", letter)[0]
        return f"(?:[{kept}]{_LOST}{{0,2}}|{_LOST}{{1,3}})"

    return re.compile("|".join("".join(map(spellings, word)) for word in _TELLING), re.IGNORECASE)


@cache
def _misread_words() -> frozenset[str]:
    """As they look when they were saved in one encoding and opened in another."""
    words = [form for word in _TELLING for form in (word, word.title(), word.upper())]
    saved = [unicodedata.normalize(form, word).encode() for word in words for form in ("NFC", "NFD")]
    opened = {
        data.decode(page, errors)
        for data in saved
        for page in ("cp1252", "cp1258", "latin_1", "mac_roman", "cp437")
        for errors in ("replace", "ignore")
    }
    opened |= {"".join(map(_tone_apart, word)).encode("cp1258").decode("cp1252") for word in words}
    return frozenset(word for word in opened if not is_syllable(word))


def _tone_apart(letter: str) -> str:
    """As Windows-1258 has it."""
    parts = unicodedata.normalize("NFD", letter)
    vowel = unicodedata.normalize("NFC", "".join(part for part in parts if part not in _TONES))
    return vowel + "".join(part for part in parts if part in _TONES)
