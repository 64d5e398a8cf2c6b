"""Where the model's label and the grammar's reading of a mention meet. Nothing else weighs one against the other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple

from glossator.document import DeleteWords, InsertWords, Operation, Repeal, ReplaceWords, Report, Unparsed
from glossator.models.references import Label
from glossator.text.tokens import QUOTED
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import rule
from glossator.vietnam.operations.effects import action_of
from glossator.vietnam.operations.findings import Findings

_ENDINGS = ("expires", "supersedes")
_RELATIONS = {"amends": "amends", "inserts": "amends", "corrects": "corrects", "suspends": "suspends"}
_TITLE_VERB = rule("amends:(<verbs.amend> | <verbs.insert>) | <verbs_of_detail>")
_RECITAL = rule("'-'* <header.recital>")
_STARTS = rule("','? <in_force>")
_ENDING_VERB = rule("(<verbs.repeal> | <verbs.replace>) <plural>?")
_MOMENT = rule("(<from> | <to> | <before>) <day> | <time.when>")
_ISSUER = "NEWLINE* (<header.of_a_body> (~(';' | ',' | <and>)){0,10}?)? NEWLINE*"
_STARTS_LATER = rule(f"{_ISSUER} <in_force>")
_OWN_TITLE = rule(f"{_ISSUER} <about_doing>? (<verbs.amend> | <verbs_of_detail>) (~(';' | <heads>))*")


@dataclass(frozen=True, slots=True)
class Wording:
    """What the grammar makes of a mention."""

    relation: str | None = None
    """The one that the words state."""
    partial: bool = False
    changes_words: bool = False
    hint: str | None = None
    """What its place suggests, for a mention that the model passed over."""
    survives: bool = False
    """The words clearly do not end it."""
    is_accounted_for: bool = False
    """No doubt about its fate is left to raise."""
    may_be_amended: bool = False
    is_listed_as_ended: bool = False


class Verdict(NamedTuple):
    relation: str
    partial: bool
    is_stated: bool
    doubt: str | None
    """A relation that may hold although no wording settles it. It becomes an operation that is not explicit."""


def settle(label: Label | None, wording: Wording) -> Verdict:
    """The model gives the relation, unless the words leave no doubt. A change that only it sees is kept."""
    relation, partial = (label.relation, label.partial) if label else (wording.hint or "refers", False)
    if stated := wording.relation:
        # The model alone tells ending from replacing. To the corpus a new annex supersedes in part; new words never do.
        agrees = relation in _ENDINGS and (stated in _ENDINGS or (stated == "amends" and not wording.changes_words))
        relation = relation if agrees else stated
        return Verdict(relation, relation in _ENDINGS and wording.partial, True, None)
    if relation in _ENDINGS and wording.survives:
        return Verdict("none", False, False, None)
    doubt = relation if relation in _ENDINGS else "expires" if wording.is_listed_as_ended else None
    if relation == "amends" and wording.may_be_amended:
        return Verdict(relation, partial, False, relation)
    return Verdict(relation, partial, False, None if wording.is_accounted_for else doubt)


def stated_relation(operations: Sequence[Operation]) -> str | None:
    if ending := next((one for one in operations if isinstance(one, Repeal) and action_of(one) == "ends"), None):
        return "supersedes" if ending.replaces else "expires"
    return _RELATIONS.get(action_of(operations[0])) if operations else None


class Settlement:
    """The verdict on each mention of a document, and the document's operations with the doubts among them."""

    def __init__(self, findings: Findings) -> None:
        self._findings, reading = findings, findings.reading
        acting = [one for one in findings.operations if one.explicit and not isinstance(one, Report)]
        self._ended = {one.target.key for one in acting if action_of(one) == "ends"} - {None}
        self._changed = {one.target.key or one.target.name for one in acting}
        self._in_title = next((m for m in reading.mentions if m.start >= reading.header.title_start), None)
        in_heading = takewhile(lambda mention: mention.start < reading.header.stop, reading.mentions)
        self._in_cited_title = {
            mention
            for cited, mention in pairwise(in_heading)
            if cited.number
            and cited.target.key != reading.header.identity.key
            and _OWN_TITLE.fills(reading.wording, cited.stop, mention.start)
        }
        self.verdicts: dict[Mention, Verdict] = {}
        self.operations = list(findings.operations)
        for statement in reading.statements:
            for mention in statement.mentions:
                span = (mention.head or mention).extracted
                verdict = self.verdicts[mention] = settle(span and span.label, self._wording_of(mention, statement))
                self.operations += self._doubts(mention, statement, verdict)
        self.operations += self._promised_by_title()

    def _wording_of(self, mention: Mention, statement: Statement) -> Wording:
        findings, wording = self._findings, self._findings.reading.wording
        operations = [operation for operation in findings.by_mention.get(mention, ()) if operation.explicit]
        is_recited, is_first = bool(_RECITAL.at(wording, statement.start)), mention is statement.mentions[0]
        is_in_preamble = is_recited and not statement.node.provision and wording.word(statement.stop - 1) == ";"
        is_bystander = mention in findings.bystanders and mention not in findings.by_mention
        return Wording(
            relation=stated_relation(operations) or self._of_place(mention, statement, is_recited),
            partial=all(action_of(one) != "ends" or one.partial or one.target.provisions for one in operations),
            changes_words=any(isinstance(one, ReplaceWords | InsertWords | DeleteWords) for one in operations),
            hint="pursuant_to" if is_recited and is_first else None,
            survives=is_bystander or (is_in_preamble and not is_first),
            is_accounted_for=is_bystander or is_recited or self._is_accounted_for(mention),
            may_be_amended=mention in findings.loose,
            is_listed_as_ended=bool(mention.number) and self._is_listed_as_ended(mention, statement),
        )

    def _is_accounted_for(self, mention: Mention) -> bool:
        wording, header = self._findings.reading.wording, self._findings.reading.header
        return bool(
            mention in self._findings.settled
            or mention.start < header.stop
            or (mention.target.key and mention.target.key == header.identity.key)
            or wording.symbols[mention.start] == QUOTED
            or _STARTS.at(wording, mention.stop)
        )

    def _is_listed_as_ended(self, mention: Mention, statement: Statement) -> bool:
        findings = self._findings
        return bool(
            mention in findings.listed_as_ended
            or (mention is statement.mentions[0] and statement.node.attached and findings.annex_lists_endings)
            or (not mention.extracted and _ENDING_VERB.before(findings.reading.wording, mention.start))
        )

    def _of_place(self, mention: Mention, statement: Statement, is_recited: bool) -> str | None:
        """The relation that a place settles: a day, a title or a blank form, which VNLegalText teaches little of."""
        wording, header, first = self._findings.reading.wording, self._findings.reading.header, self._in_title
        if _MOMENT.before(wording, mention.start) and _STARTS_LATER.at(wording, mention.stop):
            return "refers"  # it only gives a day: "từ ngày Luật X có hiệu lực"
        if mention in self._findings.guided:
            return "guides"
        if mention in self._in_cited_title:
            return "none"
        if not first or not 0 < header.title_start <= mention.start < header.stop:
            return "none" if is_recited and statement.node.attached and header.identity.number else None
        verb = _TITLE_VERB.search(wording, header.title_start, first.start)
        if not verb or (mention is not first and (mention.type != first.type or verb["amends"])):
            return None
        return "amends" if verb["amends"] else "guides"

    def _doubts(self, mention: Mention, statement: Statement, verdict: Verdict) -> Iterator[Operation]:
        provisions = [provision for run in mention.runs for provision in run.provisions if provision.is_located]
        if verdict.doubt == "amends":
            yield self._findings.loose[mention]
        elif verdict.doubt and (provisions or mention.target.key not in self._ended):
            common = self._findings.common(statement, mention.target, provisions)
            common["explicit"], common["partial"] = False, verdict.partial and not provisions
            yield Repeal(**common, replaces=verdict.doubt == "supersedes")

    def _promised_by_title(self) -> Iterator[Operation]:
        """A title that says that it amends a document is believed, even if no instruction was found."""
        findings = self._findings
        for mention in findings.scopes.of_title.mentions:
            is_missed = not any(name in self._changed for name in (mention.target.key, mention.name) if name)
            statement = next((one for one in findings.reading.statements if mention.start < one.stop), None)
            if is_missed and statement and not self._changed - {findings.reading.header.identity.key}:
                common = findings.common(statement, mention.target)
                common["partial"] = True
                yield Unparsed(**common)
