"""Whether a text is a judgment, and an Indian one."""

import re

_OF_A_COURT = [
    re.compile(rf"\b{cue}", re.IGNORECASE)
    for cue in (
        r"(?:appellant|petitioner|applicant|plaintiff|assessee|complainant|prosecution)",
        r"(?:respondent|defendant|accused|opposite part)",
        r"(?:learned|counsel|advocate)",
        r"(?:versus|vs?\.?)\s",
        r"(?:judge?ment|j u d g m e n t|o r d e r|impugned|coram|hon'?’?ble)",
        r"(?:dismissed|allowed|disposed of|set aside|quashed|acquitted|convicted)",
        r"(?:we|i)\s+(?:are|am|have|find|hold|see|do not|direct)|in (?:our|my) (?:view|opinion)",
        r"(?:high court|supreme court|this court|tribunal|trial court|magistrate)",
    )
]
_OF_INDIA = re.compile(
    r"\b(?:AIR \d{4}|\d S\.?C\.?[CR]\b|INSC|I\.?P\.?C\b|Cr\.? ?P\.? ?C\b|C\.P\.C\b|F\.?I\.?R\b|ITR\b|R[sS]\. ?\d)"
    r"|\b(?i:india|indian (?:penal|evidence|income|kanoon)|assessee|s[hm]?ri\b|smt\b|lakhs?\b|crores?\b|hon'?’?ble"
    r"|writ petition|special leave petition|sessions (?:judge|court)|allahabad|andhra|assam|bangalore|bengal|bihar"
    r"|bombay|calcutta|chhattisgarh|delhi|gauhati|gujarat|haryana|himachal|jammu|jharkhand|karnataka|kerala|madhya"
    r"|madras|maharashtra|manipur|meghalaya|mysore|odisha|orissa|patna|punjab|rajasthan|sikkim|tamil nadu|telangana"
    r"|tripura|uttar pradesh|uttarakhand)(?!n)"
)
# Other courts use the same words, and cite Indian ones.
_OF_ANOTHER_COUNTRY = re.compile(
    r"(?:court|tribunal)s? of (?:the )?(?:united|pakistan|bangladesh|sri lanka|canada|australia|singapore|appeals? for)"
    r"|united states (?:district )?court|(?:lahore|sindh|islamabad|peshawar) high court|\b(?:UKSC|UKHL|EWCA|EWHC)\b",
    re.IGNORECASE,
)


def is_judgment(text: str) -> bool:
    sample = text if len(text) < 100_000 else text[:80_000] + text[-20_000:]
    heading = sample[:300]
    if _OF_ANOTHER_COUNTRY.search(heading):
        return False
    needed = 3 if len(sample) < 1500 else 5
    return sum(bool(cue.search(sample)) for cue in _OF_A_COURT) >= needed and bool(_OF_INDIA.search(sample))
