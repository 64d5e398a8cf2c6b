"""Which of the documents in a clause its verb acts on.

"Nghị định X hướng dẫn Luật Y hết hiệu lực" ends X alone, and so does "X, đã được sửa đổi theo Y, hết hiệu lực".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from glossator.vietnam.keys import Rank, rank
from glossator.vietnam.mentions import Mention
from glossator.vietnam.provisions import Provision, Run
from glossator.vietnam.reading import Statement

_NOTHING = re.compile(
    r"[\s,:(|-]*(?:(?:và|riêng|công bố|các|cho|cả|toàn bộ|toàn văn|những|thì|thi hành|của|hiệu lực|việc|từ|số|\d+"
    r"|văn bản(?= các| \w+ \w+ số)"
    r"|(?:nội dung )?(?:được )?quy định (?:tại|của|ở)|nội dung (?:tại|của)|(?:điều|khoản|điểm)(?= từ))\b[\s,:|]*)*"
)
_WORDS = re.compile(
    r"[\s,]*(?:các |một số |một )?(?:cụm từ|từ\b(?! điều| khoản| điểm)|câu|đoạn|khổ|dấu|chữ|tên|gạch đầu dòng|\")"
)
_MATTERS = re.compile(
    r"[\s,]*(?:và )?(?:các |những |toàn bộ )?(?:một (?:số|phần)|quy định|nội dung|quy chế|quy chuẩn|quy trình|qcvn"
    r"|điều lệ"
    r"|hệ thống biểu|danh mục|phụ lục|biểu|bảng|mẫu|định mức|thủ tục|phần|điều|khoản|điểm|chương|mục|tiết|số thứ tự"
    r"|tiêu chuẩn)\b"
)
# "… từ ngày Luật X hết hiệu lực", "các quy định trái với Luật X": X is a yardstick, and nothing is done to it.
_YARDSTICK = re.compile(
    r"(?:từ ngày|đến ngày|trước ngày|khi|thời điểm|với|(?<!kèm )theo(?: quy định (?:của|tại))?|hướng dẫn|thi hành"
    r"|thực hiện"
    r"|chi tiết) $|văn bản (?:quy phạm|trái|của|do)"
)
_SEPARATOR = re.compile(r"(?:,|\bvà|\bcùng|\bhoặc)\s*(?:các |toàn bộ |số |từ )*$")
_ONLY_SEPARATOR = re.compile(r"[\s,)]*(?:và |hoặc )?(?:tại |theo |bởi |các |số )*")
_AMENDED_BY = re.compile(
    r"(?:được|đã) (?:sửa đổi|bổ sung|bãi bỏ|thay thế|đính chính)[^;]{0,70}?\b(?:theo|bởi|tại|bằng)"
    r"(?: quy định (?:tại|của))? (?:các )?$"
)
_IN_TITLE = re.compile(r"(?:sửa đổi|bổ sung|hướng dẫn|chi tiết|thi hành|thực hiện|một số điều|bãi bỏ)[^;]{0,120}$")
_OWN_TITLE = re.compile(r"[^;]{0,80}?\b(?:(?P<amending>sửa đổi|bổ sung)|quy định|hướng dẫn|về|ban hành)\b")
_ATTACHED = re.compile(r"quy chế|điều lệ|quy định|quy trình|quy chuẩn|kèm theo")
_NOT_ENDED = re.compile(r"\b(?:không|chưa|trình(?: \w+){2,4}|đề (?:nghị|xuất)|kiến nghị) (?:thay thế|bãi bỏ|hủy bỏ) $")
_LIVES_ON = re.compile(r",? (?>vẫn (?:được )?|(?:được )?tiếp tục (?:được )?)+(?:áp dụng|thực hiện)")
_ITS_RULES = re.compile(r"(?:quy định|nội dung) (?:tại|của|ở) $")
_LIMITS = r"trái (?:với|quy định)|không (?:còn )?phù hợp|liên quan (?:đến|tới)"
_LIMITED_AT_ONCE = re.compile(rf"(?: của chính phủ)?,? (?:mà )?(?:{_LIMITS}|trên địa bàn|đối với|trong phạm vi)")
_LIMITED_LATER = re.compile(rf" về |[^;]{{0,400}}?(?:{_LIMITS})")
_LONGEST_GAP = 1500


class Extent(Enum):
    EXACT = auto()
    """The document, or the provisions listed."""
    MATTERS = auto()
    """Some of what they say: "các quy định về phí tại …"."""
    WORDS = auto()
    """Some of their words: "cụm từ … tại …"."""
    OTHER = auto()
    """Something else, such as a licence granted under them."""


@dataclass(slots=True)
class Operand:
    mention: Mention | None
    """None where a heading or the title names the document."""
    provisions: list[Provision]
    extent: Extent
    certain: bool = True
    amended_by: list[Mention] = field(default_factory=list)


@dataclass(slots=True)
class Operands:
    acted_on: list[Operand] = field(default_factory=list)
    bystanders: list[Mention] = field(default_factory=list)
    """Mentions that the wording clearly leaves alone."""


def find_operands(
    wording: str, statement: Statement, start: int, end: int, skip: range = range(0), one_subject: bool = False
) -> Operands:
    """`wording` is the folded text with quoted phrases blanked. An item of a list usually has `one_subject`."""
    found = Operands()
    pending: list[Operand] = []  # provisions that wait for their document
    subject: Operand | None = None
    previous: Mention | None = None
    in_chain = False  # among the amenders of the subject
    titled = False  # the subject's title names documents of its own rank, so it amends them
    at = start
    for item_start, item_end, item in statement.citations_in(range(start, end)):
        if item_start in skip or wording[item_start] == "\0":
            continue
        if item_start < at:
            found.bystanders += [item] if isinstance(item, Mention) else []  # inside another's name
            continue
        gap = wording[max(at, item_start - _LONGEST_GAP) : item_start]
        at = item_end
        fresh = not (subject or pending) or ";" in gap
        extent = _extent(gap.rpartition(";")[2]) if fresh else pending[-1].extent if pending else Extent.EXACT

        if isinstance(item, Run):
            if fresh or pending or _SEPARATOR.search(gap[-20:]):
                pending.append(Operand(None, list(item.provisions), extent))
            continue
        provisions = [provision for run in item.runs for provision in run.provisions]
        # "Điều 2 of X, which amends A; B; C": the semicolons may be those of X's title.
        certain: bool | None = not (titled and subject and subject.provisions and not provisions)
        if subject and previous and not fresh and not pending:
            in_chain = bool(_AMENDED_BY.search(gap[-150:])) or (in_chain and _continues_chain(wording, gap, item, end))
            if in_chain:
                subject.amended_by += [item] if previous is subject.mention or subject.amended_by else []
                certain = None
            else:
                certain = _stands_alone(gap, item, previous, subject, titled)
                if certain is False and (one_subject or (subject.provisions and not provisions)):
                    certain = None
                if certain is None and not _SEPARATOR.search(gap[-20:]) and not _IN_TITLE.search(gap[-160:]):
                    previous = item
                    continue  # neither acted on nor clearly left alone: the model's label decides
            extent = subject.extent if provisions or subject.extent != Extent.EXACT else extent
        previous = item
        if certain is None:
            titled = titled or bool(
                subject and subject.mention and not in_chain and _rank(item) >= _rank(subject.mention)
            )
            found.bystanders.append(item)
            continue
        if pending and not fresh and not provisions and _ATTACHED.search(gap):
            pending, extent = (
                [],
                Extent.WORDS if extent == Extent.WORDS else Extent.MATTERS,
            )  # articles of an attachment
        elif pending and not provisions and (fresh or _ONLY_SEPARATOR.fullmatch(gap)):
            certain = False  # "Điều 5 và Thông tư X": of X, or of the document that is being amended?
        for operand in pending:
            operand.mention = item
        found.acted_on += pending
        if extent == Extent.EXACT and _is_limited(wording, gap, item, end):
            extent = Extent.MATTERS
        operand = Operand(item, provisions, extent, certain)
        if provisions or not pending or not certain:
            found.acted_on.append(operand)
        subject = operand if certain or not subject else subject
        pending, in_chain, titled = [], False, titled and not certain
    found.acted_on += pending
    return found


def _extent(lead: str) -> Extent:
    if _NOTHING.fullmatch(lead[:200]):
        return Extent.EXACT
    if _YARDSTICK.search(lead):
        return Extent.OTHER
    return Extent.WORDS if _WORDS.match(lead) else Extent.MATTERS if _MATTERS.match(lead) else Extent.OTHER


def _is_limited(wording: str, gap: str, item: Mention, end: int) -> bool:
    """As in "các quy định tại X trái với Nghị định này". Further from the number, such words may be X's title."""
    some_rules = not item.runs and _ITS_RULES.search(gap[-30:]) and _LIMITED_LATER.match(wording, item.end, end)
    return bool(some_rules or _LIMITED_AT_ONCE.match(wording, item.end, end))


