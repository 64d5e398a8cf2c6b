"""The forms that most footnotes of a judgment take, by which their text shows where it ends."""

import re

_YEAR = r"(?:1[89]|20)\d\d"
_REPORTER = r"(?:(?:[A-Z][A-Za-z.&]{0,12}+|\(\s?[\w.]{1,8}\s?\)|\d{1,2}(?=\s[A-Z]))\s*+){1,6}"
_PINPOINT = r"(?:,?\s*+[(\[]?(?:at\s++)?(?i:paras?|paragraphs?|pp?|pages?)\.?\s*+\d++(?:\s?[-–,&]\s?\d++)*+[)\]]?)?"
_REPORT = rf"(?:AIR\s++{_YEAR}|[(\[]{_YEAR}[)\]]|{_YEAR})\s*+{_REPORTER}\d{{1,5}}\b{_PINPOINT}"
_REPORTS = rf"{_REPORT}(?:\s*+[:;=,]\s*+{_REPORT})*+"
_CASE = rf"[A-Z][^;:]{{2,150}}?\s[Vv]s?\.?\s[^;:]{{2,150}}?[\s,;:(]{{1,4}}{_REPORTS}\)?"
_TERM = r"""(?:the\s++)?[“‘"'][^“”‘’"]{1,60}[”’"']"""
_QUOTED = rf"{_TERM}(?:\s*+(?:or|/)\s*+{_TERM})*+"
_SHORT_NAME = (
    r"(?i:here-?in-?\s?after|hereafter|henceforth|(?:for|in)\s++(?:short|brevity|convenience))"
    r"(?:,?\s++(?:being|to|be|also|collectively|referred|called|known|as|the)\b)*+[,:]?\s*+"
)
_NUMBERED = r"(?:Exhibit|Exh?\.|Annexure)\s*+[A-Z]{0,3}[-./ ]?\d++[A-Z]?\b"
_CROSS_REFERENCE = (
    r"(?i:ibid\b|id\.|(?:supra|refer|see),?\s++(?:at\s++)?(?:note|footnote|para(?:graph)?|n\.)\s*+\d++)" + _PINPOINT
)
_NAME = r"(?:[A-Z][\w.()]*+\s++){1,4}No\.\s*+\d++\s++of\s++\d{4}|[A-Z][A-Z.]++(?![a-z])|(?:[A-Z][\w/]*+\s?){1,5}(?=\.)"
WHOLE_NOTE = re.compile(
    rf"(?:{_REPORTS}|{_SHORT_NAME}(?:{_QUOTED}|{_NAME})|{_QUOTED}(?:,?\s++(?:for\s++short|hereinafter))?"
    rf"|{_NUMBERED}|{_CROSS_REFERENCE}|{_CASE}(?:;\s++(?:and\s++)?{_CASE})*+)\.?"
)
SHORT_NAME = re.compile(_SHORT_NAME)
_SIGN = re.compile(rf"{_SHORT_NAME}|(?i:supra|ibid|see\b|https?:)|{WHOLE_NOTE.pattern}")
# "(2021)" may end one line, and "1 SCC 549" start the next.
REST_OF_REPORT = re.compile(r"S\.?C\.?[CR]\b|SCALE|Supp\b")


def reads_as_note(text: str) -> bool:
    return bool(_SIGN.match(text))
