"""When a document and its single provisions start, and when a temporary one stops."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from glossator.vietnam.mentions import Mention
from glossator.vietnam.provisions import Provision
from glossator.vietnam.reading import Reading, Statement
from glossator.vietnam.spelling import any_of
from glossator.vietnam.timing import THIS_DOCUMENT, read_eve, read_timing, read_until

_IN_FORCE = re.compile(
    any_of(["có hiệu lực", "có giá trị thi hành"], not_after=("tiếp tục ", "còn "))
    + r"(?: pháp luật| thi hành| thực hiện| áp dụng)*"
    r"(?: và (?:được )?(?:áp dụng|thực hiện))?\s?[,:]?\s?"
)
_SUBJECT = re.compile(
    rf"(?:hiệu lực[^:.]{{0,30}}[:.]\s?|điều khoản thi hành[:.]?\s?)?(?:{THIS_DOCUMENT}|thông tư|nghị định|quyết định)"
    r"(?: (?:đã )?được [^;]{0,200}?thông qua[^;]{0,80}?(?: và|,))?"
    r"(?: thay thế [^;]{0,600}?(?: và|,))?(?: bắt đầu| sẽ)? $"
)
_PROVISIONS_AS_SUBJECT = re.compile(r"(?:các |riêng )?(?:quy định|nội dung|điều|khoản|điểm|chương|mục|phụ lục)")
_CONDITION = re.compile(rf"(?:ngày|khi|thời điểm) {THIS_DOCUMENT} $")
_EXCEPT = re.compile(r"\b(?:trừ|riêng)\b")
_SOME_MATTERS = re.compile(r"quy định (?:về|liên quan)|nội dung|việc ")
_LAPSES = re.compile(rf"(?:^|{THIS_DOCUMENT} |và )(?:sẽ )?hết hiệu lực(?: thi hành)? ")
_FOR_A_TIME = re.compile(r"(?:thực hiện|áp dụng|có hiệu lực) trong (?:thời (?:gian|hạn) )?(\d{1,2}) năm")
_UNTIL_LINK = re.compile(r"(?:cho )?đến (?:hết |trước )?(?:ngày|năm|\d)")
_PROVISION_LAPSES = re.compile(r"hết hiệu lực(?: thi hành)? |có hiệu lực(?: thi hành)? (?:[^;,]{0,50}? )?(?=đến )")
_SUBJECT_STARTS = re.compile(r"(?: của chính phủ)? (?:sẽ )?có hiệu lực(?: thi hành)? ")
_APPLIES = re.compile(r"áp dụng|đối với|kỳ tính|các ")


@dataclass(frozen=True, slots=True)
class Start:
    statement: Statement
    provisions: tuple[Provision, ...]
    """Empty for the whole document."""
    day: date | None
    partial: bool = False


@dataclass(frozen=True, slots=True)
class Lapse:
    statement: Statement
    last_day: date | None
    explicit: bool
    provisions: tuple[Provision, ...] = ()


class Commencement:
    def __init__(self, reading: Reading) -> None:
        self.starts = list(_find_starts(reading))
        """Quoted ones too: those move the start of the amended document."""
        self._own = [start for start in self.starts if not start.statement.paragraph.quoted]
        self._first_naming = {
            provision.steps: i for i, start in reversed(list(enumerate(self._own))) for provision in start.provisions
        }
        self.main = next((start for start in self._own if not start.provisions), None)
        is_anothers = reading.header.identity.type == "consolidated_text"
        self.day = self.main.day if self.main and not is_anothers else None

    def of(self, provision: Provision) -> date | None:
        """The day on which one of the document's own provisions starts."""
        enclosing = (provision.steps[:depth] for depth in range(len(provision.steps) + 1))
        apart = [self._first_naming[steps] for steps in enclosing if steps in self._first_naming]
        return self._own[min(apart)].day if apart else self.day


def _find_starts(reading: Reading) -> Iterator[Start]:
    folded, issued = reading.spellings.folded, reading.header.identity.issued
    for i, statement in enumerate(reading.statements):
        if statement.paragraph.attached:
            break
        subject_start = statement.start
        for verb in _IN_FORCE.finditer(folded, statement.start, min(statement.end, statement.start + 3000)):
            if _CONDITION.search(folded, max(0, verb.start() - 50), verb.start()):
                continue
            day = read_timing(reading.spellings, verb.end(), issued).day
            subject = range(subject_start, verb.start())
            is_timed = day or folded.startswith(("từ", "kể từ"), verb.end())
            if subject_start == statement.start and _SUBJECT.match(folded, subject.start, subject.stop):
                yield Start(statement, (), day)
            elif is_timed and (provisions := _own_provisions(reading, i, subject)):
                yield Start(statement, provisions, day, bool(_SOME_MATTERS.search(folded, subject.start, subject.stop)))
            subject_start = verb.end()


