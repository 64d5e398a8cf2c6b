"""Find the operative clauses of a sentence: a verb that changes the law, its operands, its time and exceptions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from glossator.document import Action
from glossator.vietnam.reading import Statement
from glossator.vietnam.spelling import Spellings, any_of
from glossator.vietnam.timing import PHRASE, THIS_DOCUMENT

_VERBS: dict[str, Action] = {
    "sửa đổi": "amends",
    "bổ sung": "inserts",
    "thay thế": "ends",
    "thay": "amends",
    "bãi bỏ": "ends",
    "hủy bỏ": "ends",
    "chấm dứt hiệu lực": "ends",
    "hết hiệu lực": "ends",
    "không còn hiệu lực": "ends",
    "bỏ": "amends",
    "đính chính": "corrects",
    "ngưng hiệu lực": "suspends",
    "ngừng hiệu lực": "suspends",
    "tạm ngưng hiệu lực": "suspends",
    "tạm ngừng hiệu lực": "suspends",
    "đình chỉ việc thi hành": "suspends",
    "đình chỉ thi hành": "suspends",
    **{
        f"{verb} {what}": "suspends"
        for verb in ("tạm dừng", "tạm ngừng", "tạm ngưng", "tạm đình chỉ", "ngừng", "ngưng", "dừng", "chưa")
        for what in ("thi hành", "thực hiện", "áp dụng", "việc thi hành", "việc thực hiện", "việc áp dụng")
    },
    "lùi hiệu lực": "suspends",
    "lùi thời điểm có hiệu lực": "suspends",
    "tiếp tục có hiệu lực": "continues",
    "vẫn còn hiệu lực": "continues",
    "vẫn có hiệu lực": "continues",
    "giữ nguyên hiệu lực": "continues",
    "có hiệu lực trở lại": "continues",
    "khôi phục hiệu lực": "continues",
    "kéo dài hiệu lực": "continues",
    "kéo dài thời hạn áp dụng": "continues",
    "kéo dài thời gian thực hiện": "continues",
}
_VERB = rf"{any_of(_VERBS)}\b"
_VERB_LIST = rf"(?P<verbs>{_VERB}(?:\s?(?:,|và|hoặc)?\s?{_VERB})*)(?: thi hành)?"
_WHEN = r"(?P<when>(?:kể )?từ (?:ngày|khi|thời điểm)|khi) "
_WHEN_FIRST = (
    rf"{_WHEN}[^,;]{{0,140}}?(?:\s?,\s?(?:thì )?| thì |(?<=hiệu lực) (?!thi hành)|(?<=thi hành) |(?<=\d{{4}}) )"
)
_OWN_START = (
    rf"{THIS_DOCUMENT} (?:(?:đã )?được [^;]{{0,200}}? và )?có hiệu lực[^;]{{0,160}}?(?: và|\s?[,;]) (?:đồng thời )?"
)
_BEFORE_OPERANDS = re.compile(
    rf"(?:{_WHEN_FIRST})?(?P<self>{_OWN_START}(?:{THIS_DOCUMENT} )?|{THIS_DOCUMENT} (?:sẽ )?)?(?:nay |đồng thời,? )?"
    rf"(?:công bố )?{_VERB_LIST}"
)
# A later verb of the same sentence; one in a list of verbs belongs to some document's title.
_NEXT_VERB = re.compile(
    rf"(?:;\s?(?:và )?(?:đồng thời,? )?|(?<!sửa đổi)(?<!bổ sung)(?<!thay thế)(?<!bãi bỏ)(?:,| và) (?:đồng thời )?"
    rf"(?=(?:bãi bỏ|thay thế) (?!một số|,))){_VERB_LIST}"
)
_AFTER_OPERANDS = re.compile(
    r"(?<!đã )(?<!chưa )(?<!không )(?<!đã bị )(?<!đã được )(?:(?:sẽ |đều |cũng |vẫn ){0,4}(?:bị |được )?"
    r"(?P<verbs>hết hiệu lực|không còn hiệu lực|chấm dứt hiệu lực|(?:tạm )?ngưng hiệu lực|tiếp tục có hiệu lực"
    r"|vẫn (?:còn|có) hiệu lực|giữ nguyên hiệu lực|có hiệu lực trở lại"
    r"|(?:(?<=bị )|(?<=được )|(?<=đều ))(?:bãi bỏ|hủy bỏ)(?! một phần (?:bởi|theo)| bởi| theo| tại)"
    rf"|(?<=được )thay thế(?= (?:bằng|bởi) {THIS_DOCUMENT})"
    r"|(?<=được )(?:sửa đổi|bổ sung|thay thế|đính chính)(?:(?:,| và) (?:sửa đổi|bổ sung))?"
    r"(?= (?:lại )?(?:như sau|thành)))"
    r")(?: thi hành| pháp luật| áp dụng)*\s?,?\s?"
)
_PREDICATE_AFTER_SEMICOLON = re.compile(rf"; [^;]{{1,600}}?(?:{_AFTER_OPERANDS.pattern}|tiếp tục được|vẫn được)")
_SUBJECT_START = re.compile(rf"(?:{_WHEN_FIRST}|{_OWN_START})?")
_EXCEPT = re.compile(
    r"(?:[,(;]\s?(?:ngoại )?|(?<!khấu)(?<!miễn)(?<!loại)(?<!bù)(?<!giảm) "
    r"(?=trừ (?:trường hợp|quy định|các|những|điều|khoản|điểm|nội dung)))(?P<word>trừ)\b"
)
LASTS_LONGER = r"[^;]{0,300}(?:tiếp tục|vẫn |hết hiệu lực|hiệu lực (?:thi hành )?đến)"
_SINGLED_OUT = re.compile(
    r"[,(;]\s?(?P<word>riêng) (?:các |quy định tại )*(?:điều|khoản|điểm|chương|mục|phụ lục)\b"
    rf"(?={LASTS_LONGER})"
)
_NEW_TEXT = re.compile(r'như sau|\b(?:bằng|thành) (?:các )?(?:cụm từ|từ|phụ lục|mẫu|biểu|danh mục|điều|khoản|điểm|")')
FROM_WHEN = re.compile(r"(?:kể )?từ (?:ngày|khi|thời điểm) ")
_PHRASE_IN_QUOTES = re.compile(r'"(?<=.")[^"\n]{1,600}"')
_ANY_VERB = re.compile(_VERB)


@dataclass(frozen=True, slots=True)
class Clause:
    action: Action
    operands: range
    remainder: range
    """What follows a verb that comes after its operands."""
    when: int | None = None
    """Where its time is stated."""
    exception: range = range(0)
    replaces: bool = False
    mixed: bool = False
    """Several verbs share the operands, as in a heading, so the details lie below it."""
    by_itself: bool = True
    """This document is what replaces the operands; otherwise new text does, which only amends."""


def blank_quotations(spellings: Spellings) -> str:
    """Words that are only quoted, as in `Bỏ cụm từ "…"`, are no verbs and no operands."""
    return _PHRASE_IN_QUOTES.sub(lambda phrase: '"' + "\0" * (len(phrase[0]) - 2) + '"', spellings.folded)


def find_clauses(wording: str, statement: Statement) -> Iterator[Clause]:
    start, end = statement.start, statement.end
    if not _ANY_VERB.search(wording, start, end):
        return
    if wording.startswith(("trừ ", "ngoại trừ "), start) and statement.mentions:
        comma = wording.rfind(", ", start, statement.mentions[0].start)
        clauses = _clauses(wording, comma + 2, end) if comma >= 0 else ()
        yield from (replace(clause, exception=range(start, comma)) for clause in clauses)
    else:
        yield from _clauses(wording, start, end)


def _clauses(wording: str, start: int, end: int) -> Iterator[Clause]:
    verb = _BEFORE_OPERANDS.match(wording, start, end)
    if not verb:
        yield from _verb_last(wording, start, end)
        return
    when, by_itself = verb.start("when") if verb["when"] else None, bool(verb["self"])
    while verb:
        following = _NEXT_VERB.search(wording, verb.end(), end)
        stop = following.start() if following else end
        exception = find_exception(wording, verb.end(), stop)
        # In "Bãi bỏ A; B tiếp tục có hiệu lực", B has a verb of its own.
        predicate = _PREDICATE_AFTER_SEMICOLON.search(wording, verb.end(), exception.start or stop)
        rest = range(predicate.start() + 2, stop) if predicate else range(0)
        stop, exception = (predicate.start(), range(0)) if predicate else (stop, exception)
        last_phrases = list(
            FROM_WHEN.finditer(wording, max(verb.end(), (exception.start or stop) - 120), exception.start or stop)
        )
        action, mixed = _action(verb["verbs"])
        replaces = "thay thế" in verb["verbs"]
        if replaces and not by_itself and _NEW_TEXT.search(wording, verb.end(), stop):
            action = "amends"
        if by_itself and action == "amends" and "sửa đổi" not in verb["verbs"] and "bổ sung" not in verb["verbs"]:
            action, mixed = "ends", False  # "Thông tư này bãi bỏ và thay thế …"
        stated = when if when is not None else last_phrases[-1].start() if last_phrases else None
        yield Clause(
            action, range(verb.end(), stop), range(verb.end(), stop), stated, exception, replaces, mixed, by_itself
        )
        yield from _verb_last(wording, rest.start, rest.stop) if rest else ()
        verb = following


def _verb_last(wording: str, start: int, end: int) -> Iterator[Clause]:
    opening = _SUBJECT_START.match(wording, start, end)
    assert opening  # the pattern may match nothing
    start, when = opening.end(), opening.start("when") if opening["when"] else None
    singles_out = None
    while verb := _AFTER_OPERANDS.search(wording, start, end):
        if singles_out is None:  # what does not follow the first verb follows no later one
            singles_out = bool(_SINGLED_OUT.search(wording, verb.start(), end))
        semicolon = wording.find(";", verb.end(), end)
        stop = semicolon if semicolon >= 0 and _AFTER_OPERANDS.search(wording, semicolon, end) else end
        if _EXCEPT.search(wording, verb.start(), stop + 8) or singles_out:
            stop = end
        stated = verb.end() if PHRASE.match(wording, verb.end()) or wording.startswith("ngày", verb.end()) else when
        action, _ = _action(verb["verbs"])
        replaces = verb["verbs"] == "thay thế"
        if replaces and not wording.startswith(("bằng", "bởi"), verb.end()):
            action = "amends"
        exception = find_exception(wording, start, verb.start()) or find_exception(wording, verb.end() - 2, stop)
        yield Clause(action, range(start, verb.start()), range(verb.end(), stop), stated, exception, replaces)
        start = stop + 1


def _action(verbs: str) -> tuple[Action, bool]:
    actions = {_VERBS[verb] for verb in _ANY_VERB.findall(verbs)}
    return (actions.pop(), False) if len(actions) == 1 else ("amends", "ends" in actions)


def find_exception(wording: str, start: int, end: int) -> range:
    found = _EXCEPT.search(wording, start, end) or _SINGLED_OUT.search(wording, start, end)
    if not found:
        return range(0)
    closing = wording.find(")", found.end(), end) if found[0].startswith("(") else -1
    return range(found.start("word"), closing if closing >= 0 else end)
