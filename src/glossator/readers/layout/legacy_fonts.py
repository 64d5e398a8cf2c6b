"""Text typed in TCVN3 (.VnTime) or VNI fonts, whose bytes pose as Western letters: `NghÞ ®Þnh`, `Nghò ñònh`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from functools import cache, lru_cache
from itertools import chain, filterfalse

from glossator.readers.layout.normal_forms import composed

_GRAVE, _ACUTE, _TILDE, _HOOK, _DOT, _CIRCUMFLEX, _BREVE = "\u0300\u0301\u0303\u0309\u0323\u0302\u0306"
_TONES = _GRAVE + _HOOK + _TILDE + _ACUTE + _DOT

# Each table is keyed by the characters that the bytes stand for in Windows-1252.
_TCVN3 = dict(
    zip(
        "¡¢£¤¥¦§¨©ª«¬\xad®µ¶·¸¹»¼½¾ÆÇÈÉÊËÌÎÏÐÑÒÓÔÕÖ×ØÜÝÞßáâãäåæçèéêëìíîïñòóôõö÷øùúûüýþ−∙μ",
        "ĂÂÊÔƠƯĐăâêôơưđàảãáạằẳẵắặầẩẫấậèẻẽéẹềểễếệìỉĩíịòỏõóọồổỗốộờởỡớợùủũúụừửữứựỳỷỹýỵưãà",
        strict=True,
    )
)
_VNI_LOWER = {
    **dict(zip("øûõùï", _TONES, strict=True)),
    **{key: _CIRCUMFLEX + tone for key, tone in zip("âàåãáä", ["", *_TONES], strict=True)},
    **{key: _BREVE + tone for key, tone in zip("êèúüéë", ["", *_TONES], strict=True)},
    **dict(zip("ôöñæóòî", "ơưđỉĩịỵ", strict=True)),
}
_VNI = _VNI_LOWER | {key.upper(): letters.upper() for key, letters in _VNI_LOWER.items()}

_TONE = re.compile(f"[{_TONES}]")
_SYLLABLE = re.compile(
    r"(?:ngh?|[ckpt]h|g[hi]|nh|qu|tr|[bcdđghklmnprstvx])?"
    r"(?:(?:[aăâeêioôơuư]|iê|yê|uô|ươ|o[aăe]|u[âêy]|uyê)(?:ch?|ng?|nh|[mpt])"
    r"|[aeêioôơuưy]|a[iouy]|â[uy]|eo|êu|i[au]|[iy]êu|o[aei]|oa[iy]|[ôơ]i|u[aêiyơ]|uây|uôi|uy[au]|ư[aiu]|ươ[iu])"
)
_LONGEST_SYLLABLE = 16  # with each accent a character of its own
_NON_ASCII_WORD = re.compile(r"(?<![^\s\d!-@\[-`{-~“”‘’–—…])[A-Za-z]*[^\s\0-\x7f“”‘’–—…][^\s\d!-@\[-`{-~“”‘’–—…]*")
_CODE = re.compile("[A-Z]+Đ[A-Z]*")  # as in 15/2020/NĐ-CP
_COMMON = frozenset(
    """của và các được định điều luật ngày tháng năm số phủ chính cứ căn hiệu lực với không quyết nghị những
    trường hợp việc này tại khoản tư bộ""".split()  # noqa: SIM905
)


def is_syllable(word: str) -> bool:
    if len(word) > _LONGEST_SYLLABLE:
        return False
    bare, tones = _TONE.subn("", unicodedata.normalize("NFD", word.lower()))
    return tones <= 1 and bool(_SYLLABLE.fullmatch(unicodedata.normalize("NFC", bare)))


def to_unicode(lines: Sequence[str], vocabulary: Set[str] = frozenset()) -> list[str]:
    """Convert the words that are in a legacy font. A document may mix them with Unicode ones, which stay.

    Give the lines' `vocabulary`, as white space parts it, if it is at hand.
    """
    tokens = vocabulary or set("\n".join(lines).split())
    foreign = set(chain.from_iterable(map(_foreign_words, filterfalse(str.isascii, tokens))))
    converted = list(lines)
    for tables in _fonts():
        common = [len({_convert(word, table).lower() for word in foreign} & _COMMON) for table in tables]
        if max(common) >= 2:
            table = max(tables, key=lambda table: sum(is_syllable(_convert(word, table)) for word in foreign))
            words = set(_NON_ASCII_WORD.findall(" ".join(tokens)))
            converted = list(_convert_lines(converted, words, table))
    return converted


@lru_cache(maxsize=2**15)
def _foreign_words(token: str) -> tuple[str, ...]:
    return tuple(word for word in _NON_ASCII_WORD.findall(token) if not _is_unicode(word))


@cache
def _fonts() -> list[list[dict[int, str]]]:
    """Each font's table for either code page in which a plain-text file may have been decoded."""

    def in_1258(key: str) -> str:
        return key.encode("cp1252").decode("cp1258") if ord(key) < 256 else key

    return [
        [str.maketrans(table), str.maketrans({in_1258(key): letters for key, letters in table.items()})]
        for table in (_TCVN3, _VNI)
    ]


def _convert(word: str, table: dict[int, str]) -> str:
    converted = composed(word.translate(table))
    # TCVN3 has no capitals with tones: a second font drew the small letters large.
    plain = [letter for letter in word if letter.isascii()]
    return converted.upper() if len(plain) > 1 and "".join(plain).isupper() else converted


def _is_unicode(word: str) -> bool:
    if _CODE.fullmatch(word):
        return True
    return is_syllable(word) and (word[1:].islower() or word.isupper() or word.islower())


def _convert_lines(lines: Sequence[str], words: set[str], table: dict[int, str]) -> Iterator[str]:
    converted = {word: _convert(word, table) for word in words}
    # 1 for a word that makes sense only when converted, -1 for one that does only as it is, else 0.
    evidence = {word: is_syllable(converted[word]) - _is_unicode(word) for word in words}
    evidence |= {word: -1 for word in words if any(letter > "\xff" and ord(letter) not in table for letter in word)}
    legacy = sum(evidence.values()) > 0

    def choose(word: re.Match[str]) -> str:
        vote = evidence.get(word[0], -1)
        return converted[word[0]] if vote > 0 or (vote == 0 and legacy) else word[0]

    for line in lines:
        votes = sum(evidence.get(word, -1) for word in _NON_ASCII_WORD.findall(line))
        legacy = votes > 0 if votes else legacy  # a doubtful word follows its line, and a doubtful line the last
        yield _NON_ASCII_WORD.sub(choose, line)
