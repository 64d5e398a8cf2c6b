"""Who is speaking in each sentence: the court, a party's counsel, or a text that is quoted."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from glossator.document import Sentence, Side

_SIDE = re.compile(r"\b(?:(appellant|petitioner|applicant|plaintiff)|respondent|defendant)", re.IGNORECASE)
_SIDE_AS_SUBJECT = re.compile(rf"{_SIDE.pattern}\S{{0,80}}+ (?:\w++ ){{0,3}}$", re.IGNORECASE)
_SPEAKER = re.compile(
    r"(?i:counsel|advocate|solicitor|attorney|prosecutor|amicus|on behalf of)|\b(?:ASG|AAG|Mr|Ms|Mrs|Dr|Shri|Sri)\b"
)
_ARGUES = re.compile(
    r"\b(?:submit(?:s|ted)?|contend(?:s|ed)?|argue[sd]?|urge[sd]?|canvassed|maintained|asserted"
    r"|support(?:s|ed)(?= the)|opposed|defended|emphasi[sz]ed|pointed out|points out)\b"
    r"(?! (?:a|an|the|his|her|its|their) (?:\w+ )?(?:report|application|reply|bid|charge))"
    r"|\b(?:reli(?:ed|es)|rel(?:y|ying)) (?:\w+ )?(?:up)?on\b|\breliance (?:\w+ ){0,3}placed"
    r"|\bcit(?:ed|es)\b(?! (?:by|above|before|supra|at))"
    r"|\bplac\w+ (?:\w+ )?reliance|pressed into service|the following (?:submission|contention|argument)s"
    r"|(?:dr[ae]wn?|invited) our attention|\b(?:submissions?|contentions?|arguments?) (?:\S+ ){0,8}?"
    r"(?:is|was|are|were)\b|[Aa]ccording to (?:him|her|them|the learned)"
)
_CARRIES_ON = re.compile(
    r"\W*+[\d.]*+\s*+(?:(?:Further|Next|Lastly|Thus|Therefore|Hence|Accordingly|Moreover|Additionally|In support[^,]*"
    r"|In this (?:regard|context)),? )?"
    r"(?:[Hh]e|[Ss]he|[Tt]hey|[Ii]t|[Rr]eliance|(?:[Tt]he )?[Ll]earned|[Aa]ccording to)\b"
)
_REPLY = re.compile(
    r"[Pp]er contra|[Oo]n the other hand|[Ii]n (?:reply|response)|[Oo]ppos(?:ing|ed)|[Rr]ebutting|[Cc]ountering"
)
COURTS_VIEW = re.compile(
    r"\b(?:[Ww]e|I) (?:\w+ ){0,2}(?:are|am|have|do|find|hold|see|cannot|agree|think|reject|accept|must|may|shall)\b"
    r"|[Ii]n (?:our|my) (?:considered )?(?:view|opinion)"
    r"|(?:misplaced|misconceived|untenable|no merit|without (?:any )?(?:merit|substance)|cannot be accepted"
    r"|no (?:avail|assistance|help))"
)
LOWER_COURT = re.compile(
    r"\b(?:High Court|Tribunal|[Tt]rial [Cc]ourt|Single Judge|Division Bench|Sessions Judge|Magistrate"
    r"|[Cc]ourts? below|CIT ?\(A\)|NCLA?T)\b,? "
    r"(?:\w+,? ){0,4}?(?:reli|rely|plac|held|follow|observed|referr|dismiss|allow|reject|convict|acquit|found|took)"
)
_ITEM = re.compile(r"\(?(?:[a-zA-Z]|[ivx]{2,5})[.)]|\(\d+\)|\d+\.\d")
_URGED = re.compile(r"\b(?:deserves?|liable|ought|entitled|should|may|must)\b")
_OF_ROLE: dict[str | None, Side] = {"ARG_PETITIONER": "petitioner", "ARG_RESPONDENT": "respondent"}


def attribute(text: str, sentences: Sequence[Sentence], quotations: Sequence[tuple[int, int]]) -> Iterator[Sentence]:
    """The wording decides where it names a side; the model's role fills in where it does not."""
    side: Side | None = None  # the last to have argued
    since = 99  # sentences since an argument was last reported
    in_list = False  # below "counsel submitted as follows:"
    for sentence in sentences:
        words = text[sentence.start : sentence.end]
        middle = (sentence.start + sentence.end) // 2
        nearest = bisect_right(quotations, (middle, len(text))) - 1
        if nearest >= 0 and middle < quotations[nearest][1]:
            yield replace(sentence, quoted=True)
            continue
        verb = _ARGUES.search(words)
        opening = words[: verb.end() + 60] if verb else ""
        judged = _is_judged(words, verb)
        speaker = _SPEAKER.search(opening)
        named = _named_side(opening, verb, speaker) if verb else None
        starts_paragraph = "\n" in text[max(0, sentence.start - 2) : sentence.start]
        in_list = in_list and not judged and (not starts_paragraph or bool(_ITEM.match(words)))
        goes_on = verb and since < 6 and (speaker or _CARRIES_ON.match(words))
        is_its_conclusion = since == 0 and not starts_paragraph and _URGED.search(words)
        argued_by: Side | None = None
        if judged or sentence.role == "PREAMBLE" or (verb and not speaker and LOWER_COURT.search(opening)):
            since = 99 if judged else since
        elif named and (speaker or sentence.role not in ("FAC", "RLC")):
            argued_by = named
        elif verb and speaker and _REPLY.search(opening) and side:
            argued_by = "respondent" if side == "petitioner" else "petitioner"
        elif goes_on or in_list or is_its_conclusion:
            argued_by = side
        elif sentence.role in _OF_ROLE:
            argued_by = side if since < 3 else _OF_ROLE[sentence.role]
        in_list = in_list or bool(argued_by and words.endswith((":", ":-")))
        side, since = (argued_by, 0) if argued_by else (side, since + 1)
        yield replace(sentence, argued_by=argued_by)


def _named_side(opening: str, verb: re.Match[str], speaker: re.Match[str] | None) -> Side | None:
    """The side for which the speaker appears, or else the party that is the verb's subject."""
    found = _SIDE.search(opening, speaker.start()) if speaker else None
    if not found and _SIDE_AS_SUBJECT.search(opening, 0, verb.start()):
        *_, found = _SIDE.finditer(opening, 0, verb.start())
    return ("petitioner" if found[1] else "respondent") if found else None


def reports_argument(words: str) -> bool:
    """Whether a sentence reports what was argued, even if it is not known by which side."""
    verb = _ARGUES.search(words)
    return bool(verb and (_SPEAKER.search(words) or _CARRIES_ON.match(words)) and not _is_judged(words, verb))


def _is_judged(words: str, verb: re.Match[str] | None) -> bool:
    """The verdict is the court's in "his reliance on X is misplaced", but not in "he submits that X is misplaced"."""
    clause = words.find(" that ", verb.end(), verb.end() + 40) if verb else -1
    return bool(COURTS_VIEW.search(words[:clause] if clause >= 0 else words))
