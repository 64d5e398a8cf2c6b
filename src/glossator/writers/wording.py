"""The words in which labels are shown to people, in the order in which they are shown."""

import re

RELATIONS = {
    "expires": "Ends",
    "supersedes": "Replaces",
    "amends": "Amends",
    "guides": "Guides",
    "pursuant_to": "Made under",
    "refers": "Refers to",
    "none": "Only mentions",
}
ROLES = {
    "RPC": "Ruling",
    "ISSUE": "Issues",
    "RATIO": "Reasons for the decision",
    "FAC": "Facts",
    "RLC": "Ruling of the lower court",
    "ARG_PETITIONER": "Petitioner's arguments",
    "ARG_RESPONDENT": "Respondent's arguments",
    "STA": "Statutes",
    "PRE_RELIED": "Precedents relied on",
    "PRE_NOT_RELIED": "Precedents not relied on",
    "ANALYSIS": "Analysis",
    "PREAMBLE": "Preamble",
    "NONE": "Other",
}
DOUBTFUL = 0.5
"""A confidence below this is marked."""

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub("\ufffd", " ".join(text.split()))