def left_alone(wording: str, statement: Statement) -> Iterator[Mention]:
    """In a sentence that changes nothing: the laws that amended another, and those said not to end."""
    at, in_chain = statement.start, False
    for mention in statement.mentions:
        gap = wording[max(at, mention.start - 150) : mention.start]
        in_chain = bool(_AMENDED_BY.search(gap) or (in_chain and _ONLY_SEPARATOR.fullmatch(gap)))
        if in_chain or _NOT_ENDED.search(gap) or _LIVES_ON.match(wording, mention.end, statement.end):
            yield mention
        at = max(at, mention.end)


def _continues_chain(wording: str, gap: str, item: Mention, end: int) -> bool:
    """Amenders are listed by number, or by a title that says that they amend."""
    if ")" in gap and "(" not in gap:
        return False
    after = wording[item.end : min(end, item.end + 200)]
    if re.match(r"\s?[,(]?\s?(?:đã )?được (?:sửa đổi|bổ sung)", after):
        return False
    if item.name:
        return "sửa đổi" in item.name.lower() or not _SEPARATOR.search(gap[-20:])
    title = _OWN_TITLE.match(re.split(r"\b(?:luật|nghị định|thông tư) số", after)[0])
    return not title or bool(title["amending"]) or not _SEPARATOR.search(gap[-20:])


def _stands_alone(gap: str, item: Mention, previous: Mention, subject: Operand, titled: bool) -> bool | None:
    """True for the next item of the list, None for a part of the last one's title, False where it may be either."""
    if not _SEPARATOR.search(gap[-20:]):
        return None
    if previous is subject.mention or subject.mention is None:
        return True
    if _rank(item) < _rank(subject.mention):
        return None  # a title names what its document is made under
    return not titled or _order(item) > _order(subject.mention)  # a title cannot name a later document


def _rank(mention: Mention) -> Rank:
    return rank(mention.type, mention.target.number)


def _order(mention: Mention) -> tuple[int, int]:
    serial = re.match(r"\d*", mention.number.serial if mention.number else "")
    return mention.target.year or 0, int(serial[0] or 0) if serial else 0
