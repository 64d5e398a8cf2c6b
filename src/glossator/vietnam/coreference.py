"""Join aliases, short forms and bare names to the fuller mention in the same document that settles them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from glossator.document import Identity
from glossator.vietnam.keys import name_key, slug
from glossator.vietnam.mentions import HEADS, Mention
from glossator.vietnam.spelling import Spellings, bare_pattern, unaccent

_ALIAS = bare_pattern(
    r"\(\s?(?:(?:sau|dưới) đây )?(?:được )?(?:gọi|viết)(?: tắt| chung| gọn)?(?: là|:)\s?\"?([^()\"\n]{2,80}?)\"?\s?\)"
    r"|\(\s?\"([^()\"\n]{2,80})\"\s?\)"
)
_ALIAS_START = re.compile(rf"(?:{'|'.join(HEADS)})\b")
_ACRONYM = re.compile(r"(?:BL|L|NĐ|TT|PL)[A-ZĐ&]{1,8}(?: \d{4})?")
_RECITAL = bare_pattern(r"[-\s]*(?:căn cứ|quốc hội ban hành)")
_MOST_ALIASES = 200


def link(spellings: Spellings, mentions: list[Mention], own: Identity) -> list[Mention]:
    """Complete the mentions in place. Returns them with the uses of aliases added."""
    by_name: defaultdict[str | None, list[Mention]] = defaultdict(list)
    by_serial: defaultdict[tuple[str, str], list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.number and mention.number.is_local and not mention.place:
            mention.place = own.place  # a province that names no other means its own
        if mention.name and (mention.number or mention.year or mention.issued):
            by_name[name_key(mention.name)].append(mention)
        if mention.number and mention.number.codes and mention.target.key:
            by_serial[mention.type.replace("code", "law"), mention.number.serial].append(mention)
    by_name = defaultdict(list, {name: _distinct(spellings, group) for name, group in by_name.items()})
    by_serial = defaultdict(list, {serial: _distinct(spellings, group) for serial, group in by_serial.items()})

    names = sorted({unaccent(group[0].name or "") for group in by_name.values()}, key=len, reverse=True)[:_MOST_ALIASES]
    for mention in mentions:
        if mention.name and not (mention.number or mention.year or mention.issued):
            _complete_name(spellings, mention, names)
        if mention.number and not (mention.number.codes and mention.target.key):
            number = mention.number
            fuller = [
                other
                for other in by_serial[mention.type.replace("code", "law"), number.serial]
                if other.number and number.codes in ((), other.number.codes) and _same_time(mention, other)
            ]
        elif mention.name and not mention.number:
            fuller = _fuller_names(spellings, mention, by_name[name_key(mention.name)], own)
        else:
            continue
        if len(fuller) == 1:
            _adopt(mention, fuller[0])
    return sorted([*mentions, *_alias_uses(spellings, mentions)], key=lambda mention: mention.start)


def _complete_name(spellings: Spellings, mention: Mention, names: Sequence[str]) -> None:
    """The model may stop inside a name that it has never seen, and that the document gives in full elsewhere."""
    full = next((name for name in names if spellings.bare.startswith(name, mention.start)), "")
    end = mention.start + len(full)
    if end > mention.end and not spellings.bare[end : end + 1].isalpha():
        mention.end, mention.name = end, spellings.text[mention.start : end].replace("_", " ")


def _distinct(spellings: Spellings, mentions: Iterable[Mention]) -> list[Mention]:
    """One mention for each document: a recital if there is one, else the first."""
    documents: dict[object, Mention] = {}
    for mention in mentions:
        key = (mention.target.key, None if mention.number else mention.issued)
        if key not in documents or (_in_recital(spellings, mention) and not _in_recital(spellings, documents[key])):
            documents[key] = mention
    return list(documents.values())[:50]


def _in_recital(spellings: Spellings, mention: Mention) -> bool:
    line_start = spellings.bare.rfind("\n", max(0, mention.start - 1000), mention.start) + 1
    return mention.start - line_start <= 1000 and bool(_RECITAL.match(spellings.bare, line_start))


def _same_time(short: Mention, full: Mention) -> bool:
    year = short.target.year
    return year in (None, full.target.year) and (not short.issued or full.issued in (None, short.issued))


def _fuller_names(
    spellings: Spellings, mention: Mention, candidates: Sequence[Mention], own: Identity
) -> list[Mention]:
    fitting = [other for other in candidates if other is not mention and _same_time(mention, other)]
    numbered_years = {other.target.year for other in fitting if other.number}
    fitting = [other for other in fitting if other.number or other.target.year not in numbered_years]
    if mention.year or mention.issued:
        return [other for other in fitting if other.number]
    if name_key(mention.name) == name_key(own.name):
        return []  # it may mean this law or the one that it replaces
    # A later mention with a year is often of an older law, in a transitional clause.
    recited = [other for other in fitting if _in_recital(spellings, other)]
    return recited or (fitting if all(other.start < mention.start for other in fitting) else [])


def _adopt(mention: Mention, fuller: Mention) -> None:
    mention.number, mention.name, mention.place = fuller.number, fuller.name or mention.name, fuller.place
    mention.issued, mention.year = fuller.issued or mention.issued, fuller.year or mention.year


def _alias_uses(spellings: Spellings, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Give each later use of an alias its document, and yield the uses that were not yet mentions."""
    starts = [mention.start for mention in mentions]
    aliases: dict[str, tuple[tuple[int, int], Mention]] = {}
    for definition in _ALIAS.finditer(spellings.bare):
        start, end = definition.span(definition.lastindex or 0)
        line_start = spellings.bare.rfind("\n", max(0, start - 1000), start)
        before = mentions[bisect_left(starts, max(line_start, start - 1000)) : bisect_left(starts, definition.start())]
        head = _ALIAS_START.match(spellings.bare, start)
        acronym = _ACRONYM.fullmatch(spellings.text, start, end)
        if head:
            kind = HEADS[head[0]].replace("code", "law")
            before = [other for other in before if other.type.replace("code", "law") == kind]
        elif not acronym or not before or definition.start() - before[-1].end > 30:
            continue
        # "Luật A, as amended by Luật B (hereinafter …)" names A: the first mention of the clause, not the last.
        clause_start = spellings.bare.rfind(";", max(0, start - 1000), start)
        before = [other for other in before if other.start > clause_start and other.target.key]
        alias = spellings.bare[start:end]
        named = [other for other in before if _fits(alias, other)]
        owners = named or (
            [] if re.search(r"\d", alias) else before[:1] if _one_subject(spellings, before) else before[-1:]
        )
        if owners and alias not in HEADS and len(aliases) < _MOST_ALIASES:
            aliases.setdefault(alias, (definition.span(), owners[-1]))
    if not aliases:
        return
    by_start = dict(zip(starts, mentions, strict=True))
    any_alias = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    for use in re.finditer(rf"\b(?:{any_alias})\b(?!\s?[/-]\s?\w| nay\b)", spellings.bare):
        (defined_at, definition_end), owner = aliases[use[0]]
        existing = by_start.get(use.start())
        if use.start() < defined_at or (existing and (existing.end > use.end() or existing.target.key)):
            continue
        mention = existing or Mention(use.start(), use.end(), owner.type)
        _adopt(mention, owner)
        if not existing and use.start() > definition_end and not spellings.text[use.start()].islower():
            yield mention


def _fits(alias: str, mention: Mention) -> bool:
    numbers = {int(digits) for digits in re.findall(r"\d{1,5}", alias)}
    if not numbers:
        return bool(mention.name) and slug(mention.name or "").startswith(slug(alias))
    return numbers <= {int(digits) for digits in re.findall(r"\d+", f"{mention.number} {mention.target.year}")}


def _one_subject(spellings: Spellings, mentions: Sequence[Mention]) -> bool:
    return len(mentions) > 1 and "duoc sua doi" in spellings.bare[mentions[0].end : mentions[1].start]
