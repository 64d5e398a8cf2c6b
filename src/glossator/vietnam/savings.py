"""Saving clauses: "trừ Điều 75 của Luật A" keeps a provision alive; "trừ Điều 96 của Luật này" is only transitional."""

import re
from dataclasses import replace
from datetime import date

from glossator.document import Effect
from glossator.vietnam.reading import Reading, Statement
from glossator.vietnam.timing import read_eve, read_until

_TRANSITIONAL = re.compile(r"trừ (?:các |những )?trường hợp|chuyển tiếp")
_CONTINUES = re.compile(r"tiếp tục có hiệu lực|^riêng")
_ENDS_LATER = re.compile(r"hết hiệu lực(?: thi hành)? ")
_MOST_ITEMS = 200


def find_saving(
    reading: Reading,
    wording: str,
    ending: Effect,
    statement: Statement,
    exception: range,
    *,
    ends_one: bool = True,
    is_item: bool = False,
) -> Effect | None:
    """What an exception keeps in force of the document that `ending` ends.

    `ends_one` says that the clause ends no other document, and `is_item` that the exception is an item of a list.
    """
    if not exception or ending.action != "ends":
        return None
    words = wording[exception.start : exception.stop]
    is_transitional = bool(_TRANSITIONAL.search(words))
    mentions = [mention for mention in statement.mentions[:_MOST_ITEMS] if mention.start in exception]
    named = [mention for mention in mentions if mention.target.key == ending.target.key]
    if is_transitional:  # it points to the new laws, whose names are often the old one's with a word added
        named = [mention for mention in named if any(map(str.isdigit, wording[mention.start : mention.end]))]
    runs = [run for mention in named for run in mention.runs]
    if not mentions and (_CONTINUES.search(words) or not is_transitional):
        runs += [run for run in statement.loose[:_MOST_ITEMS] if run.start in exception]
    provisions = [provision for run in runs for provision in run.provisions]
    located = tuple(str(provision) for provision in provisions if provision.is_located)

    points_inward = any(run.start in exception for run in statement.internal)
    saves_some_matters = not (is_transitional or points_inward or is_item) and (named or not mentions)
    if not (saves_some_matters or (located and len(located) == len(provisions))):
        return None
    return replace(
        ending,
        start=statement.start,
        end=statement.end,
        action="continues",
        target=replace(ending.target, provisions=located),
        partial=not provisions or not (ends_one or named),
        replaces=False,
        until=_last_day(reading, wording, exception),
        exception=None,
    )


def _last_day(reading: Reading, wording: str, exception: range) -> date | None:
    ends = _ENDS_LATER.search(wording, exception.start, exception.stop)
    eve = read_eve(reading.spellings, ends.end()) if ends else None
    return eve or read_until(reading.spellings, exception.start, exception.stop)
