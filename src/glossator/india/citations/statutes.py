"""The statutes and provisions that a judgment cites. A short name joins its statute only where the text settles it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from glossator.india.citations.abbreviations import squeeze
from glossator.india.citations.provisions import YEAR, find_provision_lists
from glossator.india.citations.statute_names import KIND, KNOWN, StatuteMention, find_names, split_year, statute_key

Aliases = dict[str, str | None]
"""From a short name's key to its statute; None where the judgment gives it two meanings."""

_BY_TITLE = {statute_key(split_year(full)[0]): full for full in KNOWN}
_ALIAS = re.compile(
    r"\s?(?P<opening>[,(\[])\s?"
    r"(?P<announced>(?:hereinafter|hereafter|for short|in short|for brevity|for the sake of)[^()\n“\"‘']{0,45}?)?"
    r"[“\"‘'`]?(?:[Tt]he )?[“\"‘'`]?"
    rf"(?P<alias>(?:[A-Z\d][\w.&/-]* ){{0,4}}{KIND}(?:,? (?:of )?{YEAR})?|[A-Z][A-Za-z.]{{1,7}}[A-Z]\.?)"
    r"[”\"’']?(?:,? for short| for brevity| hereinafter)?\.?[)\]]"
)
_ACRONYM = re.compile(r"\b[A-Z]{3,8}\b")
_TO_STATUTE = re.compile(
    r",? ?(?:respectively )?(?:(?:of|under|in|to|OF) ?)?(?:[Tt]he |THE )?(?:said |aforesaid |same )?[“\"‘']?"
)
_OF_SOMETHING_ELSE = re.compile(r" of (?:the )?[A-Za-z]")


def find_statutes(text: str, body_start: int, year: int | None) -> list[StatuteMention]:
    """`year` is that of the judgment, which cannot mean a later statute."""
    names = list(find_names(text, body_start))
    _resolve_titles(names, year)
    aliases = _defined_aliases(text, names)
    _resolve_short_names(text, names, aliases)
    names = sorted([*names, *_acronyms(text, names, aliases)], key=lambda name: name.start)
    bare = _attach_provisions(text, body_start, names)
    _resolve_bare(text, bare, names)
    kept = [name for name in names if name.provisions or name.statute or not name.is_generic]
    return sorted([*kept, *bare], key=lambda mention: mention.start)


def _resolve_titles(names: Sequence[StatuteMention], judgment_year: int | None) -> None:
    """A title without a year is the one version that the judgment dates, or else the well-known one."""
    dated: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for name in names:
        if name.year and (title := name.title):
            known = _BY_TITLE.get(statute_key(title))
            spelling = known if known and split_year(known)[1] in (name.year, None) else f"{title}, {name.year}"
            name.statute = dated[statute_key(title)].setdefault(name.year, spelling)
    for name in names:
        if not name.year and (title := name.title):
            known, versions = _BY_TITLE.get(statute_key(title)), dated[statute_key(title)]
            is_later = known and judgment_year and (split_year(known)[1] or 0) > judgment_year
            if len(versions) == 1:
                [name.statute] = versions.values()
            elif not versions and not is_later:
                name.statute = known


def _defined_aliases(text: str, names: Sequence[StatuteMention]) -> Aliases:
    aliases: Aliases = {}
    for name in names:
        found = _ALIAS.match(text, name.end) if name.statute else None
        if found and (found["announced"] or found["opening"] != ","):
            alias = found["alias"]
            key = statute_key(alias.replace(".", "") if " " in alias else squeeze(alias))
            aliases[key] = name.statute if aliases.get(key, name.statute) == name.statute else None
    return aliases


def _resolve_short_names(text: str, names: Sequence[StatuteMention], aliases: Aliases) -> None:
    """Take "the Act" as the judgment defines it, or for the only Act that it names; "the said Act" for the last."""
    by_word_and_year: defaultdict[tuple[str, int | None], list[str]] = defaultdict(list)
    for statute in {name.statute for name in names if name.statute}:
        for key in product(set(statute.replace(",", "").split()), {None, split_year(statute)[1]}):
            by_word_and_year[key].append(statute)
    unknown_kinds = {_kind(name) for name in names if not name.statute and not name.is_generic}
    previous: dict[str, str | None] = {}
    for name in names:
        if defined := [aliases[key] for key in _alias_keys(name) if key in aliases]:
            name.statute = defined[0]
        elif name.is_generic and not name.year and text.endswith(("said ", "same "), 0, name.start):
            name.statute = previous.get(name.written)
        elif name.is_generic and (name.year or name.written not in unknown_kinds):
            fitting = by_word_and_year[name.written, name.year]
            name.statute = fitting[0] if len(fitting) == 1 else None
        previous[_kind(name)] = name.statute


def _kind(name: StatuteMention) -> str:
    return name.written.rpartition(" ")[2]


def _alias_keys(name: StatuteMention) -> list[str]:
    written, year = name.written, name.year
    forms = [f"{year} {written}", f"{written} {year}", f"{written} of {year}"] if year else [written.replace(".", "")]
    return [statute_key(form) for form in forms]


def _acronyms(text: str, names: Sequence[StatuteMention], aliases: Aliases) -> Iterator[StatuteMention]:
    """Uses of an acronym that the judgment defines, such as "FEMA". Aliases that end in "Act" are names already."""
    starts = [name.start for name in names]
    for word in _ACRONYM.finditer(text) if aliases else ():
        statute, nearest = aliases.get(word[0].lower()), bisect_left(starts, word.end()) - 1
        if statute and nearest >= 0 and names[nearest].end <= word.start():
            yield StatuteMention(*word.span(), word[0], statute=statute)


def _attach_provisions(text: str, body_start: int, names: Sequence[StatuteMention]) -> list[StatuteMention]:
    """Give each list of provisions to the name that follows it. Returns the lists that have none."""
    starts = [name.start for name in names]
    bare = []
    for start, end, provisions in find_provision_lists(text, body_start):
        following = bisect_left(starts, end)
        owner = names[following] if following < len(names) else None
        if owner and not owner.provisions and _TO_STATUTE.fullmatch(text, end, owner.start):
            owner.start, owner.provisions = start, provisions
        elif not (following and names[following - 1].end > start):
            bare.append(StatuteMention(start, end, provisions=provisions))
    return bare


def _resolve_bare(text: str, bare: Sequence[StatuteMention], names: Sequence[StatuteMention]) -> None:
    """A bare "Section 302" is of the one statute with which the judgment cites that section. It may be IPC or BNS."""
    homes: defaultdict[str, set[str | None]] = defaultdict(set)
    with_articles: set[str | None] = set()
    for name in names:
        for provision in name.provisions if name.statute or not name.is_generic else ():
            homes[provision.partition("(")[0]].add(name.statute)
            if provision.startswith("Article"):
                with_articles.add(name.statute)
    for mention in bare:
        found = [
            homes[provision.partition("(")[0]] or (with_articles if provision.startswith("Article") else set())
            for provision in mention.provisions
        ]
        has_one_home = len(found[0]) == 1 and all(statutes == found[0] for statutes in found)
        if has_one_home and not _OF_SOMETHING_ELSE.match(text, mention.end):
            [mention.statute] = found[0]
