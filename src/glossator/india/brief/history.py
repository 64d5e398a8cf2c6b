"""What happened, and what the courts below made of it."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from glossator.india.brief import below
from glossator.india.brief.fitting import Item
from glossator.india.brief.passages import Passages, is_whole, item_of, leans
from glossator.india.brief.told import HISTORY, Account, accounts
from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule

_COURT_SPEAKS, _CONTENDS = rule("<brief.we>"), rule("<brief.contends>")
_ARGUED_HERE = rule("<speech.counsel> | <brief.before_us>")
_HOUSEKEEPING, _DISPUTE = rule("<history.housekeeping>"), rule("<history.dispute>")
_GOES_UP, _REASON = rule("<history.goes_up>"), rule("<history.reason>")
_LITIGATES, _VERDICT = rule("<brief.litigates>"), rule("<history.verdict>")
_LONGEST_DECISION = 140
"""Words. The sentence that opens a judgment often recites every order below."""
_LEADING_FACTS = 5
# What a sentence's salience is multiplied by, as it serves its section better or worse:
_OF_DISPUTE, _OF_PROCEDURE, _REASON_APPEALED = 1.15, 0.7, 1.1


class History:
    """Of one judgment. No sentence is offered both as a fact and as a decision."""

    def __init__(self, wordings: Sequence[Wording], passages: Passages, barred: Container[Wording]) -> None:
        self._passages, self._accounts = passages, accounts(wordings)
        self._told = [one for one in wordings if one not in barred and _is_history(one)]
        self._next = dict(pairwise(self._told))
        self._decided = {one for one in self._told if self._is_decision(one)}
        # Once counsel have been heard, the court goes back over earlier orders in no set order.
        first = self._told[0].start if self._told else 0
        heard = next((one.start for one in wordings if one.sentence.argued_by and one.start > first), None)
        early = [one for one in self._told if heard is None or one.start < heard]
        self._appealed, self._first = self._results(early) or self._results(self._told) or ((), ())
        self._decided.update(self._appealed, self._first)

    def facts(self) -> list[Item]:
        """The first that tell of the dispute lead."""
        facts = [one for one in self._told if self._is_fact(one)]
        passages = list(self._with_sources([one for one in facts if _is_event(one)] or facts[:1]))
        disputed = [passage for passage in passages if _DISPUTE.search(passage[-1].tokens)]
        leading = (disputed or passages)[:_LEADING_FACTS]
        return [item_of(passage, _worth_as_fact(passage[-1]), leads=passage in leading) for passage in passages]

    def decisions(self) -> list[Item]:
        """The one under appeal is the first, and is part of every other: alone, an earlier order misleads."""
        results = (*self._appealed, *self._first)
        others = [one for one in self._told if one in self._decided and is_whole(one) and self._adds_reason(one)]
        items = [item_of(self._appealed, leads=True)] if self._appealed else []
        if self._first:
            items.append(item_of((*self._appealed, *self._first), leads=True))
        for passage in self._with_sources(others, results):
            if passage[-1] not in results:
                items.append(item_of((*self._appealed, *passage), self._worth_as_decision(passage)))
        return items

    def _results(self, told: Sequence[Wording]) -> tuple[tuple[Wording, ...], tuple[Wording, ...]] | None:
        whole = [one for one in told if _may_give_result(one) and not self._is_plea(one)]
        if not (appealed := below.under_appeal(whole)):
            return None
        first = below.at_first_instance([one for one in whole if is_whole(one)], appealed)
        return self._in_full(appealed), self._in_full(first) if first else ()

    def _in_full(self, result: Wording) -> tuple[Wording, ...]:
        """With the appeal that it decides, if it names no court, and with the exception that follows it."""
        passage = () if below.names_court(result) else self._passages.ending_in(result, self._next)
        if not (passage and _LITIGATES.search(passage[0].tokens)):
            passage = (result,)
        following = self._next.get(result)
        while following and not following.opens_line:
            if is_whole(following) and below.qualifies(following) and not leans(following):
                return (*passage, following)
            following = self._next.get(following)
        return passage

    def _with_sources(
        self, wordings: Sequence[Wording], shown: Sequence[Wording] = ()
    ) -> Iterator[tuple[Wording, ...]]:
        """A finding or a plea comes with the sentence that says whose it is, or not at all."""
        usable = {*wordings, *shown}
        for wording in wordings:
            passage = self._passages.ending_in(wording, usable)
            account = self._accounts.get(wording)
            if passage and account and account.source not in passage:
                source = self._passages.ending_in(account.source, usable) if account.source in usable else ()
                passage = source and (*source, *passage)
            if passage:
                yield passage

    def _is_fact(self, wording: Wording) -> bool:
        if wording in self._decided or not is_whole(wording) or _is_housekeeping(wording):
            return False
        return wording in self._accounts or not _VERDICT.search(wording.tokens)

    def _is_plea(self, wording: Wording) -> bool:
        account = self._accounts.get(wording)
        return account == Account(wording, is_finding=False) and not below.names_court(wording)

    def _is_decision(self, wording: Wording) -> bool:
        if account := self._accounts.get(wording):
            return account.is_finding or (wording.sentence.role == "RLC" and bool(below.RESULT.search(wording.tokens)))
        return wording.sentence.role == "RLC" or bool(below.DISPOSED_OF.search(wording.tokens))

    def _adds_reason(self, wording: Wording) -> bool:
        """Not a step on the way, a result once more, an earlier round, or words that are ascribed to no court."""
        tokens, account = wording.tokens, self._accounts.get(wording)
        if not _is_event(wording) or _is_housekeeping(wording) or below.COLLATERAL.search(tokens):
            return False
        if not self._appealed:
            return wording.sentence.role == "RLC" or bool(account and account.is_finding)
        if not (account and account.is_finding) or (below.RESULT.search(tokens) and not _REASON.search(tokens)):
            return False
        source, appealed = account.source, self._appealed[-1]
        if source in (appealed, self._next.get(appealed)) or below.is_impugned(source):
            return True
        return not (self._first and source.start < self._first[0].start and below.is_appellate(source))

    def _worth_as_decision(self, passage: Sequence[Wording]) -> float:
        source = account.source if (account := self._accounts.get(passage[-1])) else passage[-1]
        return _REASON_APPEALED if _REASON.search(source.tokens) and below.is_appellate(source) else 1


def _is_history(wording: Wording) -> bool:
    tokens = wording.tokens
    if wording.sentence.role not in HISTORY or not wording.is_courts or wording.ends_with(";"):
        return False
    # What a party pleaded below is a fact. What was argued here, by no known side, has no place.
    return not (_COURT_SPEAKS.search(tokens) or (_CONTENDS.search(tokens) and _ARGUED_HERE.search(tokens)))


def _may_give_result(wording: Wording) -> bool:
    """So may "The High Court quashed the complaint and passed the following order:"."""
    is_lead_in = wording.leads_on and bool(below.RESULT.search(wording.tokens)) and below.names_court(wording)
    return is_whole(wording, _LONGEST_DECISION) or (is_lead_in and wording.length <= _LONGEST_DECISION)


def _is_event(wording: Wording) -> bool:
    return not below.APPEALS.search(wording.tokens)


def _is_housekeeping(wording: Wording) -> bool:
    return bool(_HOUSEKEEPING.search(wording.tokens))


def _worth_as_fact(wording: Wording) -> float:
    return _OF_PROCEDURE if _GOES_UP.search(wording.tokens) else _OF_DISPUTE if _DISPUTE.search(wording.tokens) else 1
