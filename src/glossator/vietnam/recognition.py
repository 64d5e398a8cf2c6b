"""Whether a text is Vietnamese legislation, or Vietnamese text that cites it."""

import re

from glossator.vietnam.spelling import fold

_VIETNAMESE_LETTER = re.compile("[ăđơưạ-ỹ]")
_LEGAL = re.compile(
    r"(?:nghị định|thông tư|quyết định|nghị quyết|chỉ thị|công văn)\s+(?:liên tịch\s+)?(?:số|này|\d)"
    r"|(?<!pháp )(?<!kỷ )(?<!quy )\bluật (?!sư|chơi|lệ|pháp)\w|hiến pháp|pháp lệnh|^điều \d+\s?[.:]|khoản \d+,? điều"
    r"|cộng hòa xã hội chủ nghĩa việt nam|\d/\d{4}/[a-zđ]{2}",
    re.MULTILINE,
)
_OPENING, _READ = 2_000, 200_000  # characters; the opening nearly always settles it


def is_legal_text(text: str) -> bool:
    sample = text[: _READ : 1 + min(len(text), _READ) // _OPENING].lower()
    is_vietnamese = len(_VIETNAMESE_LETTER.findall(sample)) > 0.02 * len(sample)
    return is_vietnamese and any(_LEGAL.search(fold(text[:length])) for length in (_OPENING, _READ))


def lacks_accents(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:nghi dinh|thong tu|bo luat|can cu luat)\b", text[:_READ]))
