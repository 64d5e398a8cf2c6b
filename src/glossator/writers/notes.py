"""What every format says about a dated text and its changes. The Vietnamese follows a văn bản hợp nhất."""

from collections.abc import Iterator
from datetime import date

from glossator.answers import STATES, VERBS, Instrument, State, spelt_out
from glossator.checks import Rewriting
from glossator.document import TYPE_WORDS
from glossator.language import Translator
from glossator.texts import Change, Comparison, DatedText, Version
from glossator.writers.pieces import Piece, sides

_OF_WORDS = ("amends", "inserts", "corrects")


def subject(answer: DatedText | Comparison) -> str:
    return f"{spelt_out(answer.provision or '')} {answer.document.label}".strip() if answer.document else answer.query


def state(status: State, say: Translator) -> str:
    return say(STATES[status])


def status_on(status: State, day: date, say: Translator) -> str:
    return say("{status} on {day}", status=state(status, say), day=day)


def unofficial(say: Translator) -> str:
    return say("Unofficial: Glossator made this from the documents in one library. Only the published texts are law.")


def incomplete(answer: DatedText | Comparison, say: Translator) -> str | None:
    if answer.complete:
        return None
    if answer.unapplied:
        count = len(answer.unapplied)
        return say("INCOMPLETE: the law may read otherwise. Instructions that were not applied: {count}.", count=count)
    return say("INCOMPLETE: the law may read otherwise.")


def note(change: Change, say: Translator) -> str:
    """What was changed, under which provision of which document, and from which day."""
    return _attributed(_what(change, say), change, say)


def rewriting_note(rewriting: Rewriting, say: Translator) -> str:
    """The same for a change to what a checked text cites."""
    where = rewriting.provision or say("the document")
    if rewriting.before is None and rewriting.after is not None:
        return _attributed(say("{provision} was inserted", provision=where), rewriting, say)
    if rewriting.after is None and rewriting.before is not None:
        return _attributed(say("{provision} was repealed", provision=where), rewriting, say)
    if not rewriting.provision:
        return _attributed(say("the document was amended"), rewriting, say)
    amended = _attributed(say("{provision} was amended", provision=where), rewriting, say)
    return amended if rewriting.after is not None else f"{amended} {say('The wording is not known.')}"


def wordings(rewriting: Rewriting, say: Translator) -> list[tuple[str, list[Piece]]]:
    """The old and the new, each with its title, as far as there are any."""
    titles = say("Old wording"), say("New wording")
    return [(title, line) for title, line in zip(titles, sides(rewriting.before, rewriting.after), strict=True) if line]


def _attributed(what: str, change: Change | Rewriting, say: Translator) -> str:
    return _dated(say("{what} under {who}", what=what[0].upper() + what[1:], who=who(change, say)), change, say)


def unapplied_notes(answer: DatedText | Comparison, say: Translator) -> Iterator[tuple[str, str | None]]:
    """Each instruction with why it was not applied, and its words. It does not say what the instruction did."""
    return ((unapplied_note(change, say), change.instruction) for change in answer.unapplied)


def unapplied_note(change: Change, say: Translator) -> str:
    names = say("An instruction for {provision}, in {who}", provision=_where(change, say), who=who(change, say))
    why = say("Not applied: {reason}.", reason=change.reason.rstrip(".")) if change.reason else ""
    return f"{_dated(names, change, say)} {why}".strip()


def period(version: Version, say: Translator) -> str:
    if version.start and version.end:
        return say("From {start} to {end}", start=version.start, end=version.end)
    if version.start:
        return say("From {day}", day=version.start)
    return say("Until {day}", day=version.end) if version.end else say("From a date that is not known")


def deeds(version: Version, say: Translator) -> dict[str, list[Instrument | None]]:
    """The documents that brought a version about, by what they did. None is a user."""
    found: dict[str, dict[Instrument | None, None]] = {}
    for one in (one for one in version.developments if not one.register):
        verb, is_part = say(VERBS[one.action]), one.action not in _OF_WORDS and (one.provisions or one.partial)
        remarks = [say("in part")] * bool(is_part) + [say("not certain")] * one.doubtful
        found.setdefault(f"{verb} ({', '.join(remarks)})" if remarks else verb, {})[one.by] = None
    return {verb: list(documents) for verb, documents in found.items()}


def cited(document: Instrument) -> str:
    """Without a decree's long title: "Nghị định số 12/2022/NĐ-CP", "Luật Đất đai số 31/2024/QH15"."""
    own = document.identity
    # An amending law's name may end with its target's number, and some names are known only in capitals.
    is_plain = own.name and "/" not in own.name and not own.name.split()[-1].isupper()
    name = own.name if is_plain else TYPE_WORDS.get(own.type or "")
    return f"{name} số {own.number}" if name and own.number else document.label


def _what(change: Change, say: Translator) -> str:
    where, old, new = _where(change, say), change.old, change.new
    if change.part not in (None, "body", "heading") or (change.part, change.operation) == ("heading", "repeal"):
        where = where if old or new else say("a part of {provision}", provision=where)
    match change.operation:
        case "insert_provision":
            return say("{provision} was inserted", provision=where)
        case "repeal":
            return say("{provision} was repealed", provision=where)
        case "change_heading":
            return say("the heading of {provision} was amended", provision=where)
        case "replace_words" if old and new:
            return say("the words “{old}” in {provision} were replaced by “{new}”", old=old, new=new, provision=where)
        case "insert_words" if new:
            return say("the words “{new}” were inserted in {provision}", new=new, provision=where)
        case "delete_words" if old:
            return say("the words “{old}” in {provision} were deleted", old=old, provision=where)
    return say("{provision} was amended", provision=where)


def _where(change: Change, say: Translator) -> str:
    return spelt_out(change.provision or say("the text"))


def who(change: Change | Rewriting, say: Translator) -> str:
    if not change.by:
        return say("a user's correction")
    if not change.acting_provision:
        return cited(change.by)
    return say("{provision} of {document}", provision=spelt_out(change.acting_provision), document=cited(change.by))


def _dated(what: str, change: Change | Rewriting, say: Translator) -> str:
    if not (day := change.date):
        return say("{what}, from a date that is not known.", what=what)
    # In legislation, the only months with a leading zero are the first two.
    in_full = f"{day.day:02} tháng {day.month:0{2 if day.month < 3 else 1}} năm {day.year}"
    return say("{what}, in force from {day}.", what=what, day=in_full if say.language == "vi" else day)
