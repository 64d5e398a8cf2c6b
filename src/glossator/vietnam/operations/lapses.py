"""The end that a temporary document sets for itself, or for some of its provisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from glossator.vietnam.citations.statements import Reading
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.commencement import PROVISIONS_AS_SUBJECT, Start, own_provisions
from glossator.vietnam.operations.timing import Length, read_eve, read_until
from glossator.vietnam.structure.provisions import Provision

_THIS_DOCUMENT = rule("<this_document>")
_EXCEPT = rule("<except> | <singles_out>")
_LAPSES = rule("(<this_document> | <and>) <will>? <verbs.expire> <carried_out>?")
_FOR_A_TIME = rule("(<applies> | <in_force>) <time.for> years:(!YEAR NUMBER) <year>")
_UNTIL = rule("&((<time.up_to> | <to> <before>) (<day> | <year> | NUMBER))")
_IS_LIMITED = rule("<starts.limits_of_application>")
_PROVISION_LAPSES = rule(
    "<verbs.expire> <carried_out>? | <in_force> <carried_out>? (~(',' | ';')){0,12}? &<to> | applies:<applies> &<to>"
)
_FORCE = rule("<force> | <applies> <to>")
MOST_SENTENCES = 12
"""That are read, of the article in which a document starts and ends."""
_MOST_YEARS = 99


@dataclass(frozen=True, slots=True)
class Lapse:
    index: int
    """Of its statement."""
    last_day: date | None
    explicit: bool
    provisions: tuple[Provision, ...] = ()


def find_lapse(reading: Reading, start: Start) -> Lapse | None:
    """It is stated in the article in which the document starts."""
    wording, first = reading.wording, reading.statements.index(start.statement)
    article = start.statement.node.provision.article
    for index, statement in enumerate(reading.statements[first : first + MOST_SENTENCES], first):
        own_subject = statement is start.statement or _THIS_DOCUMENT.at(wording, statement.start)
        if not own_subject or statement.node.provision.article != article or statement.node.quoted:
            continue
        exception = _EXCEPT.search(wording, statement.start, statement.stop)
        stop = min([exception.start() if exception else statement.stop, *(m.start for m in statement.mentions)])
        if until := _UNTIL.search(wording, statement.start, stop):
            is_limited = _IS_LIMITED.search(wording, statement.start, until.start())
            return Lapse(index, read_until(wording, until.start(), stop), explicit=not is_limited)
        if lapses := _LAPSES.search(wording, statement.start, stop):
            last_day = read_eve(wording, lapses.end())
            return Lapse(index, last_day, explicit=bool(last_day))
        if (period := _FOR_A_TIME.search(wording, statement.start, stop)) and start.timing.day:
            years = min(float(wording.word(period.start("years"))), _MOST_YEARS)
            return Lapse(index, Length(12 * int(years), 0).last_day(start.timing.day), explicit=False)
    return None


def find_provision_lapses(reading: Reading) -> Iterator[Lapse]:
    """As in "Điều 5 Nghị định này có hiệu lực đến hết ngày …"."""
    wording = reading.wording
    for index in reading.where(_FORCE):
        statement = reading.statements[index]
        is_own = statement.internal and not (statement.node.quoted or statement.node.attached)
        verb = _PROVISION_LAPSES.search(wording, statement.start, statement.stop) if is_own else None
        if not verb or any(mention.start < verb.start() for mention in statement.mentions):
            continue
        last_day = read_eve(wording, verb.end()) or read_until(wording, verb.end(), statement.stop)
        subject = range(statement.start, verb.start())
        if (
            last_day
            and PROVISIONS_AS_SUBJECT.at(wording, subject.start)
            and (named := dict(own_provisions(reading, index, subject)))
        ):
            yield Lapse(index, last_day, not (verb["applies"] or any(named.values())), tuple(named))
