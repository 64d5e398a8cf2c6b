"""One verdict for each case. What the court says in so many words comes first, then the model, and doubt gives none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from glossator.document import NEGATIVE, Document, Target, Treatment
from glossator.india.citations.courts import court_name
from glossator.india.grammar import rule
from glossator.india.precedent import HIGH, Bench, judges_of, objection, rank
from glossator.india.structure.opinions import opinion_at
from glossator.india.treatment.declarations import Declaration, find_declarations, rejects_claim_about
from glossator.india.treatment.discussions import ANOTHER_COURT, GRAVE, Discussions
from glossator.india.treatment.overrulings import Overruling, find_overrulings, is_in_part, may_overrule
from glossator.india.treatment.statements import Mention, Statement, read_statements
from glossator.models.treatment import Remark, TreatmentModel
from glossator.text.tokens import Tokens, bounds

RELATIONS: Mapping[Treatment, str] = {
    "followed": "relied_on",
    "affirmed": "relied_on",
    "distinguished": "not_relied_on",
    "doubted": "not_relied_on",
    "disapproved": "not_relied_on",
    "reversed": "not_relied_on",
    "overruled": "overruled",
}
# A verdict must be this likely. Reliance also needs a negative one to be unlikely, as it is the graver to get wrong.
LEAST_NEGATIVE, LEAST_POSITIVE, MOST_DOUBT = 0.5, 0.6, 0.1
LEAST_DISTINGUISHED = 0.6  # to miss it costs less than to miss that a case is bad law
_EXPRESS = 0.95
_DISAPPROVES, _OF_HIGH_COURT = rule("<overruling.disapproves>"), rule("<overruling.high_court>")


@dataclass(frozen=True, slots=True)
class Verdict:
    treatment: Treatment | None
    confidence: float
    evidence: tuple[int, int] | None = None
    partial: bool = False
    by_case: Target | None = None


def treat(
    document: Document, tokens: Tokens, mentions: Sequence[Mention], cases: Sequence[Target], model: TreatmentModel
) -> list[Verdict]:
    if not cases:
        return []
    statements, tokens = read_statements(document, tokens, mentions)
    discussions = list(map(Discussions(statements, tokens, cases, document.identity.outcome).of, range(len(cases))))
    chances = model.predict([list(discussion.values()) for discussion in discussions])
    judge = _Judge(document, statements, tokens, cases, model)
    express = judge.express()
    implied = [judge.implied(case, discussions[case], chances[case]) for case in range(len(cases))]
    return [_settled(express.get(case), verdict) for case, verdict in enumerate(implied)]


def _settled(express: Verdict | None, implied: Verdict) -> Verdict:
    """A court that says that it disagrees may go on to overrule the case, or only to refer it to a larger bench."""
    goes_on = express and express.treatment == "disapproved" and implied.treatment in ("overruled", "doubted")
    return implied if not express or goes_on else express


class _Judge:
    def __init__(
        self,
        document: Document,
        statements: Sequence[Statement],
        tokens: Tokens,
        cases: Sequence[Target],
        model: TreatmentModel,
    ) -> None:
        self._opinions, self._statements, self._tokens, self._cases = document.opinions, statements, tokens, cases
        own = document.identity
        self._bench = Bench(own.court and court_name(own.court), judges_of(own))
        self._model = model
        self._is_negative = np.isin(model.treatments, NEGATIVE)
        self._first_naming = {case: [statement] for statement in reversed(statements) for case in statement.cases}
        self._overrulings = list(find_overrulings(statements, tokens))
        self._express_at = {overruling.at for overruling in self._overrulings}
        self._reported_at = {overruling.at for overruling in self._overrulings if overruling.by != "this court"}

    def express(self) -> dict[int, Verdict]:
        """Of several for one case: this court's overruling, then one that names the later case, and then the last."""
        ordered = sorted(
            self._overrulings, key=lambda one: (one.by == "this court", one.by is not None, not one.partial, one.at)
        )
        declared = {one.case: self._of_declaration(one) for one in find_declarations(self._statements, self._tokens)}
        return declared | {one.case: verdict for one in ordered if (verdict := self._of_overruling(one))}

    def _of_declaration(self, declaration: Declaration) -> Verdict:
        case, at, treatment = declaration
        if treatment == "disapproved" and self._overrules(case, at, treatment):
            treatment = "overruled"
        return Verdict(treatment, _EXPRESS, _span(self._statements[at]))

    def _of_overruling(self, overruling: Overruling) -> Verdict | None:
        statement, earlier = self._statements[overruling.at], self._cases[overruling.case]
        if overruling.by == "this court":
            is_able = self._has_power(earlier, statement)
            return Verdict("overruled" if is_able else "disapproved", _EXPRESS, _span(statement), overruling.partial)
        later = Target(None, type="case") if overruling.by is None else self._cases[overruling.by]
        treatment: Treatment = "reversed" if overruling.is_reversal else "overruled"
        # A sentence that reports the impossible was misread. Its words give only a bench's fewest judges.
        if objection(treatment, Bench(later.court, None, later.year), Bench(earlier.court, None, earlier.year)):
            return None
        return Verdict(treatment, _EXPRESS, _span(statement), overruling.partial, later)

    def implied(self, case: int, remarks: Mapping[int, Remark], chances: NDArray[np.float32]) -> Verdict:
        """`chances` has a row for each remark, and a column for each treatment."""
        doubt = self._model.negative(float(chances[:, self._is_negative].sum()))
        chances = chances * [
            [one not in ruled_out for one in self._model.treatments] for ruled_out in self._ruled_out(case, remarks)
        ]
        negative = self._model.negative(float(chances[:, self._is_negative].sum()))
        positive = self._model.positive(float(chances[:, ~self._is_negative].sum()))
        if negative >= LEAST_NEGATIVE:
            side, confidence = chances * self._is_negative, negative
        elif positive >= LEAST_POSITIVE and doubt <= MOST_DOUBT:
            side, confidence = chances * ~self._is_negative, positive
        else:
            return Verdict(None, round(max(0.0, 1 - doubt - positive), 3))
        at = list(remarks)[side.sum(axis=1).argmax()]
        statement = self._statements[at]
        treatment = cast(Treatment, self._model.treatments[side.sum(axis=0).argmax()])
        cues = set(statement.cues.values())
        if treatment in ("overruled", "disapproved") and "distinguishes" in cues and cues.isdisjoint(GRAVE):
            treatment = "distinguished"
        if treatment in ("overruled", "disapproved"):
            treatment = "overruled" if self._overrules(case, at, treatment) else "disapproved"
        if treatment == "distinguished" and confidence < LEAST_DISTINGUISHED:
            return Verdict(None, round(1 - confidence, 3))
        partial = treatment == "overruled" and is_in_part(statement, self._tokens)
        return Verdict(treatment, round(confidence, 3), _span(statement), partial)

    def _ruled_out(self, case: int, remarks: Mapping[int, Remark]) -> Iterator[list[Treatment]]:
        """For each remark, what its words show that it does not do to the case, whatever the model makes of them."""
        is_appealed = any("appealed" in remark.wording.cues for remark in remarks.values())
        for at, remark in remarks.items():
            statement = self._statements[at]
            ruled_out: list[Treatment] = [] if is_appealed else ["affirmed", "reversed"]
            # The grammar may have read only the end of a list.
            is_of_another = at in self._reported_at or (at in self._express_at and case not in statement.cases)
            if "overrules" in remark.wording.cues and (
                is_of_another or not may_overrule(self._statements, self._tokens, at, case)
            ):
                ruled_out.append("overruled")
            is_of_another_court = (
                ANOTHER_COURT in remark.traits and self._cases[case].court and case not in statement.cases
            )
            if is_of_another_court or (
                "disagrees" in remark.wording.cues and rejects_claim_about(statement, self._tokens, case)
            ):
                ruled_out += ["overruled", "disapproved"]
            yield ruled_out

    def _overrules(self, case: int, at: int, guess: Treatment) -> bool:
        """Without the word, only a higher court overrules, by holding that a decision is wrong."""
        earlier, statement = self._cases[case], self._statements[at]
        cues = statement.cues.values()
        if not self._has_power(earlier, statement):
            return False
        if "overrules" in cues:
            return may_overrule(self._statements, self._tokens, at, case)
        is_high_courts = rank(earlier.court) == HIGH if earlier.court else self._is_told_as_high_courts(case, statement)
        is_lower = is_high_courts and rank(self._bench.court) != HIGH
        is_wrong = guess == "overruled" or "condemns" in cues
        return is_lower and is_wrong and not _DISAPPROVES.search(self._tokens, *bounds(statement.span))

    def _is_told_as_high_courts(self, case: int, verdict: Statement) -> bool:
        told = [verdict, *self._first_naming.get(case, ())]
        return any(_OF_HIGH_COURT.search(self._tokens, *bounds(statement.span)) for statement in told)

    def _has_power(self, earlier: Target, statement: Statement) -> bool:
        opinion = opinion_at(self._opinions, statement.sentence.start)
        is_alone = opinion and opinion.kind == "separate"
        return not is_alone and not objection("overruled", self._bench, Bench(earlier.court, earlier.bench))


def _span(statement: Statement) -> tuple[int, int]:
    return statement.sentence.start, statement.sentence.end