def _own_provisions(reading: Reading, index: int, subject: range) -> tuple[Provision, ...]:
    """The provisions of this document that are the subject of a statement, or are listed below it."""
    folded, statement = reading.spellings.folded, reading.statements[index]
    is_of_another = any(mention.runs and mention.start in subject for mention in statement.mentions)
    if is_of_another or (subject.start == statement.start and not _PROVISIONS_AS_SUBJECT.match(folded, subject.start)):
        return ()
    runs = [run for run in statement.internal + statement.loose if run.start in subject]
    if not runs and folded[statement.end - 1] == ":":
        runs = [run for item in _items(reading, index) for run in item.internal + item.loose]
    located = (provision.seen_from(statement.paragraph.provision) for run in runs for provision in run.provisions)
    return tuple(filter(None, located))


def find_lapse(reading: Reading, start: Start) -> Lapse | None:
    """The end that a temporary document sets for itself, in the article in which it starts."""
    spellings, folded = reading.spellings, reading.spellings.folded
    first = reading.statements.index(start.statement)
    article = start.statement.paragraph.provision.steps[:1]
    for statement in reading.statements[first : first + 12]:
        own_subject = statement is start.statement or re.compile(THIS_DOCUMENT).match(folded, statement.start)
        if not own_subject or statement.paragraph.provision.steps[:1] != article or statement.paragraph.quoted:
            continue
        cuts = [found.start() for found in [_EXCEPT.search(folded, statement.start, statement.end)] if found]
        end = min([statement.end, *cuts, *(mention.start for mention in statement.mentions)])
        if until := _UNTIL_LINK.search(folded, statement.start, end):
            limited = _APPLIES.search(folded, statement.start, until.start())
            return Lapse(statement, read_until(spellings, until.start(), end), explicit=not limited)
        if lapses := _LAPSES.search(folded, statement.start, end):
            last_day = read_eve(spellings, lapses.end())
            return Lapse(statement, last_day, explicit=bool(last_day))
        if (period := _FOR_A_TIME.search(folded, statement.start, end)) and start.day:
            anniversary = date(start.day.year + int(period[1]), start.day.month, 1).toordinal() + start.day.day - 1
            return Lapse(statement, date.fromordinal(anniversary - 1), explicit=False)
    return None


def find_provision_lapses(reading: Reading) -> Iterator[Lapse]:
    """As in "Điều 5 Nghị định này có hiệu lực đến hết ngày …"."""
    spellings, folded = reading.spellings, reading.spellings.folded
    for i, statement in enumerate(reading.statements):
        is_own = statement.internal and not (statement.paragraph.quoted or statement.paragraph.attached)
        verb = _PROVISION_LAPSES.search(folded, statement.start, statement.end) if is_own else None
        if not verb or any(mention.start < verb.start() for mention in statement.mentions):
            continue
        last_day = read_eve(spellings, verb.end()) or read_until(spellings, verb.end(), statement.end)
        if last_day and (provisions := _own_provisions(reading, i, range(statement.start, verb.start()))):
            limited = _SOME_MATTERS.search(folded, statement.start, verb.start())
            yield Lapse(statement, last_day, not limited, provisions)


def find_postponements(reading: Reading) -> Iterator[tuple[Statement, Mention, date]]:
    """Sentences that give another document a start that is still to come."""
    issued = reading.header.identity.issued
    for statement in reading.statements:
        for subject in statement.mentions[:1] if issued and not statement.paragraph.quoted else ():
            verb = _SUBJECT_STARTS.match(reading.spellings.folded, subject.end, statement.end)
            day = read_timing(reading.spellings, verb.end(), None).day if verb else None
            if subject.start == statement.start and subject.number and day and issued and day > issued:
                yield statement, subject, day


def _items(reading: Reading, lead_in: int) -> Iterator[Statement]:
    paragraph = reading.statements[lead_in].paragraph
    for statement in reading.statements[lead_in + 1 : lead_in + 200]:
        if paragraph not in statement.paragraph.ancestors():
            break
        yield statement
