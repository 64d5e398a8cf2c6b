"""Join short forms and bare names to the fuller mention in the same document that settles them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from glossator.document import Identity
from glossator.text.spelling import unaccent
from glossator.text.tokens import NEWLINE, Tokens
from glossator.vietnam.citations.keys import name_key
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.grammar import loose_rule

_RECITAL = loose_rule("'-'* (<header.recital> | <bodies.assembly> <enacts>)")
_MOST_NAMES, _MOST_NAMESAKES = 200, 50


def link(tokens: Tokens, mentions: Sequence[Mention], own: Identity) -> None:
    """Complete the mentions in place."""
    recited = set(_in_recitals(tokens, mentions))
    by_name: defaultdict[str | None, list[Mention]] = defaultdict(list)
    by_serial: defaultdict[tuple[str, str], list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.number and mention.number.is_local and not mention.place:
            mention.place = own.place  # a province that names no other means its own
        if mention.name and (mention.number or mention.year or mention.issued):
            by_name[name_key(mention.name)].append(mention)
        if mention.number and mention.number.codes and mention.target.key:
            by_serial[family(mention.type), mention.number.serial].append(mention)
    by_name = defaultdict(list, {name: _distinct(group, recited) for name, group in by_name.items()})
    by_serial = defaultdict(list, {serial: _distinct(group, recited) for serial, group in by_serial.items()})

    names = sorted({unaccent(group[0].name or "") for group in by_name.values()}, key=len, reverse=True)[:_MOST_NAMES]
    for mention in mentions:
        if mention.name and not (mention.number or mention.year or mention.issued):
            _complete_name(tokens, mention, names)
        if mention.number and not (mention.number.codes and mention.target.key):
            number = mention.number
            fuller = [
                other
                for other in by_serial[family(mention.type), number.serial]
                if other.number and number.codes in ((), other.number.codes) and _same_time(mention, other)
            ]
        elif mention.name and not mention.number:
            fuller = _fuller_names(mention, by_name[name_key(mention.name)], own, recited)
        else:
            continue
        if len({other.target.key for other in fuller}) == 1:  # one of them may have just been joined to another
            adopt(mention, fuller[0])


def family(kind: str) -> str:
    """A code is also called a law."""
    return "law" if kind == "code" else kind


def adopt(mention: Mention, fuller: Mention) -> None:
    mention.number, mention.name, mention.place = fuller.number, fuller.name or mention.name, fuller.place
    mention.issued, mention.year = fuller.issued or mention.issued, fuller.year or mention.year


def _in_recitals(tokens: Tokens, mentions: Sequence[Mention]) -> Iterable[Mention]:
    searched_to, is_recital = 0, bool(_RECITAL.at(tokens, 0))
    for mention in mentions:
        if line_start := tokens.symbols.rfind(NEWLINE, searched_to, mention.start) + 1:
            is_recital = bool(_RECITAL.at(tokens, line_start))
        searched_to = mention.start
        if is_recital:
            yield mention


def _complete_name(tokens: Tokens, mention: Mention, names: Sequence[str]) -> None:
    """The model may stop inside a name that it has never seen, and that the document gives in full elsewhere."""
    start = tokens.starts[mention.start]
    ahead = unaccent(tokens.text[start : start + len(names[0])]) if names else ""
    end = start + len(next(filter(ahead.startswith, names), ""))
    stop = tokens.index(end)
    if stop > mention.stop and tokens.ends[stop - 1] == end:
        mention.stop, mention.name = stop, tokens.plain(mention.start, stop)


def _distinct(mentions: Iterable[Mention], recited: set[Mention]) -> list[Mention]:
    """One mention for each document: a recital if there is one, else the first."""
    documents: dict[object, Mention] = {}
    for mention in mentions:
        key = (mention.target.key, None if mention.number else mention.issued)
        if key not in documents or (mention in recited and documents[key] not in recited):
            documents[key] = mention
    return list(documents.values())[:_MOST_NAMESAKES]


def _same_time(short: Mention, full: Mention) -> bool:
    year = short.target.year
    return year in (None, full.target.year) and (not short.issued or full.issued in (None, short.issued))


def _fuller_names(
    mention: Mention, candidates: Sequence[Mention], own: Identity, recited: set[Mention]
) -> list[Mention]:
    fitting = [other for other in candidates if other is not mention and _same_time(mention, other)]
    numbered_years = {other.target.year for other in fitting if other.number}
    fitting = [other for other in fitting if other.number or other.target.year not in numbered_years]
    if mention.year or mention.issued:
        return [other for other in fitting if other.number]
    if name_key(mention.name) == name_key(own.name):
        return []  # it may mean this law or the one that it replaces
    # A later mention with a year is often of an older law, in a transitional clause.
    in_recital = [other for other in fitting if other in recited]
    return in_recital or (fitting if all(other.start < mention.start for other in fitting) else [])
