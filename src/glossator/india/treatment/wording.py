"""How the court treated an authority, from the role of its sentence and the wording around it.

The patterns match a sentence in which § stands for the case in question, and ¤ for any other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from glossator.document import Sentence
from glossator.india.structure.voices import COURTS_VIEW, LOWER_COURT, reports_argument

_WORDS = r"[^.;§¤]"
MOST_CASES_IN_A_SENTENCE = 60
# A separator that could itself be a case would give a list exponentially many readings.
_MORE_CASES = rf"(?:[^\w¤]{{0,3}}(?:and |as well as )?(?:in )?¤){{0,{MOST_CASES_IN_A_SENTENCE}}}"
_AS_SUBJECT = rf"§{_MORE_CASES}(?P<between>{_WORDS}{{0,160}}?)"
_AS_OBJECT = rf"{_MORE_CASES}\W{{0,3}}(?:and )?§"
_ADVERBS = r"(?>,? (?:hereby|accordingly|therefore|thus|expressly|specifically|subsequently|later|part(?:ial)?ly),?)*"
_PASSIVE = r"\b(?:be|been|being|is|was|are|were|stands?|stood)\b"
_OVERRULINGS = (
    re.compile(
        r"[Tt]he (?:view|law|holding|proposition)[a-z ]{0,20} in §(?P<between>) that [^;§¤]{0,400}"
        r" (?:is|stands) (?:hereby )?overruled\W*$"
    ),
    re.compile(
        rf"{_AS_SUBJECT}\b(?:is|are|stands?|(?P<past>was|were|ha(?:s|ve|d) (?:since |now )?been|stood|came to be))"
        rf"{_ADVERBS} over-?ruled\b(?P<by>(?: \w+ly)? (?:in|by) {_WORDS}{{0,70}}¤)?"
    ),
    re.compile(
        r"\b(?:[Ww]e|I)(?>,? (?:hereby|accordingly|therefore|thus|respectfully),?)* over-?rule "
        rf"(?P<between>{_WORDS}{{0,90}}){_AS_OBJECT}"
    ),
    re.compile(
        rf"(?:(?P<by>¤)|Court|Bench|judgment|decision|majority)(?P<between>(?:(?!{_PASSIVE}){_WORDS}){{0,60}}?)"
        rf"\b(?P<past>over-?ruled) (?!in |by |and |on |to ){_WORDS}{{0,70}}{_AS_OBJECT}"
    ),
)
_INAPPLICABLE = (
    r"(?:(?:is|are|stands?|can be|be) (?:\w+ly |therefore,? |thus |also |quite )*"
    r"(?:distinguish(?:able|ed)|misplaced|misconceived|inapplicable|inapposite"
    r"|not (?:\w+ly )?(?:applicable|relevant|attracted|helpful|apposite|(?:a )?good law)"
    r"|of (?:no|little) (?:\w+ )?(?:help|assistance|avail|relevance))"
    r"|(?:does|do|would|will|can|shall)(?: also)? ?not,? (?:\w+ly |in any (?:way|manner) )?"
    r"(?:apply|help|assist|advance|support the|come to the (?:aid|rescue)|have any (?:application|bearing)"
    r"|be (?:applicable|applied|of any (?:help|assistance|avail))|lay down (?:the |a )?(?:correct|good))"
    r"|(?:has|have) no (?:\w+ )?(?:application|applicability|bearing|relevance))\b"
)
_REJECTED = re.compile(
    rf"{_AS_SUBJECT}\b{_INAPPLICABLE}"
    r"|\b[Ww]e (?:respectfully )?(?:are unable to|do not|cannot) (?:agree with|follow|subscribe to) (?:the )?"
    rf"(?:view|decision|judgment|reasoning)s? {_WORDS}{{0,50}}§"
)
_REJECTS_THE_LAST = re.compile(
    r"\W*(?:However,? |But |In our (?:view|opinion),? )?[Tt]h(?:e (?:said|aforesaid|above)|is|at|ese|ose)"
    rf" (?:decision|judge?ment|case|authority|ruling)s?(?P<between>[^.;]{{0,50}}?)\b{_INAPPLICABLE}"
)
# Between a case and the verb, these begin another clause, with a subject of its own.
_ANOTHER_SUBJECT = re.compile(
    r"\b(?:that|held|observed|whether|if|unless|until|where|wherein|when|because|since"
    r"|Section|Article|Act|Rule|provisions?|not|never|contrary|objections?)\b|, and the"
)
# These three match the words before the case. Each skips once to the last clause, and looks for its cue there.
_ONLY_SUPPOSED = re.compile(
    r"(?s)(?>.*;|).*?"
    r"\b(?:[Ww]hether|[Ii]f|[Uu]nless|[Uu]ntil|[Tt]ill|[Ee]ven assuming|cannot be said|[Tt]o say|incorrect to)\b"
)
# "In X, this Court held …" and "in view of X, the bar does not apply" use the case; they do not put it aside.
_USED = re.compile(
    r"(?s)\W*+[\d.]*+\s*+In\b[^,;]*+$"
    r"|(?>.*[,;]|).*?(?:in (?:view|light|terms) of|as (?:held|laid down|observed)|[Ff]ollowing|[Aa]pplying|as per)\b"
)
# "We cannot accept that X is overruled"; "the objection based on X is overruled".
_NOT_THE_SUBJECT = re.compile(
    r"(?s)(?>.*;|)(?:[^,]*+,)*?"
    r"(?>[^,]*?\b(?:unable|cannot|not|[Nn]othing|no|[Nn]either|contention|submission|argument|plea)\b)[^,]* that\b"
    r"|.*\b(?:on|upon|follow|by) (?:the \w+ in )?$"
)
_CLEAR_THAT = re.compile(r"\b(?:clear|evident|apparent|obvious|follows|[Ww]e (?:\w+ ){0,5}(?:observe|note)) that")
_ANOTHERS_RELIANCE = re.compile(
    r"(?:High Court|Tribunal|[Cc]ourts? below|Single Judge|[Tt]rial [Cc]ourt|Appellate Court|Magistrate|impugned)"
    r"[^.;]{0,60}\b(?:reli|rely|follow)"
    r"|(?:relied|reliance)[^.;]{0,30}\bby\b"
)
_ADOPTED = re.compile(
    r"\b(?:held|holds|observed|laid down|lays down|ruled|reiterated|explained|opined|enunciated|summari[sz]ed|settled"
    r"|[Ss]ee|[Ff]ollowing|fortified|support|rely|reliance|squarely|covered|bound by|in (?:view|light|terms) of"
    r"|in the light of|applies|principles?|dictum|ratio|[Vv]ide)\b"
)
PUTS_ASIDE = re.compile(r"over-?rul|distinguish|per incuriam")
_FULL_STOP_OF_ABBREVIATION = re.compile(r"\b([A-Z]|Mr|Ms|Dr|Nos?|Ltd)\.")
_EXPLICIT = 0.9


@dataclass(frozen=True, slots=True)
class Treatment:
    relation: str
    confidence: float
    evidence: tuple[int, int]
    by_this_court: bool = False
    by_case_at: int | None = None
    """The place, among the sentence's cases, of the one that overruled."""


