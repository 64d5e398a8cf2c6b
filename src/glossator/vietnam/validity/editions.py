"""Documents that bear one name or title: which of them a citation means, and whether a later one may have ended it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

from glossator.answers import COUNTING, Instrument
from glossator.document import Identity
from glossator.text.tokens import NEWLINE, Tokens
from glossator.vietnam.citations.dates import DATE, day_at
from glossator.vietnam.citations.heads import find_heads
from glossator.vietnam.citations.keys import may_change, slug, subject_key
from glossator.vietnam.grammar import loose_rule, rule, tokenize
from glossator.vietnam.validity.holdings import Holdings
from glossator.vietnam.validity.standing import rank_of, start_of

_ACTS_ON_OTHERS = loose_rule("<types>? <about_doing>? <change_verbs>")
_ENDS = rule("<contracts.ending_verbs>")
_NAMES_ITSELF = loose_rule("<this> | (<of> WORD{1,8}?)? (<number_sign> | NUMBER '/' YEAR)")
_TITLE = loose_rule("(~(';' | '.' | <heads> | <number_sign>))*")
_OPENS_LIST = rule("':' NEWLINE")
_MOST_ITEMS = 40
_SHARE_OF_TITLE = 0.8
HasEnded = Callable[[str, date], bool]


def edition_on(holdings: Holdings, keys: Sequence[str], day: date, has_ended: HasEnded) -> str:
    """Of the laws that have borne one name, the last that has surely started; or the next, if that one has ended."""
    ordered = sorted(keys, key=lambda key: (holdings.first_issued(key) or date.min, key))
    started = [place for place, key in enumerate(ordered) if _has_started(holdings, key, day)]
    place = started[-1] if started else 0
    while place + 1 < len(ordered) and has_ended(ordered[place], day):
        place += 1
    return ordered[place]


def sure_edition(holdings: Holdings, keys: Sequence[str], day: date, has_ended: HasEnded) -> str | None:
    """None if another may have been in force instead, known or not."""
    running = {key: _has_started(holdings, key, day) for key in keys if not has_ended(key, day)}
    possible = [key for key, has_started in running.items() if has_started is not False]
    if len(possible) == 1 and (running[possible[0]] or len(running) < len(keys)):
        return possible[0]
    is_sure = possible and all(running[key] for key in possible)
    return edition_on(holdings, possible, day, has_ended) if is_sure else None


def _has_started(holdings: Holdings, key: str, day: date) -> bool | None:
    """None if that is not known. A law starts by the end of the year after its own."""
    start = start_of(holdings, key)
    if first := (start and start.date) or holdings.instrument(key).identity.effective:
        return first <= day
    issued = holdings.first_issued(key)
    return None if not issued or (issued <= day and day.year - issued.year < 2) else issued <= day


def successors(holdings: Holdings, document: Instrument, namesakes: Sequence[str], day: date) -> Iterator[Instrument]:
    """The later documents of its title that may have started, and of which nothing says what they do to it."""
    own, issued = document.identity, holdings.first_issued(document.key)
    if not issued or _ACTS_ON_OTHERS.at(tokenize(own.title or own.name or ""), 0):
        return
    history = holdings.history(document.key)
    spoken = {e.by.key for e in history if e.by and (e.standing in (*COUNTING, "reported") or e.verdict)}
    for other in map(holdings.instrument, namesakes):
        is_alike = (rank_of(other.identity), other.identity.place) == (rank_of(own), own.place)
        is_later = (holdings.first_issued(other.key) or date.min) > issued
        if is_alike and is_later and other.key not in spoken and _has_started(holdings, other.key, day) is not False:
            yield other


def ends_by_title(text: str, acting: Identity, target: Identity) -> str | None:
    """The words with which a text ends a document of that type and title, or date, without giving any number."""
    if not may_change(rank_of(acting), acting.type, rank_of(target)) or acting.place not in (None, target.place):
        return None
    tokens, subject = tokenize(text), set((subject_key(target.title) or "").split("-"))
    for head in find_heads(tokens):
        if head.type != target.type or _NAMES_ITSELF.at(tokens, head.stop):
            continue
        stop = _TITLE.after(tokens, head.stop)
        days = [day_at(tokens, found.start()) for found in DATE.all(tokens, head.stop, stop)]
        shared = subject.intersection(slug(tokens.written(head.stop, stop)).split("-"))
        fits = len(shared) >= _SHARE_OF_TITLE * len(subject) or target.issued in days
        if fits and not _NAMES_ITSELF.at(tokens, stop) and _is_ended(tokens, head.start):
            return tokens.plain(head.start, stop)
    return None


def _is_ended(tokens: Tokens, at: int) -> bool:
    """Its paragraph has a verb of ending, or the lead-in of its list has."""
    start, stop = tokens.symbols.rfind(NEWLINE, 0, at) + 1, tokens.symbols.find(NEWLINE, at)
    if _ENDS.search(tokens, start, stop):
        return True
    for _ in range(_MOST_ITEMS):
        start, stop = tokens.symbols.rfind(NEWLINE, 0, max(0, start - 1)) + 1, start
        if tokens.word(stop - 2) != ";":
            break
    return bool(_OPENS_LIST.before(tokens, stop) and _ENDS.search(tokens, start, stop))
