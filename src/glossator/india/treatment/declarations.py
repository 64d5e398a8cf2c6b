"""Where the court itself says, of a case by name, that it is wrong, or recalls it on review."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from glossator.document import Treatment
from glossator.india.grammar import rule
from glossator.india.treatment.overrulings import ADVERBS, CASES, cases_in, is_asserted, is_in_quotation
from glossator.india.treatment.statements import Statement
from glossator.text.tokens import Tokens, bounds

_VIEW_IN = "(!<declaration.clause> (<overruling.forum> | <declaration.view>)){0,20}"
_DISAPPROVALS = [
    rule(f"<declaration.we_disagree> {_VIEW_IN} earlier:({CASES})"),
    rule(f"earlier:({CASES}) MARK? {ADVERBS} <declaration.is_wrong>"),
]
_REJECTS_CLAIM = rule(
    f"<declaration.we_disagree> {_VIEW_IN} <cue.argues>? <declaration.clause> {_VIEW_IN} earlier:({CASES})"
)
_OF_ANOTHER = rule("<declaration.told_by_another>")
_RECALLS = rule("<declaration.recalls>")
_UNDER_REVIEW = rule(f"<declaration.review_of> {_VIEW_IN} earlier:({CASES})")


class Declaration(NamedTuple):
    case: int
    at: int
    treatment: Treatment


def find_declarations(statements: Sequence[Statement], tokens: Tokens) -> Iterator[Declaration]:
    own = [(at, statement) for at, statement in enumerate(statements) if statement.is_courts]
    reviewed: set[int] = set()
    for at, statement in own:
        span = bounds(statement.span)
        for found in (found for form in _DISAPPROVALS if statement.named for found in form.all(tokens, *span)):
            is_anothers = _OF_ANOTHER.search(tokens, span[0], found.start()) or is_in_quotation(
                tokens, statement, found
            )
            if is_asserted(tokens, statement, found) and not is_anothers:
                yield from (Declaration(case, at, "disapproved") for case in cases_in(statement, found, "earlier"))
        if statement.named and (review := _UNDER_REVIEW.search(tokens, *span)):
            reviewed.update(cases_in(statement, review, "earlier"))
        if len(reviewed) == 1 and _RECALLS.search(tokens, *span):
            yield Declaration(min(reviewed), at, "reversed")


def rejects_claim_about(statement: Statement, tokens: Tokens, case: int) -> bool:
    """ "We disagree with the High Court that A does not apply" is no disagreement with A."""
    found = _REJECTS_CLAIM.search(tokens, *bounds(statement.span))
    return bool(found and case in cases_in(statement, found, "earlier"))
