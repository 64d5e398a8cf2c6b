"""When something happens: on a date, on signing, some days after it, or when this document starts."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from glossator.vietnam.dates import DATE, to_date
from glossator.vietnam.spelling import Spellings

THIS_DOCUMENT = (
    r"(?:bộ luật|luật|hiến pháp|pháp lệnh|nghị định|(?:thông tư|nghị quyết)(?: liên tịch)?|quyết định|chỉ thị|văn bản)"
    r" này"
)
_FROM = r"(?:(?:bắt đầu |kể |tính )?(?:từ|vào) |kể )"
_SIGNING = (
    rf"(?:(?:ngày|khi|thời điểm) )?(?:{THIS_DOCUMENT} )?(?:được )?"
    rf"(?:(?:quốc hội|ủy ban thường vụ quốc hội|hội đồng nhân dân"
    r"(?: \w+){0,4}) )?(?:biểu quyết )?(?:ký|ban hành|thông qua)"
)
_AFTER_DAYS = re.compile(
    rf"sau (?P<days>\d{{1,3}}|mười lăm|bốn mươi lăm|mười)(?: \([^)]{{0,30}}\))? ngày ?,? ?{_FROM}"
    rf"(?P<signing>{_SIGNING})?"
)
_NUMBER_WORDS = {"mười": 10, "mười lăm": 15, "bốn mươi lăm": 45}
_ON_SIGNING = re.compile(rf"(?:ngay )?{_FROM}{_SIGNING}")
_WITH_START = re.compile(
    rf"(?:{_FROM}(?:(?:ngày|khi|thời điểm) )?|khi )(?:(?:[^\W\d]+ ){{1,4}}này (?:bắt đầu )?có hiệu lực"
    rf"|có hiệu lực (?:thi hành )?của {THIS_DOCUMENT})"
)
_ON_DATE = re.compile(
    rf"(?:{_FROM}(?:\d{{1,2}} giờ (?:\d+ phút )?)?|(?P<after>(?:kể từ )?sau ))?(?=ngày ?:? ?\d|\d)(?:ngày ?:? ?)?"
)
_UNTIL = re.compile(r"đến (?:hết )?(?=ngày ?\d|\d)|đến (?P<before>trước )(?=ngày)|đến hết năm (?P<year>\d{4})")
_PERIOD = re.compile(
    r"trong (?:thời hạn |thời gian |vòng )?(?P<count>\d{1,3})(?: \([^)]{0,30}\))? (?P<unit>ngày|tháng|năm)"
)
PHRASE = re.compile(rf"{_FROM}|sau (?:\d|mười|bốn|ngày|khi)|khi |theo ")
"""How any statement of time starts, also one that gives no date."""


@dataclass(frozen=True, slots=True)
class Timing:
    day: date | None = None
    with_start: bool = False


WITH_START = Timing(with_start=True)


@dataclass(frozen=True, slots=True)
class Length:
    months: int
    days: int

    def last_day(self, first_day: date) -> date:
        years, month = divmod(first_day.month - 1 + self.months, 12)
        return date(first_day.year + years, month + 1, 1) + timedelta(first_day.day - 2 + self.days)


def read_timing(spellings: Spellings, at: int, issued: date | None) -> Timing:
    """The time that is stated at an offset. One that the text does not fix, such as publication, has no day."""
    folded = spellings.folded
    if _WITH_START.match(folded, at):
        return WITH_START
    if delay := _AFTER_DAYS.match(folded, at):
        days = timedelta(_NUMBER_WORDS.get(delay["days"]) or int(delay["days"]))
        origin = issued if delay["signing"] else to_date(DATE.match(spellings.bare, delay.end()))
        return Timing(origin and origin + days)
    if _ON_SIGNING.match(folded, at):
        return Timing(issued)
    on = _ON_DATE.match(folded, at)
    day = to_date(DATE.match(spellings.bare, on.end())) if on else None
    return Timing(day + timedelta(1) if day and on and on["after"] else day)


def read_eve(spellings: Spellings, at: int) -> date | None:
    """The day before the date at an offset: the last day of something that ends from that date."""
    day = read_timing(spellings, at, None).day
    return day - timedelta(1) if day else None


def read_length(spellings: Spellings, start: int, end: int) -> Length | None:
    """The length of the first period between two offsets, unless one is closed there by a date."""
    period = None if _UNTIL.search(spellings.folded, start, end) else _PERIOD.search(spellings.folded, start, end)
    if not period:
        return None
    count, unit = int(period["count"]), period["unit"]
    return Length(count * {"ngày": 0, "tháng": 1, "năm": 12}[unit], count * (unit == "ngày"))


def read_until(spellings: Spellings, start: int, end: int) -> date | None:
    """The last day of the first period that is closed between two offsets."""
    until = _UNTIL.search(spellings.folded, start, end)
    if until and until["year"]:
        return date(max(1, int(until["year"])), 12, 31)
    day = to_date(DATE.match(spellings.bare, until.end())) if until else None
    return day - timedelta(1) if day and until and until["before"] else day
