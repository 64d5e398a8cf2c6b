"""The words in which labels are shown to people, in the order in which they are shown."""

import re

from glossator.answers import NAMESAKE, OBJECTIONS, TREATED, Edge
from glossator.briefs import Authority
from glossator.document import UNNAMED_CASE, Identity, Opinion, Reference
from glossator.language import N_, Translator

RELATIONS = {
    "expires": N_("Ends"),
    "supersedes": N_("Replaces"),
    "suspends": N_("Suspends"),
    "amends": N_("Amends"),
    "corrects": N_("Corrects"),
    "guides": N_("Guides"),
    "pursuant_to": N_("Made under"),
    "overruled": N_("Overruled"),
    "not_relied_on": N_("Not relied on"),
    "relied_on": N_("Relied on"),
    "argued_by_petitioner": N_("Argued by the petitioner"),
    "argued_by_respondent": N_("Argued by the respondent"),
    "refers": N_("Refers to"),
    "none": N_("Only mentions"),
}
TREATMENTS = {
    "overruled": N_("Overruled"),
    "reversed": N_("Reversed"),
    "disapproved": N_("Disapproved"),
    "doubted": N_("Doubted"),
    "distinguished": N_("Distinguished"),
    "affirmed": N_("Affirmed"),
    "followed": N_("Followed"),
}
_IN_PART = {"overruled": N_("Overruled in part"), "reversed": N_("Reversed in part")}
_IN_PART_BY = {"overruled": N_("Overruled in part by {case}"), "reversed": N_("Reversed in part by {case}")}
_UNNAMED = {UNNAMED_CASE: N_("an authority that is not named"), "this court": N_("this court")}
OPINIONS = {
    "court": N_("For the court"),
    "lead": N_("Leading opinion"),
    "separate": N_("Separate opinion"),
    "dissent": N_("Dissent"),
}
INCOMING = {
    "expires": N_("Ended by"),
    "supersedes": N_("Replaced by"),
    "suspends": N_("Suspended by"),
    "amends": N_("Amended by"),
    "corrects": N_("Corrected by"),
    "guides": N_("Guided by"),
    "pursuant_to": N_("The basis of"),
    "overruled": N_("Overruled in"),
    "not_relied_on": N_("Not relied on in"),
    "relied_on": N_("Relied on in"),
    "argued_by_petitioner": N_("Argued by the petitioner in"),
    "argued_by_respondent": N_("Argued by the respondent in"),
    "refers": N_("Referred to by"),
    "none": N_("Only mentioned by"),
}
STANDINGS = {
    "possible": N_("possible"),
    "disputed": N_("disputed"),
    "unmatched": N_("no longer fits"),
    "confirmed": N_("confirmed"),
    "rejected": N_("rejected"),
    "added": N_("added"),
    "reported": N_("reported"),
    "void": N_("without effect"),
}
TYPES = {
    "constitution": N_("Constitution"),
    "code": N_("Code"),
    "law": N_("Law"),
    "ordinance": N_("Ordinance"),
    "resolution": N_("Resolution"),
    "decree": N_("Decree"),
    "decision": N_("Decision"),
    "circular": N_("Circular"),
    "joint_circular": N_("Joint circular"),
    "consolidated_text": N_("Consolidated text"),
    "judgment": N_("Judgment"),
}
ROLES = {
    "RPC": N_("Ruling"),
    "ISSUE": N_("Issues"),
    "RATIO": N_("Reasons for the decision"),
    "FAC": N_("Facts"),
    "RLC": N_("Ruling of the lower court"),
    "ARG_PETITIONER": N_("Petitioner's arguments"),
    "ARG_RESPONDENT": N_("Respondent's arguments"),
    "STA": N_("Statutes"),
    "PRE_RELIED": N_("Precedents relied on"),
    "PRE_NOT_RELIED": N_("Precedents not relied on"),
    "ANALYSIS": N_("Analysis"),
    "PREAMBLE": N_("Preamble"),
    "NONE": N_("Other"),
}
_PLACES = {
    "para": N_("para {number}"),
    "p.": N_("p. {number}"),
    "line": N_("line {number}"),
    "note": N_("note {number}"),
    "footnote": N_("footnote {number}"),
}
_BESIDE = {"before": N_("before {place}"), "after": N_("after {place}")}
DOUBTFUL = 0.5
"""A confidence below this is marked."""

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def verdict(cited: Authority | Reference) -> str:
    """What a judgment did with a case or a statute."""
    if not cited.treatment:
        return RELATIONS.get(cited.relation, cited.relation)
    return (cited.partial and _IN_PART.get(cited.treatment)) or TREATMENTS[cited.treatment]


def verdict_by(cited: Authority | Reference, say: Translator) -> str:
    """The same, with who overruled or reversed the case if that is known."""
    if not cited.by:
        return say(verdict(cited))
    what = cited.treatment or cited.relation
    who = say(_UNNAMED[cited.by]) if cited.by in _UNNAMED else cited.by
    return say((cited.partial and _IN_PART_BY.get(what)) or TREATED[what], case=who)


def opinion_name(opinion: Opinion, say: Translator) -> str:
    return f"{opinion.author or say('Author not identified')} · {say(OPINIONS[opinion.kind])}"


def whose(opinion: Opinion | None, say: Translator) -> str:
    """For words that might be taken for the court's. Empty for the court's own, and for the leading opinion."""
    if not opinion or opinion.kind not in ("separate", "dissent"):
        return ""
    if not opinion.author:
        return say("From a dissent") if opinion.kind == "dissent" else say("From a separate opinion")
    if opinion.kind == "dissent":
        return say("From the dissent of {judge}", judge=opinion.author)
    return say("From the separate opinion of {judge}", judge=opinion.author)


def place_in(written: str | None, say: Translator) -> str:
    """A place in a judgment or a draft, such as "para 14, p. 3", in the reader's language. A law's stays as it is."""

    def said(part: str) -> str:
        word, _, rest = part.partition(" ")
        if word in _BESIDE:
            return say(_BESIDE[word], place=said(rest))
        return say(_PLACES[word], number=rest) if word in _PLACES else part

    return ", ".join(map(said, (written or "").split(", ")))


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
        place_in(edge.provision, say),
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
