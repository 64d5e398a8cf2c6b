"""What outlasts the end that a document sets for itself: "… đến hết ngày …, trừ quy định tại khoản 2 Điều này"."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice, pairwise, starmap

from glossator.text.tokens import Tokens, bounds
from glossator.vietnam.citations.dates import day_at
from glossator.vietnam.citations.statements import Reading, Statement, starting_in
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.commencement import PROVISIONS_AS_SUBJECT, own_provisions
from glossator.vietnam.operations.lapses import MOST_SENTENCES, Lapse
from glossator.vietnam.operations.savings import read_last_day
from glossator.vietnam.structure.provisions import WHOLE, Provision

_LASTS = rule("<in_force> | <verbs.expire> | <verbs.remain> | <applies> &(<time.since> | <to>)")
_OPEN_ENDED = rule("<to> <time.when> | <verbs.remain>")
_AT_THE_LATEST = rule("<time.at_the_latest> &<day>")
_OF_CASES = rule("<except> <plural>? <cases>")
_MOST_VERBS = 10


@dataclass(frozen=True, slots=True)
class Reprieve:
    statement: Statement
    provisions: tuple[Provision, ...]
    until: date | None
    partial: bool
    """The words leave open how much of the provisions lasts, or for how long."""


def find_reprieves(reading: Reading, lapse: Lapse, exception: range) -> Iterator[Reprieve]:
    """In the lapse's own exception, and in the other sentences of its article."""
    wording, statement = reading.wording, reading.statements[lapse.index]
    article = statement.node.provision.article
    cited = dict(own_provisions(reading, lapse.index, exception)) if exception else {}
    is_relative = lapse.provisions and not starting_in(statement.internal, exception)  # "Điều 5 …, trừ khoản 2"
    pointed_to = [] if is_relative else [provision for provision in cited if provision.article == article]

    if exception and not starting_in(statement.mentions, exception):
        is_of_cases = _OF_CASES.at(wording, exception.start)
        if _LASTS.search(wording, *bounds(exception)):
            yield from _stated(reading, lapse, lapse.index, exception, is_excepted=not is_of_cases)
        elif not (pointed_to or is_of_cases):
            yield Reprieve(statement, tuple(_within(lapse, cited)) or lapse.provisions, None, partial=True)

    first = max(0, lapse.index - MOST_SENTENCES)
    for index, other in enumerate(reading.statements[first : lapse.index + MOST_SENTENCES], first):
        is_beside = other is not statement and not other.node.quoted and other.node.provision.article == article
        if is_beside and PROVISIONS_AS_SUBJECT.at(wording, other.start):  # and not a permit or a project that goes on
            is_excepted = any(other.node.provision in provision for provision in pointed_to)
            yield from _stated(reading, lapse, index, other.span, is_excepted)


def _stated(reading: Reading, lapse: Lapse, index: int, span: range, is_excepted: bool) -> Iterator[Reprieve]:
    """Each verb says how long its subject lasts. A start of its own, or an earlier end, is no reprieve."""
    wording, statement = reading.wording, reading.statements[index]
    verbs = [verb.start() for verb in islice(_LASTS.all(wording, *bounds(span)), _MOST_VERBS)]
    cited: dict[Provision, bool] = {}
    for subject, rest in pairwise(starmap(range, pairwise([span.start, *verbs, span.stop]))):
        if starting_in(statement.mentions, subject):
            return
        cited = dict(own_provisions(reading, index, subject)) or cited
        exactly = read_last_day(wording, rest)
        until, named = exactly or _at_the_latest(wording, rest), _within(lapse, cited)
        lasts = until > (lapse.last_day or date.max) if until else _OPEN_ENDED.search(wording, *bounds(rest))
        if lasts and (named or is_excepted or (until and not cited and not lapse.provisions)):
            partial = not (exactly and named) or any(named.values())
            yield Reprieve(statement, tuple(named) or lapse.provisions, until, partial)


def _within(lapse: Lapse, cited: dict[Provision, bool]) -> dict[Provision, bool]:
    ended = lapse.provisions or [WHOLE]
    return {provision: partial for provision, partial in cited.items() if any(provision in one for one in ended)}


def _at_the_latest(wording: Tokens, span: range) -> date | None:
    found = _AT_THE_LATEST.search(wording, *bounds(span))
    return day_at(wording, found.end()) if found else None
