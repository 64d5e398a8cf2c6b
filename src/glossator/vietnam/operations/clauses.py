"""Find the operative clauses of a sentence: a verb that changes the law, its operands, its time and exceptions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from glossator.document import Action
from glossator.text.tokens import Tokens, bounds
from glossator.vietnam.citations.statements import Statement
from glossator.vietnam.grammar import LEXICON, rule
from glossator.vietnam.operations.timing import PHRASE

VERB = LEXICON.table("verbs")
_ACTIONS: dict[str | None, Action] = {
    "amend": "amends",
    "swap": "amends",
    "delete": "amends",
    "insert": "inserts",
    "replace": "ends",
    "repeal": "ends",
    "expire": "ends",
    "correct": "corrects",
    "suspend": "suspends",
    "halt": "suspends",
    "postpone": "starts",
    "remain": "continues",
    "extend": "continues",
}
VERB_LIST = "verbs:(<verbs> ((',' | '/' | <and_or>)? <verbs>)*+) <carried_out>?"
_WHEN_FIRST = (
    "when:(<time.since> | <time.when>) (~(',' | ';')){0,32}?"
    " ((<force> <carried_out>?+ | <carried_out> | YEAR !'/') ','? <then>? | ',' <then>? | <then>)"
)
_OWN_START = (
    "(<this_document> | <types> &<in_force>) (<already>? <passive> (~';'){0,45}? <and>)?"
    " <in_force> (~';'){0,36}? (<and> | ',' | ';') <also>?"
)
_VERB_FIRST = rule(
    f"({_WHEN_FIRST})? itself:({_OWN_START} <this_document>? | <this_document> <will>?)? <clauses.hereby>? {VERB_LIST}"
)
# A later verb of the same sentence. One in a list of verbs belongs to some document's title.
_NEXT_VERB = rule(
    "(';' <and>? (<also> ','?)? | joined:(',' | <and>) <also>? &((<verbs.repeal> | <verbs.replace>) !(<some> | ',')))"
    f" {VERB_LIST}"
)
_CHANGE_VERB = rule("<change_verbs>")
_PREDICATE = (
    "(<passive>? (<verbs.expire> | <verbs.suspend> | <verbs.remain>)"
    " | (<passive> | <all>) <verbs.repeal> !(<in_part>? <by_agent>)"
    " | <passive> <verbs.replace> &(<by> <this_document>)"
    " | <passive> <change_verbs> ((',' | <and>)? <change_verbs>)?"
    " &(<anew>? (<as_follows> | <into> | ':' | <by> <phrase_kinds>))"
    ")"
)
_VERB_LAST = rule(f"<auxiliaries>{{0,4}} verbs:{_PREDICATE} <kinds_of_force>* ','?")
_IS_NOT_NEWS = rule("<clauses.not_now>")
_OWN_PREDICATE = rule(f"';' (~';'){{1,130}}? ({_PREDICATE} | <clauses.lives_on>)")
_SUBJECT_START = rule(f"({_WHEN_FIRST} | {_OWN_START})?")
# "Các văn bản sau hết hiệu lực: A; B", where the list runs on in the same paragraph.
THE_DOCUMENTS = "<plural> <lists.documents> <following>?"
_ANNOUNCED = rule(THE_DOCUMENTS)
_TO_LIST = rule("(~(':' | ';' | <except>)){0,24} ':' &ANY")
_SEMICOLON, _COMMA, _CLOSING_BRACKET = rule("';'"), rule("','"), rule("')'")
_EXCEPT = rule("opening:(',' | '(' | ';') word:<except> | bare:<except> &<clauses.excepted>")
_OPENS_WITH_EXCEPTION = rule("<except>")
_DEDUCTS = rule("<clauses.before_no_exception>")
LASTS_LONGER = "(~';'){0,70}? <clauses.lasts_longer>"
_SINGLED_OUT = rule(
    f"opening:(',' | '(' | ';') word:<singles_out> (<plural> | <provided_in>){{0,3}} <units> &({LASTS_LONGER})"
)
_NEW_TEXT = rule("<as_follows> | (<by> | <into>) <plural>? (<phrase_kinds> | <annexed> | <units> | '\"')")
_BY_ITSELF = rule("<by> <this_document>")
FROM_WHEN = rule("<time.since>")
_LONGEST_TIME = 28  # tokens at the end of a clause; an earlier date belongs to an operand
_LONGEST_EXCEPTION = 250  # tokens that are kept of it


@dataclass(frozen=True, slots=True)
class Clause:
    action: Action
    operands: range
    remainder: range
    """What follows a verb that comes after its operands."""
    when: int | None = None
    """Where its time is stated."""
    exception: range = range(0)
    replaces: bool = False
    mixed: bool = False
    """Several verbs share the operands, as in a heading, so the details lie below it."""
    by_itself: bool = True
    """This document is what replaces the operands; otherwise new text does, which only amends."""

    @property
    def changes_text(self) -> bool:
        return self.action in ("amends", "inserts", "corrects")


def verbs_in(wording: Tokens, start: int, stop: int) -> frozenset[str]:
    """By their names in the lexicon."""
    names = set()
    while start < stop:
        verb = VERB.at(wording, start)  # some are verbs only by what follows the span
        names |= {verb.lastgroup or ""} if verb else set()
        start = verb.end() if verb else start + 1
    return frozenset(names)


def find_clauses(wording: Tokens, statement: Statement) -> Iterator[Clause]:
    start, stop = statement.start, statement.stop
    if not VERB.search(wording, start, stop):
        return
    if _OPENS_WITH_EXCEPTION.at(wording, start) and statement.mentions:
        for comma in list(_COMMA.all(wording, start, statement.mentions[0].start))[-1:]:
            excepted = range(start, comma.start())
            yield from (replace(clause, exception=excepted) for clause in _clauses(wording, comma.end(), stop))
    else:
        yield from _clauses(wording, start, stop)


def _clauses(wording: Tokens, start: int, end: int) -> Iterator[Clause]:
    verb = _VERB_FIRST.at(wording, start, end)
    if not verb:
        yield from _verb_last(wording, start, end)
        return
    when, by_itself = verb.start("when") if verb["when"] else None, bool(verb["itself"])
    while verb:
        later = _NEXT_VERB.all(wording, verb.end(), end)
        following = next((v for v in later if not (v["joined"] and _CHANGE_VERB.before(wording, v.start()))), None)
        stop = following.start() if following else end
        exception = find_exception(wording, verb.end(), stop)
        # In "Bãi bỏ A; B tiếp tục có hiệu lực", B has a verb of its own.
        predicate = _OWN_PREDICATE.search(wording, verb.end(), exception.start or stop)
        rest = range(predicate.start() + 1, stop) if predicate else range(0)
        stop, exception = (predicate.start(), range(0)) if predicate else (stop, exception)
        last = exception.start or stop
        times = [time.start() for time in FROM_WHEN.all(wording, max(verb.end(), last - _LONGEST_TIME), last)]
        verbs = verbs_in(wording, *verb.span("verbs"))
        action, mixed = _action(verbs)
        if "replace" in verbs and not by_itself and _NEW_TEXT.search(wording, verb.end(), stop):
            action = "amends"
        if by_itself and action == "amends" and verbs.isdisjoint({"amend", "insert"}):
            action, mixed = "ends", False  # "Thông tư này bãi bỏ và thay thế …"
        stated = when if when is not None else times[-1] if times else None
        operands = range(verb.end(), stop)
        yield Clause(action, operands, operands, stated, exception, "replace" in verbs, mixed, by_itself)
        yield from _verb_last(wording, rest.start, rest.stop) if rest else ()
        verb = following


def _verb_last(wording: Tokens, start: int, end: int) -> Iterator[Clause]:
    opening = _SUBJECT_START.at(wording, start, end)
    assert opening  # the rule may match nothing
    start, when = opening.end(), opening.start("when") if opening["when"] else None
    found = [verb for verb in _VERB_LAST.all(wording, start, end) if not _IS_NOT_NEWS.before(wording, verb.start())]
    singles_out = bool(found and _SINGLED_OUT.search(wording, found[0].start(), end))
    for verb in found:
        if verb.start() < start:
            continue
        listed = _ANNOUNCED.fills(wording, start, verb.start()) and _TO_LIST.at(wording, verb.end(), end)
        stated = verb.end() if PHRASE.at(wording, verb.end(), end) else when
        verbs = verbs_in(wording, *verb.span("verbs"))
        action, replaces = _action(verbs)[0], verbs == {"replace"}
        if replaces and not _BY_ITSELF.at(wording, verb.end()):
            action = "amends"
        if listed and action == "ends":
            remainder = range(verb.end(), listed.end())
            for items, exception in _inline_items(wording, listed.end(), end):
                yield Clause(action, items, remainder, stated, exception, replaces)
            return
        semicolon = _SEMICOLON.search(wording, verb.end(), end)
        stop = semicolon.start() if semicolon and found[-1].start() > semicolon.start() else end
        if singles_out or _exception_word(wording, verb.start(), min(end, stop + 2)):
            stop = end
        exception = find_exception(wording, start, verb.start()) or find_exception(wording, verb.end() - 1, stop)
        yield Clause(action, range(start, verb.start()), range(verb.end(), stop), stated, exception, replaces)
        start = stop + 1


def _inline_items(wording: Tokens, start: int, stop: int) -> Iterator[tuple[range, range]]:
    """Stretches of a list, each with its exception. An item that has one stands alone."""
    first = start
    for end in [*(mark.start() for mark in _SEMICOLON.all(wording, start, stop)), stop]:
        if exception := find_exception(wording, start, end):
            yield from [(range(first, start), range(0))] if first < start else ()
            yield range(start, end), exception
            first = end + 1
        start = end + 1
    if first < stop:
        yield range(first, stop), range(0)


def _action(verbs: frozenset[str]) -> tuple[Action, bool]:
    actions = {_ACTIONS[verb] for verb in verbs}
    return (actions.pop(), False) if len(actions) == 1 else ("amends", "ends" in actions)


def _exception_word(wording: Tokens, start: int, stop: int) -> tuple[int, bool] | None:
    """Where it is, and whether a bracket opens before it."""
    for found in _EXCEPT.all(wording, start, stop):
        if found["word"]:
            return found.start("word"), wording.word(found.start()) == "("
        if not _DEDUCTS.before(wording, found.start()):
            return found.start(), False
    return None


def find_exception(wording: Tokens, start: int, stop: int) -> range:
    found = _exception_word(wording, start, stop)
    if not found and (singled := _SINGLED_OUT.search(wording, start, stop)):
        found = singled.start("word"), wording.word(singled.start()) == "("
    if not found:
        return range(0)
    closing = _CLOSING_BRACKET.search(wording, found[0], stop) if found[1] else None
    return range(found[0], closing.start() if closing else stop)


def exception_words(wording: Tokens, exception: range) -> str | None:
    return wording.written(*bounds(exception[:_LONGEST_EXCEPTION])) or None
