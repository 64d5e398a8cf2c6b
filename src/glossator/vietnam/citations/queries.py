"""A citation as people type it: "Điều 46 Luật 80/2015/QH13", "luat dat dai 2024", "74/2024/nd-cp"."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from glossator.document import TYPE_WORDS, Identity, Target
from glossator.text.spelling import unaccent
from glossator.text.tokens import QUOTED, Tokens
from glossator.vietnam.citations.dates import DATE, day_at, find_date
from glossator.vietnam.citations.heads import Head, read_head
from glossator.vietnam.citations.keys import NAMED_TYPES, Rank, identify, rank
from glossator.vietnam.citations.numbers import Number, parse_number, read_number
from glossator.vietnam.citations.runs import Run, find_runs
from glossator.vietnam.grammar import LEXICON, loose_rule, rule, tokenize
from glossator.vietnam.structure.provisions import Provision, Unit

_HEAD = loose_rule("<heads>")
_NUMBER = rule("NUMBER")
_UP_TO_NUMBER = loose_rule("QUOTED* <number_sign>? QUOTED*")
_YEAR = loose_rule("'('? <year>? year:YEAR ')'?")
_PLACE = loose_rule("<localities.province> &ANY")
_BEFORE_NAME = loose_rule("(QUOTED | ',' | <of>)*")
_AFTER_NAME = loose_rule("(QUOTED | ',' | '.' | '(' | <number_sign> | <of> <bodies.assembly>)+")
# What people add to a citation without changing which document it is: "(sửa đổi, bổ sung năm 2017)", "khóa XIII".
_REMARK = loose_rule(
    "(WORD | NUMBER | ')') QUOTED*+ remark:((',' | '(')*+ <queries.remarks> ANY*)"
    " | <bodies.assembly> term:<queries.term> | session:(','? <queries.session>)"
)
_DIVISION = rule("<units.subsection> | <units.section> | <units.chapter> | <units.part>")
_OPENS_TITLE = loose_rule("MARK*+ <queries.opens_title>")
_OF_A_MINISTRY = loose_rule("MARK*+ <queries.of_a_ministry>")
_ANOTHER_DOCUMENT = loose_rule("MARK*+ (<and_or> | <queries.and_or>)? <heads>? <number_sign>? NUMBER '/' NUMBER")
_NAME_KEY = re.compile(r"(?:luat|phap-lenh|hien-phap)[a-z0-9-]*(?:@\d{4})?")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ALSO_CALLED = {"code": "law", "law": "code", "joint_circular": "circular", "joint_resolution": "resolution"}


@dataclass(frozen=True, slots=True)
class Query:
    target: Target
    """It has a type only if the query shows one, since a bare number may be a law's or a resolution's."""
    before: str = ""
    after: str = ""
    """The words on each side that did not go into finding the document."""
    within: tuple[Provision, ...] = ()
    """The chapters and sections in which it says that its articles lie."""

    def misfit(self, own: Identity, exactly: bool = False, headings: str = "") -> str | None:
        """The part of the query that is not true of a document which its number or name has found.

        Unless it must fit `exactly`, a title may be paraphrased.
        """
        target, number = self.target, parse_number(own.number or "")
        types = {own.type, _ALSO_CALLED.get(own.type or ""), number and number.type} - {None}
        if target.type and types and target.type not in types:
            return TYPE_WORDS[target.type]
        title = tokenize(own.title or "")
        days = (own.issued, *(day_at(title, found.start()) for found in DATE.all(title)))
        if target.issued and own.issued and target.issued not in days:
            return f"{target.issued:%d/%m/%Y}"
        after = tokenize(self.after)
        is_ministerial = rank(own.type, own.number) in (Rank.MINISTRY, Rank.OTHER)
        if _ANOTHER_DOCUMENT.at(after, 0) or (_OF_A_MINISTRY.at(after, 0) and not is_ministerial):
            return self.after.strip(" ,")

        known = _said_of(own) | set(_words(headings))
        called = (target.name or "").partition("(")[0] if target.number else ""
        if own.title:
            paraphrases = not exactly and _OPENS_TITLE.at(after, 0) and _mostly(self.after, known)
            said = [self.before, called, "" if paraphrases else self.after]
        else:  # it is only cited, so its title is not known, and its name only as others write it
            said = [words for words in (self.before, self.after) if not _OPENS_TITLE.at(tokenize(words), 0)]
            said += [called] if own.name and not _mostly(called, known) else []
        return " ".join(word for word in " ".join(said).split() if not known.issuperset(_words(word))) or None


def _said_of(own: Identity) -> set[str]:
    """The words with which a document may be cited."""
    number, name = parse_number(own.number or ""), _words(own.name or "")
    facts = (own.title, own.issuer, own.number, own.place, own.type, own.issued, own.effective)
    words = {*name, *_words(" ".join(str(fact) for fact in facts if fact)), *_says_nothing()}
    if own.type in NAMED_TYPES or (number and number.is_parliamentary):
        telling = name[name.index("luat") + 1 :] if "luat" in name else []
        initials = ("".join(word[0] for word in telling if word != skipped) for skipped in ("", "va"))  # Luật BHXH
        words |= {"bo", "luat", "law", "code", "quoc", *initials}
    for code in number.codes if number else ():
        words |= {"bo", code[1:].lower()} if code.startswith("B") else set()  # BLĐTBXH is Bộ LĐTBXH
    return words


def _mostly(text: str, known: set[str]) -> bool:
    """Most of its telling words are known, and all of its numbers."""
    telling = set(_words(text)) - _says_nothing() - {"bo", "luat"}
    strange = telling - known
    return not strange or (2 * len(strange) < len(telling) and not any(map(str.isdecimal, strange)))


def _words(text: str) -> list[str]:
    return ["ly" if word == "li" else word.lstrip("0") or "0" for word in _WORD.findall(unaccent(text))]


@cache
def _says_nothing() -> frozenset[str]:
    return frozenset(_words(" ".join(LEXICON.phrases("queries.say_nothing"))))


def parse_query(query: str) -> Query:
    text = " ".join(unicodedata.normalize("NFC", query).split())
    tokens = tokenize(re.sub("[-@]", " ", text) if _NAME_KEY.fullmatch(text) else text)
    end = len(tokens) - 1
    runs = list(find_runs(tokens, 0, end))
    provisions = tuple(str(provision) for run in runs for provision in run.provisions)
    within = tuple(division for run in runs for division in _divisions_around(tokens, run))
    # What has been understood is blanked, and the rest is read on.
    tokens = tokens.blanked(range(run.start, run.stop) for run in runs)
    while remark := _REMARK.search(tokens):
        tokens = tokens.blanked([range(*remark.span(remark.lastgroup or 0))])
    if dated := find_date(tokens):
        tokens = tokens.blanked([range(dated.start, dated.stop)])
    word = _HEAD.search(tokens)
    head = word and read_head(tokens, word.start())

    number, numbered = _find_number(tokens, head)
    head = head if head and head.start < numbered.start else None
    found = _YEAR.search(tokens, numbered.stop if number else 0)
    year = int(tokens.word(found.start("year"))) if found else None
    name_end = found.start() if found and not number else numbered.start
    if number and year and not number.codes and not number.year:  # "nghị định 38 năm 2022"
        number = Number(number.serial, year, ())

    name = _name(tokens, head, name_end, bool(number))
    kind = head.type if head else number.type if number else None
    target = identify(kind, number, name, dated and dated.day, year, _place(tokens, number, numbered.stop))
    if number and not head and number.is_parliamentary and len(number.codes) == 1:
        target = replace(target, key=None, type=None)  # it may be a law's number or a resolution's
    before = _unread(tokens, 0, head.start if head else name_end if number else 0)
    if head and (not name or head.name or head.type == "constitution"):
        before += f" {_unread(tokens, head.stop, name_end)}"
    after = _unread(tokens, numbered.stop if number else found.end() if found else end, end)
    return Query(replace(target, provisions=provisions), before, after, within)


def _find_number(tokens: Tokens, head: Head | None) -> tuple[Number | None, range]:
    for at in (digits.start() for digits in _NUMBER.all(tokens)):
        follows_head = head and _UP_TO_NUMBER.fills(tokens, head.stop, at) and not _YEAR.at(tokens, at)
        if (found := read_number(tokens, at)) and (found[0].codes or found[0].year or follows_head):
            return found[0], range(at, found[1])
    return None, range(len(tokens) - 1, len(tokens) - 1)


def _name(tokens: Tokens, head: Head | None, stop: int, has_number: bool) -> str | None:
    if head and (head.name or head.type not in NAMED_TYPES):
        return head.name
    start = _BEFORE_NAME.after(tokens, head.stop if head else 0, stop)
    filler = _AFTER_NAME.before(tokens, stop, start)
    words = _unread(tokens, start, filler.start() if filler else stop)
    is_named = (words and (head or not has_number)) or (head and head.type == "constitution")
    return f"{TYPE_WORDS[head.type if head else 'law']} {words}".strip() if is_named else None


def _place(tokens: Tokens, number: Number | None, start: int) -> str | None:
    """That of a local number, which follows it."""
    if not (number and number.is_local):
        return None
    province = _PLACE.search(tokens, start)
    undated = tokens.blanked(range(*year.span()) for year in _YEAR.all(tokens))
    return _unread(undated, province.end() if province else start, len(tokens) - 1).strip(" ,") or None


def _unread(tokens: Tokens, start: int, stop: int) -> str:
    stretches = groupby(range(start, stop), key=lambda at: tokens.symbols[at] == QUOTED)
    kept = (list(stretch) for is_blank, stretch in stretches if not is_blank)
    return " ".join(tokens.written(stretch[0], stretch[-1] + 1) for stretch in kept)


def _divisions_around(tokens: Tokens, run: Run) -> list[Provision]:
    """The "Mục 3 Chương III" of "Điều 35 Mục 3 Chương III", which is no part of the article's address."""
    first = _DIVISION.search(tokens, run.start, run.stop)
    cited = (one for outer in (find_runs(tokens, first.start(), run.stop) if first else ()) for one in outer.provisions)
    return [one for one in cited if one.unit < Unit.ARTICLE and not any(inner in one for inner in run.provisions)]
