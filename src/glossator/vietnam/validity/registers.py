"""A register as a second witness. It settles what the texts are silent on, and never overrules them unseen."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from glossator.answers import COUNTING, RUNNING, Listing, State
from glossator.vietnam.validity.question import Question
from glossator.vietnam.validity.status import Ruling

_DEAD = ("expired", "suspended")


def weigh(question: Question, ruling: Ruling, listings: Sequence[Listing]) -> Ruling:
    """`ruling` is what the texts give."""
    if not listings:
        return ruling
    say, shown = question.say, " ".join(dict.fromkeys(_describe(question, listing) for listing in listings))
    both = replace(ruling, reason=f"{ruling.reason} {shown}")
    current = [listing for listing in listings if not _is_outdated(listing, question.on, ruling, listings)]
    said = {state for listing in current if (state := _state_on(listing, question.on))}
    if not said:
        return both
    if "unknown" in said and ruling.state not in _DEAD:
        return Ruling("unknown", f"{both.reason} {say('No status follows from that entry.')}")
    said -= {"unknown"}
    is_split = len({state in RUNNING or state for state in said}) > 1
    if is_split or any(_contradicts(question, ruling, state, listings) for state in said):
        state = ruling.state if ruling.state in _DEAD else "unknown"
        return Ruling(state, f"{both.reason} {say('These disagree.')}", ruling.events, is_contested=True)
    if ruling.state != "unknown" or not (ruling.is_silent or said <= set(_DEAD)):
        return both
    state = "partly_expired" if "partly_expired" in said else said.pop()
    if state == "partly_expired" and question.provision:
        return replace(both, reason=f"{both.reason} {say('It does not say which part has ended.')}")
    return Ruling(state, f"{shown} {ruling.reason}" if question.document.source else shown)


def vouches(listings: Sequence[Listing], on: date) -> bool:
    return any(_state_on(listing, on) in RUNNING for listing in listings)


def _state_on(listing: Listing, on: date) -> State | None:
    """None if it says nothing of that day."""
    starts, ends = listing.identity.effective, listing.ended
    if listing.state == "unknown":
        return "unknown" if listing.wording else None
    if starts and on < starts:
        return "not_yet_in_force"
    if ends and ends <= on and listing.state not in ("partly_expired", "suspended"):
        return "expired" if listing.state == "expired" or ends > listing.as_of else "unknown"
    has_started = bool(starts) or on >= listing.as_of
    match listing.state:
        case "expired" if ends:
            return "in_force" if has_started else None
        case "in_force":
            return "in_force" if has_started else None
        case "not_yet_in_force" if starts:
            return "in_force" if starts > listing.as_of else "unknown"
    return listing.state if on >= listing.as_of else None  # the day on which it became so is not given


def _is_outdated(listing: Listing, on: date, ruling: Ruling, listings: Sequence[Listing]) -> bool:
    """It has the document running, and could not know of the later day on which that stopped."""
    stops = [event.date for event in ruling.events if ruling.state in _DEAD]
    stops += (other.ended or other.as_of for other in listings if _state_on(other, on) in _DEAD)
    return _state_on(listing, on) in RUNNING and not listing.ended and any(day and day > listing.as_of for day in stops)


def _contradicts(question: Question, ruling: Ruling, listed: State, listings: Sequence[Listing]) -> bool:
    """A register speaks of whole documents only."""
    is_of_a_part = bool(question.provision) and any(event.provisions for event in ruling.events)
    if ruling.state == "unknown" or (ruling.state not in RUNNING and is_of_a_part):
        return False
    if ruling.state in _DEAD:
        return listed in RUNNING
    if ruling.state == "not_yet_in_force":
        return listed != "not_yet_in_force"
    if listed == "partly_expired" and question.document.source:
        # The register marks an amended document so too. The texts must account for it.
        changes = (e for e in question.history if e.action != "starts" and e.standing in COUNTING)
        known = {event.by and event.by.key for event in changes}
        return not known or any(key not in known for listing in listings for key in listing.amended_by)
    return listed not in RUNNING


def _describe(question: Question, listing: Listing) -> str:
    say, starts = question.say, listing.identity.effective
    days = [say("from {day}", day=starts)] if starts else []
    days += [say("ending on {day}", day=listing.ended)] if listing.ended else []
    return say(
        "The register {name}, of {day}, lists it as “{wording}”{days}.",
        name=listing.register,
        day=listing.as_of,
        wording=listing.wording,
        days=f" ({', '.join(days)})" if days else "",
    )
