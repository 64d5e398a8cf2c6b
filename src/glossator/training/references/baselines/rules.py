"""The automatic labeller of section 4.2: dictionaries for starts, types and relations, and patterns for ends."""

import re
from collections.abc import Iterator, Sequence

from glossator.models.passage import Passage, Segment
from glossator.models.references import Label, Prediction

# The patterns match folded words and punctuation marks, each followed by one space.
_TYPES = {
    "hiến pháp": "constitution",
    "bộ luật": "code",
    "luật": "law",
    "nghị định": "decree",
    "thông tư liên tịch": "joint_circular",
    "thông tư": "circular",
    "quyết định": "decision",
    "pháp lệnh": "ordinance",
    "nghị quyết": "resolution",
}
_NAMED = ("constitution", "code", "law", "ordinance")
_START = re.compile(rf"(?<!\S)(?<!pháp )(?<!kỷ )({'|'.join(_TYPES)}) (?!này |sư )")
_DATE = r"(?:ngày \d+ (?:tháng|[/.-]) \d+ (?:năm|[/.-]) \d{4} |năm \d{4} )"
_NUMBER = r"(?:số (?:: )?)?\d+ (?:[/-] [^\W_]+ (?:\d\d? (?![/-]))?)+"
_NUMBERED = re.compile(rf"{_NUMBER}(?:(?:, )?{_DATE})?")
_NAME_WORD = r"(?!(?:và|của|thì|được|để|có|là|hết|quy định|đã|đối|theo|khi) )[^\W\d]+ "
_DATED_NAME = re.compile(rf"(?:(?!{_START.pattern})(?:[^\W\d]+|,) ){{0,16}}?(?:{_NUMBER}(?:{_DATE})?|{_DATE})")
_NAME = re.compile(rf"(?:{_NAME_WORD}){{1,8}}")
_IN_A_TITLE = re.compile(r"(?:thi hành|một số điều của|hướng dẫn|thực hiện) $")
# What precedes a reference: its lead-in, a line break, and its own paragraph. The first match holds.
_BEFORE = {
    "pursuant_to": re.compile(r"\n(?:- )?căn cứ "),
    "supersedes": re.compile(r"thay thế (?!.*(?:tại|theo) $)"),
    "expires": re.compile(r"bãi bỏ |hủy bỏ |hết hiệu lực .*\n"),
    "amends": re.compile(r"\n(?:điều )?(?:\S+ \. )?(?:sửa đổi|bổ sung) "),
    "guides": re.compile(r"này (?:hướng dẫn|quy định chi tiết) [^.;]*$"),
}
_PROVISION_OF = re.compile(r"(?:điều|khoản|điểm|chương) \S+ (?:của )?$")
_EXPIRES_AFTER = re.compile(r"[^;]*hết hiệu lực ")


class RuleLabeller:
    window = 400

    def predict(self, passages: Sequence[Passage]) -> list[list[Prediction]]:
        return [list(self._label(passage)) for passage in passages]

    def _label(self, passage: Passage) -> Iterator[Prediction]:
        body = [word for word in passage if word.segment == Segment.BODY]
        text = "".join(f"{word.folded} " for word in body)
        lead_in = "".join(f"{word.folded} " for word in passage if word.segment == Segment.LEAD_IN)
        follows_another = False
        for start in _START.finditer(text):
            kind, first = _TYPES[start[1]], text.count(" ", 0, start.start())
            end = _NUMBERED.match(text, start.end())
            if not end and kind in _NAMED:
                undated = _NAME.match(text, start.end()) if body[first].text[0].isupper() else None
                end = _DATED_NAME.match(text, start.end()) or undated
            if end:
                relation = _relation(f"{lead_in}\n{text[: start.start()]}", text[end.end() :], follows_another)
                partial = relation in ("expires", "supersedes") and bool(_PROVISION_OF.search(text, 0, start.start()))
                yield Prediction(first, text.count(" ", 0, end.end()) - 1, Label(kind, relation, partial), 1.0)
                follows_another = True


def _relation(before: str, after: str, follows_another: bool) -> str:
    if follows_another and _IN_A_TITLE.search(before):
        return "none"
    for relation, words in _BEFORE.items():
        if words.search(before):
            return relation
    return "expires" if _EXPIRES_AFTER.match(after) else "refers"
