"""What a judgment says of itself: court, case number, citations, date, parties and judges."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from glossator.document import Entity, Identity, Party, Side
from glossator.india.citations.case_names import case_name_key, telling_words
from glossator.india.citations.dockets import dockets_in_title
from glossator.india.citations.reports import find_citations
from glossator.india.structure.opinions import AUTHOR, signatories

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH = rf"(?:{'|'.join(_MONTHS)})"
_DATE = re.compile(
    rf"(?<![\d.])(?:(?P<day>\d\d?)(?: ?(?:st|nd|rd|th))?(?: day of)?[ .,-]*(?P<month>{_MONTH})"
    rf"|(?P<month2>{_MONTH}),? ?(?P<day2>\d\d?)"
    r"(?: ?(?:st|nd|rd|th))?|(?P<day3>\d\d?)[./-](?P<month3>\d\d?))[ .,/-]+(?P<year>(?:18|19|20)\d\d)(?!\d)",
    re.IGNORECASE,
)
_DATE_LABEL = re.compile(
    r"(?:(?:delivered|pronounced|decided)(?: on)?|date of (?:judge?ment|decision|order|pronouncement)"
    r"|dated this(?: the)?|^dated?"
    r"|\bvs .{1,150} on|this the)\W{0,4}(?=\w)",
    re.IGNORECASE | re.MULTILINE,
)
_BODY_STARTS = re.compile(
    r"(?m)(?:^|(?<=[)s] ))(?:ORAL |COMMON |CAV )?(?:J ?U ?D ?G ?E? ?M ?E ?N ?T|O ?R ?D ?E ?R)\b"
    r"(?! (?:RESERVED|DELIVERED|PRONOUNCED|DATED|OF|ON))\W*?(?:$| (?=[A-Z(]))"
)
_COURT = re.compile(
    r"(?im)(?:^\W{0,3}|\bIN THE |\bBEFORE THE )"
    r"(SUPREME COURT OF INDIA|HIGH COURT (?:OF|AT|FOR)(?: (?!DATED|JUDGMENT|CIVIL|CRIMINAL|BENCH)[A-Z&]+\b){1,8}"
    r"|(?!IN |THE |BEFORE )[A-Z]+(?: [A-Z&]+){0,2} HIGH COURT|[A-Z ]{5,50} TRIBUNAL\b)"
)
_BEFORE_COURT = re.compile(r"(?i)(?:\W|\d|in\b|before\b|the\b|hon'?’?ble\b|court of\b){0,40}+")
_NO = r"(?:Nos?\.?|No\.?\(s\)\.?)"
_CASE_NUMBER = re.compile(
    r"(?im)(?:^(?:\+|[^\S\n])*+|(?<=JURISDICTION ))"
    rf"((?:[A-Z][A-Za-z.]*(?: |(?=\(|{_NO} ?:?\d))|\([A-Za-z. ]{{1,12}}\) ?){{1,6}}?(?:{_NO}|(?<=[A-Z.)] ))"
    r" ?:?\d[\d,&\s-]{0,24}(?:/| of )\s?(?:19|20)\d\d)"
)
_ROLE = re.compile(
    r"(?<![ .…_-])[ .…_-]*+\b(?:(appellant|petitioner|applicant|plaintiff)|respondent|defendant|opposite part(?:y|ies))"
    r"(?:s|\s?\(s\))?(?:/\w+)?\W*$",
    re.I,
)
_LABELLED_PARTIES = re.compile(r"(?s)(?>.*?PETITIONER:)(?>(.+?)\sVs\.\s++RESPONDENT:)(.+?)\sDATE OF")
_VERSUS_LINE = re.compile(r"(?im)(?:^[^\w\n]*+|(?<=[sS)tT] ))(?:versus|v/?s\.?|v\.)\W*$")
_IN_RE = re.compile(r"(?im)^[^\w\n]{0,3}IN RE\b[ :.-]*+\n?(\w.{2,150}?)(?: with)?$")
_NOT_A_PARTY = re.compile(
    r"(?im)^.*\b(?:nos?\.?|no\.?\(s\)\.?|of) ?_*\d[\d\s,&-]*(?:(?:/| of )\s?\d{4})?\)?\s*"
    r"|^.*(?:JURISDICTION|\d/\d{4})\)?\s*"
)
_KANOON_TITLE = re.compile(rf"(?ims)^(?>(.{{2,150}}?) vs )(.{{2,150}}?)(?<!\s)\s++on \d\d? {_MONTH}")
_BENCH = re.compile(r"(?m)^Bench: (.+)|\bJUSTICE\.? ((?:[A-Z][A-Z.']*+ ?){1,5}?)(?=$|,| AND\b| HON| THE\b)")
_RECORD = re.compile(r"ITEM NO\.? ?\d\S*+\s++(?:\(.{0,30}\)\s+)?COURT NO")
_LEADER = re.compile(r"([.…_-]{10})[.…_-]{190,}")  # a dotted line, which counts as its first ten characters
_LONGEST_HEADING = 12_000
_SMALL_WORDS = {"Of", "At", "And", "For", "The"}


def find_heading(text: str, start: int = 0) -> int | None:
    """The end of the word "JUDGMENT" or "ORDER" that closes a cause title."""
    heading = _BODY_STARTS.search(text, start, _heading_limit(text, start))
    return heading.end() if heading else None


def _heading_limit(text: str, start: int) -> int:
    limit = start + _LONGEST_HEADING
    while (found := _LEADER.search(text, start, limit)) and (leader := _LEADER.match(text, found.start())):
        start, limit = leader.end(), limit + leader.end() - leader.end(1)
    return limit


def find_body_start(text: str) -> int:
    """Where the cause title ends. Without the usual heading, it is the first line that reads as prose."""
    if heading := find_heading(text):
        return heading
    for line in re.compile(r".+").finditer(text, 0, _heading_limit(text, 0)):
        if AUTHOR.match(line[0]) or len(re.findall(r"\b[a-z]{2,}\b", line[0][:400])) >= 8:
            return line.start()
    return 0


def find_body_end(text: str) -> int:
    """Where the registry's record of proceedings starts, which the Supreme Court attaches below the signatures."""
    record = _RECORD.search(text, max(len(text) // 4, len(text) - _LONGEST_HEADING))
    return record.start() if record else len(text)


def read_identity(text: str, body_start: int, entities: Sequence[Entity]) -> Identity:
    """`text` is without its footnotes. The entity model fills in what the usual layouts do not give."""
    heading = _LEADER.sub(r"\1", text[: max(body_start, 200)]) if body_start else ""
    named = [entity for entity in entities if entity.end <= body_start + 100]
    court = _COURT.search(heading)
    court_name = _titled(court[1]) if court else _tagged_court(text, named)
    number = next((" ".join(found[1].split()) for found in _CASE_NUMBER.finditer(heading)), None)
    citations = [c for c in find_citations(heading.partition("HEADNOTE")[0][:1500]) if _is_own(heading, c.start)]
    normal = tuple(dict.fromkeys(citation.normal for citation in sorted(citations, key=lambda c: c.preference)))
    if not court_name and (any("INSC" in citation for citation in normal) or heading.startswith("PETITIONER:")):
        court_name = "Supreme Court of India"
    parties = tuple(_parties(heading, named))
    sides = [
        next((party.name for party in parties if party.side == side), None) for side in ("petitioner", "respondent")
    ]
    title = f"{sides[0]} v. {sides[1]}" if all(sides) else sides[0]
    issued = _date(text[: find_body_end(text)], heading)
    key = normal[0] if normal else f"{case_name_key(title)}@{issued}" if case_name_key(title) and issued else None
    judges = tuple(_judges(text, heading, body_start, named))
    return Identity(
        type="judgment",
        number=number,
        title=title,
        issuer=court_name,
        issued=issued,
        key=key,
        name=title,
        court=court_name,
        parties=parties,
        judges=judges,
        citations=normal,
    )


def title_dockets(text: str) -> list[str]:
    """Every case number in a judgment's cause title. Its own is often left blank."""
    return list(dockets_in_title(text[: find_body_start(text)].partition("HEADNOTE")[0]))


def _tagged_court(text: str, entities: Sequence[Entity]) -> str | None:
    """One that heads a line. In "From the order of the Madras High Court" it is the court below."""
    for entity in (entity for entity in entities if entity.label == "COURT"):
        if _BEFORE_COURT.fullmatch(text, text.rfind("\n", 0, entity.start) + 1, entity.start):
            return _titled(entity.text)
    return None


def _is_own(heading: str, at: int) -> bool:
    line = heading[heading.rfind("\n", 0, at) + 1 : at]
    return not re.search(
        r"[a-z]{3}", re.sub(r"(?i)^\W*(?:equivalent |neutral )?citations?.*|(?:non.)?reportable", "", line)
    )


def _titled(name: str) -> str:
    words = name.split()
    return (
        " ".join(word.lower() if word in _SMALL_WORDS else word for word in map(str.title, words))
        if name.isupper()
        else " ".join(words)
    )


def _date(text: str, heading: str) -> date | None:
    labelled = (_DATE.match(heading, label.end()) for label in _DATE_LABEL.finditer(heading))
    # The Supreme Court dates a judgment under the signatures.
    closing = (
        found
        for found in reversed(list(_DATE.finditer(text, max(0, len(text) - 400))))
        if not re.search(r"[a-z]{2} [a-z]{2,}+ [a-z]{2}", text[max(0, found.start() - 30) : found.end() + 30])
    )
    for found in filter(None, [*labelled, *closing]):
        month = found["month3"] or _MONTHS.index((found["month"] or found["month2"]).lower()) + 1
        try:
            return date(int(found["year"]), int(month), int(found["day"] or found["day2"] or found["day3"]))
        except ValueError:
            continue
    return None


def _parties(heading: str, entities: Sequence[Entity]) -> Iterator[Party]:
    names: dict[Side, str | None] = {"petitioner": None, "respondent": None}
    if labelled := _LABELLED_PARTIES.match(heading):
        names = {"petitioner": labelled[1].strip(), "respondent": labelled[2].strip()}
    elif (subject := _IN_RE.search(heading)) and not _VERSUS_LINE.search(heading):
        names["petitioner"] = f"In re: {_titled(subject[1])}"
    elif versus := _VERSUS_LINE.search(heading):
        above = heading[: versus.start()].splitlines()
        while above and not re.search(r"\w", above[-1]):
            above.pop()
        before, after = above[-12:], heading[versus.end() :].strip().splitlines()[:4]
        last = next((i for i in reversed(range(len(before))) if _ROLE.search(before[i])), len(before) - 1)
        first = last
        while first > max(0, last - 4) and not _NOT_A_PARTY.match(before[first]) and _is_only_name(before[first - 1]):
            first -= 1
        end = next((i for i, line in enumerate(after) if _ROLE.search(line)), 0)
        names = {"petitioner": " ".join(before[first : last + 1]), "respondent": " ".join(after[: end + 1])}
    elif titled := _KANOON_TITLE.search(re.sub(r"\A(?=.*(?:Court|Tribunal)).*\n", "", heading)):
        names = {"petitioner": titled[1], "respondent": titled[2]}
    for side, name in names.items():
        name = " ".join(_ROLE.sub("", _NOT_A_PARTY.sub("", name or "", count=1)).split()).strip(" ,")
        if not 0 < len(name) < 160 and not (names["petitioner"] or "").startswith("In re: "):
            name = next((" ".join(entity.text.split()) for entity in entities if entity.label == side.upper()), "")
        if name:
            yield Party(name, side)


def _is_only_name(line: str) -> bool:
    return not re.search(r"(?i)\d|court|jurisdiction|reportable|^\W*(?:with|in|between|in the matter of)\W*$|:", line)


def _judges(text: str, heading: str, body_start: int, entities: Sequence[Entity]) -> Iterator[str]:
    signed = signatories(text, 0, len(text))
    bench = [name for found in _BENCH.finditer(heading) for name in (found[1] or found[2]).split(",")]
    author = AUTHOR.match(text[body_start : body_start + 200].lstrip().partition("\n")[0])
    tagged = [entity.text for entity in entities if entity.label == "JUDGE"]
    seen = set()
    for name in signed or bench or tagged or ([author["name"]] if author else []):
        if (
            (words := frozenset(telling_words(name)))
            and words not in seen
            and not words <= {"vice", "president", "member"}
        ):
            seen.add(words)
            yield _titled(name)
