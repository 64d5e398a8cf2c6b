"""The words in which labels are shown to people, in the order in which they are shown."""

import re

from glossator.answers import NAMESAKE, OBJECTIONS, Edge
from glossator.briefs import Authority
from glossator.document import Identity, Reference
from glossator.language import Translator

RELATIONS = {
    "expires": "Ends",
    "supersedes": "Replaces",
    "suspends": "Suspends",
    "amends": "Amends",
    "corrects": "Corrects",
    "guides": "Guides",
    "pursuant_to": "Made under",
    "overruled": "Overruled",
    "not_relied_on": "Not relied on",
    "relied_on": "Relied on",
    "argued_by_petitioner": "Argued by the petitioner",
    "argued_by_respondent": "Argued by the respondent",
    "refers": "Refers to",
    "none": "Only mentions",
}
TREATMENTS = {
    "overruled": "Overruled",
    "reversed": "Reversed",
    "disapproved": "Disapproved",
    "doubted": "Doubted",
    "distinguished": "Distinguished",
    "affirmed": "Affirmed",
    "followed": "Followed",
}
_IN_PART = {"overruled": "Overruled in part", "reversed": "Reversed in part"}
INCOMING = {
    "expires": "Ended by",
    "supersedes": "Replaced by",
    "suspends": "Suspended by",
    "amends": "Amended by",
    "corrects": "Corrected by",
    "guides": "Guided by",
    "pursuant_to": "The basis of",
    "overruled": "Overruled in",
    "not_relied_on": "Not relied on in",
    "relied_on": "Relied on in",
    "argued_by_petitioner": "Argued by the petitioner in",
    "argued_by_respondent": "Argued by the respondent in",
    "refers": "Referred to by",
    "none": "Only mentioned by",
}
STANDINGS = {
    "possible": "possible",
    "disputed": "disputed",
    "unmatched": "no longer fits",
    "confirmed": "confirmed",
    "rejected": "rejected",
    "added": "added",
    "reported": "reported",
    "void": "without effect",
}
TYPES = {
    "constitution": "Constitution",
    "code": "Code",
    "law": "Law",
    "ordinance": "Ordinance",
    "resolution": "Resolution",
    "decree": "Decree",
    "decision": "Decision",
    "circular": "Circular",
    "joint_circular": "Joint circular",
    "consolidated_text": "Consolidated text",
    "judgment": "Judgment",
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

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def verdict(cited: Authority | Reference) -> str:
    """What a judgment did with a case or a statute."""
    if not cited.treatment:
        return RELATIONS.get(cited.relation, cited.relation)
    return (cited.partial and _IN_PART.get(cited.treatment)) or TREATMENTS[cited.treatment]


def describe(identity: Identity) -> str:
    """The facts that identify a document, on one line."""
    marked = identity.author if identity.bench != 1 else None
    judges = [f"{judge} (author)" if judge == marked else judge for judge in identity.judges]
    facts = [
        identity.issuer,
        identity.number,
        *identity.citations[:2],
        identity.issued and f"dated {identity.issued}",
        identity.effective and f"starts {identity.effective}",
        judges and f"before {', '.join(judges)}",
        identity.bench and identity.bench != len(judges) and f"bench of {identity.bench}",
    ]
    return "; ".join(str(fact) for fact in facts if fact)


def particulars(edge: Edge, say: Translator) -> list[str]:
    """What a lawyer weighs a judgment's verdict by."""
    source, others = edge.source, [one.dated_label for one in edge.reported_in if one != edge.quoted_from]
    facts = [
        *source.identity.citations[:1],
        source.identity.court,
        source.identity.issued and say.day(source.identity.issued),
        source.bench and say("bench of {count}", count=source.bench),
        ", ".join([*edge.provisions[:8], *["…"] * (len(edge.provisions) > 8)]),
        edge.provision,
        edge.confidence is not None and say("confidence {figure}", figure=f"{edge.confidence:.2f}"),
        others and say("also reported in {case}", case=", ".join([*others[:3], *["…"] * (len(others) > 3)])),
        edge.objection and say(OBJECTIONS[edge.objection]),
        edge.by_name_alone and say("cited by name alone"),
        not edge.resolved and say(NAMESAKE),
    ]
    return [str(fact) for fact in facts if fact]


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey, or that XML forbids."""
    return _CONTROL.sub("\ufffd", " ".join(text.split()))


def printable_part(text: str) -> str:
    """The same for a part of a line, which keeps a space at either end."""
    return text if text.isprintable() else printable(f"|{text}|")[1:-1]
