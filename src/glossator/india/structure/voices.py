"""Who is speaking in each sentence: the court, a party's counsel, or a text that is quoted."""

import re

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


def reports_argument(words: str) -> bool:
    """Whether a sentence reports what was argued, even if it is not known by which side."""
    verb = _ARGUES.search(words)
    return bool(verb and (_SPEAKER.search(words) or _CARRIES_ON.match(words)) and not _is_judged(words, verb))


def _is_judged(words: str, verb: re.Match[str] | None) -> bool:
    """The verdict is the court's in "his reliance on X is misplaced", but not in "he submits that X is misplaced"."""
    clause = words.find(" that ", verb.end(), verb.end() + 40) if verb else -1
    return bool(COURTS_VIEW.search(words[:clause] if clause >= 0 else words))