def treat_case(
    text: str, sentence: Sentence, following: Sentence | None, cases: Sequence[tuple[int, int]], index: int
) -> Treatment:
    """The treatment of `cases[index]`, where `cases` are the spans of all that the sentence cites."""
    evidence, confidence = (sentence.start, sentence.end), sentence.confidence or 0.0
    if sentence.argued_by:
        return Treatment(f"argued_by_{sentence.argued_by}", max(confidence, 0.5), evidence)
    wording = _masked(text, sentence, cases, index)
    if sentence.quoted or sentence.role == "PREAMBLE" or reports_argument(wording):
        return Treatment("refers", confidence, evidence)
    if overruling := _overruling(wording, evidence):
        return overruling
    if _is_rejected(wording):
        return Treatment("not_relied_on", _EXPLICIT, evidence)
    if following and _rejects_the_last(text, following):
        return Treatment("not_relied_on", _EXPLICIT, (sentence.start, following.end))
    return Treatment("relied_on" if _is_adopted(wording, sentence.role) else "refers", confidence, evidence)


def treat_statute(sentence: Sentence) -> Treatment:
    applied = sentence.role in ("STA", "RATIO", "ANALYSIS", "RPC") and not sentence.quoted
    relation = f"argued_by_{sentence.argued_by}" if sentence.argued_by else "relied_on" if applied else "refers"
    return Treatment(relation, sentence.confidence or 0.0, (sentence.start, sentence.end))


def _masked(text: str, sentence: Sentence, cases: Sequence[tuple[int, int]], index: int) -> str:
    wording, at = "", sentence.start
    for i, (start, end) in enumerate(cases):
        wording += text[at:start] + ("§" if i == index else "¤")
        at = max(at, end)
    return _FULL_STOP_OF_ABBREVIATION.sub(r"\1", wording + text[at : sentence.end])


def _overruling(wording: str, evidence: tuple[int, int]) -> Treatment | None:
    before = wording.partition("§")[0]
    if "rule" not in wording or _ONLY_SUPPOSED.match(before) or _NOT_THE_SUBJECT.match(before):
        return None
    for pattern in _OVERRULINGS:
        found = pattern.search(wording)
        if not found or _ANOTHER_SUBJECT.search(found["between"].replace("to the extent that", "")):
            continue
        if found.groupdict().get("by"):
            later_case = len(re.findall("[§¤]", wording[: found.end("by")])) - 1
            return Treatment("overruled", _EXPLICIT, evidence, by_case_at=later_case)
        if found.groupdict().get("past"):  # the text does not say by whom
            return Treatment("not_relied_on", _EXPLICIT, evidence)
        return Treatment("overruled", _EXPLICIT, evidence, by_this_court=True)
    return None


def _is_rejected(wording: str) -> bool:
    found, before = _REJECTED.search(wording), wording.partition("§")[0]
    if not found or _ANOTHER_SUBJECT.search(found["between"] or ""):
        return False
    # After "submitted that" or "held that", the verdict on the case is someone else's.
    reported = " that " in before and not COURTS_VIEW.search(before) and not _CLEAR_THAT.search(before)
    return not (reported or _ONLY_SUPPOSED.match(before) or _USED.match(before))


def _rejects_the_last(text: str, sentence: Sentence) -> bool:
    """As in "The said decision has no application here"."""
    words = text[sentence.start : sentence.end]
    found = _REJECTS_THE_LAST.match(words)
    is_courts = not (sentence.quoted or sentence.argued_by or re.search("submi|argu|contend", words))
    return bool(found and is_courts and not _ANOTHER_SUBJECT.search(found["between"]))


def _is_adopted(wording: str, role: str | None) -> bool:
    before = wording.partition("§")[0]
    # In "the High Court held in X", that court decided X; in "the High Court followed X", it is the court below.
    by_court_below = LOWER_COURT.search(before) and not before.endswith(("in ", "In ", "of "))
    if by_court_below or _ANOTHERS_RELIANCE.search(wording) or role in ("FAC", "RLC", "ISSUE", "PRE_NOT_RELIED"):
        return False
    if PUTS_ASIDE.search(wording) and not _USED.match(before):
        return False
    return role in ("PRE_RELIED", "RATIO") or bool(_ADOPTED.search(wording))
