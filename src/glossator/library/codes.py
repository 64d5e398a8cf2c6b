"""The status of the Indian criminal codes that were replaced and of those that replaced them."""

from datetime import date

from glossator.answers import Instrument, State, Status
from glossator.india import front as india
from glossator.language import Translator
from glossator.library.resolver import Resolver


def status(resolver: Resolver, say: Translator, asked: Status, code: Instrument) -> Status:
    states = {india.state_of_code(code.key, provision, asked.on) for provision in asked.provisions or [None]}
    state: State = states.pop() if len(states) == 1 else "unknown"
    reason = succession(say, code.key, asked.on)
    if last := next(filter(None, (india.ends_before(code.key, one) for one in asked.provisions)), None):
        reason = say("The {code} ends at Section {last}.", code=code.key, last=last) + " " + reason
    elif asked.provisions and state == "in_force":
        reason += " " + say("Glossator does not know whether a section was amended or struck down.")
    elif state == "unknown":
        reason += " " + say("Glossator does not know whether this provision was in force on that date.")
    successor = india.successor(code.key) if state == "expired" else None
    replaced_by = (resolver.instrument(successor),) if successor else ()
    return Status(asked.query, asked.on, state, reason, code, asked.provisions, replaced_by=replaced_by)


def succession(say: Translator, code: str, on: date) -> str:
    start, day = india.start_of_code(code) or india.REPLACED_ON, india.REPLACED_ON
    if new := india.successor(code):
        if on < start:
            return say("It starts on {day}.", day=start)
        message = (
            "It ended on {day}, replaced by the {code}. Earlier matters are saved, and it still governs them."
            if on >= day
            else "It ends on {day}, replaced by the {code}. Earlier matters are saved."
        )
        return say(message, day=day, code=new)
    message = (
        "It started on {day}, and replaced the {code}, which still governs earlier matters."
        if on >= day
        else "It starts on {day}, and replaces the {code}, which still governs earlier matters."
    )
    return say(message, day=day, code=india.predecessor(code))
