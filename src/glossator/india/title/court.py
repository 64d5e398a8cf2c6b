"""The court that gave a judgment, and the numbers by which it is known."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from glossator.document import Entity
from glossator.india.citations.reports import find_citations
from glossator.india.grammar import rule, tokenize
from glossator.india.title.lines import Title

_PLACE = "(!<title.court.after> (CAPITAL | '&' | <and> | <title.court.seat> | <the>))"
_COURT = rule(
    "(NEWLINE (MARK | NUMBER)* <title.court.before> | &CAPITAL <in> <the>)"
    f" name:(<title.court.supreme> | <court.high> <title.court.seat> {_PLACE}{{1,10}}"
    " | (CAPITAL | '&'){1,3} <court.high> | (CAPITAL | '&' | ','){1,7} <title.court.tribunal>)"
)
_TRIAL_COURT = rule(
    "(MARK | NUMBER)* <title.court.of> (<judge.courtesy> ~(',' | ':'){1,12} (',' | ':' | NEWLINE)+)?"
    " name:((ANY | NEWLINE){0,14}? <judge.trial> (ANY* <title.court.unfinished> NEWLINE)? ANY*)"
)
_BEFORE_COURT = rule("(MARK | NUMBER)* (<title.court.of> | <title.court.before>)")
_NO = r"(?:Nos?\.?|No\.? ?\(s\)\.?)"
_CASE_NUMBER = re.compile(
    r"(?im)(?:^(?:\+|[^\S\n])*+|(?<=JURISDICTION )|(?<=JURISDICTION: )|(?<=JURISDICTION : ))"
    rf"((?:[A-Z][A-Za-z.]*(?: |(?=\(|{_NO} ?:?\d))|\([A-Za-z. ]{{1,12}}\) ?){{1,6}}?(?:{_NO}|(?<=[A-Z.)] ))"
    r" ?:?\d[\d,&\s-]{0,24}(?:/| of )\s?(?:19|20)\d\d)"
)
_PETITION_FOR_LEAVE = re.compile(
    r"(?i)\b((?:S\.? ?L\.? ?P\b\.?|special\sleave(?:\s(?:to|appeal|petitions?)){1,3}|diary|D\.?(?= ?No))\s?"
    r"(?:\([a-z. ]{1,12}\)\s?){0,2}"
    rf"(?:diary\s)?(?:{_NO}\s?)?\d[\d,&\s–-]{{0,24}}(?:/|of)\s?(?:19|20)\d\d)"
)
_CONNECTED = re.compile(r"(?im)^(?:along ?)?with$")
_CITATIONS = re.compile(r"(?i)^\W*(?:equivalent |neutral )?citations?.*|(?:non.)?reportable|supl")
_SMALL_WORDS = frozenset(["Of", "At", "And", "For", "The", "On", "In", "To"])
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_NUMERAL = re.compile(r"[IVX]+")
_TOP = 1500  # characters; below them a title cites only other cases


def read_court(title: Title) -> str | None:
    """One that heads a line. In "From the order of the Madras High Court" it is the court below."""
    tokens = title.tokens
    lines = list(dropwhile(lambda line: line.kind != "court", title.lines))
    named = [*lines[:1], *takewhile(lambda line: line.kind == "words", lines[1:])]
    if named and (trial := _TRIAL_COURT.at(tokens, named[0].start, named[-1].stop)):
        return titled(tokens.plain(*trial.span("name")).strip(" .,:…"))
    found = _COURT.search(tokens)
    return titled(tokens.plain(*found.span("name"))) if found else None


def tagged_court(text: str, entities: Sequence[Entity]) -> str | None:
    """One that the entity model finds at the head of a line."""
    for entity in (entity for entity in entities if entity.label == "COURT"):
        before = tokenize(text[text.rfind("\n", 0, entity.start) + 1 : entity.start])
        if _BEFORE_COURT.fills(before, 0, len(before) - 1):
            return titled(entity.text)
    return None


def read_number(heading: str) -> str | None:
    """The lead case's. An appeal that has no number yet is known by the petition out of which it arose."""
    lead = _CONNECTED.split(heading, maxsplit=1)[0]
    numbers = (pattern.search(lead) for pattern in (_CASE_NUMBER, _PETITION_FOR_LEAVE))
    found = min(filter(None, numbers), key=re.Match.start, default=None)
    return " ".join(found[1].split()) if found else None


def read_citations(title: Title) -> tuple[str, ...]:
    """The neutral citation first."""
    heading = title.tokens.text[:_TOP]
    own = [citation for citation in find_citations(heading) if _is_own(heading, citation.start)]
    return tuple(dict.fromkeys(citation.normal for citation in sorted(own, key=lambda citation: citation.preference)))


def titled(name: str) -> str:
    """A name that is printed in capitals, as prose would have it."""
    if name.isupper():
        name = _WORD.sub(lambda word: _recased(word[0]), name)
    return " ".join((name[:1].upper() + name[1:]).split())


def _recased(word: str) -> str:
    if _NUMERAL.fullmatch(word):
        return word
    return word.lower() if word.capitalize() in _SMALL_WORDS else word.capitalize()


def _is_own(heading: str, at: int) -> bool:
    line = heading[heading.rfind("\n", 0, at) + 1 : at]
    return not re.search(r"[a-z]{3}", _CITATIONS.sub("", line))
