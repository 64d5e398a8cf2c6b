"""The statutes and provisions that a judgment cites. A provision joins its statute only where the text settles it."""

from collections.abc import Iterator
from dataclasses import replace

from glossator.india.citations.provision_homes import settle
from glossator.india.citations.provision_owners import pair, with_acronyms
from glossator.india.citations.provisions import find_provision_lists
from glossator.india.citations.statute_aliases import find_definitions
from glossator.india.citations.statute_keys import find_keys
from glossator.india.citations.statute_names import StatuteMention, find_names
from glossator.india.grammar import tokenize
from glossator.text.tokens import Tokens


def find_statutes(text: str, body_start: int, year: int | None) -> list[StatuteMention]:
    return statutes_in(tokenize(text), body_start, year)


def statutes_in(tokens: Tokens, body_start: int, year: int | None) -> list[StatuteMention]:
    """`year` is that of the judgment, which cannot mean a later statute."""
    mentions = settle(tokens, list(_as_written(tokens, tokens.index(body_start), year)), year)
    kept = [
        _as_numbered(mention) for mention in mentions if mention.provisions or mention.statute or not mention.is_generic
    ]
    return sorted(kept, key=lambda mention: mention.start)


def _as_written(tokens: Tokens, start: int, year: int | None) -> Iterator[StatuteMention]:
    lists = list(find_provision_lists(tokens, start))
    names = list(find_names(tokens, start, lists))
    definitions = list(find_definitions(tokens, names))
    names = with_acronyms(tokens, names, lists, {short.written for _, short in definitions if short.written.isupper()})
    keys = find_keys(tokens, names, definitions, year)
    for name, cited in pair(tokens, names, lists):
        parts = [part for part in (name, cited) if part]
        span = tokens.offsets(min(part.start for part in parts), max(part.stop for part in parts))
        provisions = cited.provisions if cited else ()
        if name:
            yield StatuteMention(*span, name.written, name.year, keys[name.start], provisions)
        else:
            yield StatuteMention(*span, provisions=provisions)


def _as_numbered(mention: StatuteMention) -> StatuteMention:
    known = mention.known
    if not known or not known.undivided:
        return mention
    return replace(mention, provisions=tuple(dict.fromkeys(map(known.as_numbered, mention.provisions))))
