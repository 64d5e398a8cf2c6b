"""What one text says that bears on a status, in a form by which texts can be compared."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from glossator.answers import VERBS, spelt_out
from glossator.document import Action, Effect, Identity
from glossator.language import Translator
from glossator.library.handles import as_target, handle

_GRAVEST_FIRST = (None, "starts", "ends", "suspends", "continues", "inserts", "amends", "corrects")


class Statement(NamedTuple):
    action: Action | None
    """None for the date of issue."""
    target: str = ""
    """Empty for the document itself."""
    provision: str = ""
    partial: bool = False
    day: date | None = None
    """None too if it only follows the document's own start."""
    until: date | None = None

    def describe(self, say: Translator) -> str:
        if self.action is None:
            return say("Dated {day}", day=self.day) if self.day else say("Date not given")
        what = " ".join(filter(None, [spelt_out(self.provision), self.target])) or say("the document")
        words = [
            f"{say(VERBS[self.action])}:",
            say("some matters in {provisions}", provisions=what) if self.partial else what,
        ]
        words += [say("from {day}", day=self.day)] if self.day else []
        words += [say("until {day}", day=self.until)] if self.until else []
        return " ".join(words)


def statements(identity: Identity, effects: Iterable[Effect]) -> set[Statement]:
    said, own = {Statement(None, day=identity.issued)}, handle(as_target(identity))
    for effect in effects if identity.enacted else ():
        if (target := handle(effect.target)) and not effect.reported_of:
            day = None if effect.with_start else effect.takes_effect
            said.update(
                Statement(effect.action, "" if target == own else target, provision, effect.partial, day, effect.until)
                for provision in effect.target.provisions or [""]
            )
    return said


def described(said: Iterable[Statement], say: Translator) -> tuple[str, ...]:
    ordered = sorted(said, key=lambda one: (_GRAVEST_FIRST.index(one.action), bool(one.provision), str(one)))
    return tuple(one.describe(say) for one in ordered)
