"""When the three criminal codes, and the three that replaced them, were in force."""

from datetime import date

from glossator.answers import State
from glossator.india.citations.known_statutes import KNOWN
from glossator.india.citations.queries import is_within
from glossator.india.concordance.table import REPLACED_ON, counterpart, predecessor, successor

_STARTED = {
    "Indian Penal Code, 1860": date(1862, 1, 1),
    "Code of Criminal Procedure, 1973": date(1974, 4, 1),
    "Indian Evidence Act, 1872": date(1872, 9, 1),
}
# The notification that started the Sanhita left this sub-section out.
_HELD_BACK = {"Bharatiya Nyaya Sanhita, 2023": ("Section 106(2)",)}


def start_of_code(statute: str) -> date | None:
    """None for any statute but the six."""
    return REPLACED_ON if predecessor(statute) else _STARTED.get(statute)


def ends_before(code: str, provision: str) -> int | None:
    """The code's last section, if the provision is beyond it."""
    return None if KNOWN[code].may_have(provision) else KNOWN[code].sections


def state_of_code(statute: str, provision: str | None, on: date) -> State:
    """A section is taken to run with its code only if the concordance shows that the code has it."""
    if not (start := start_of_code(statute)) or (provision and ends_before(statute, provision)):
        return "unknown"
    if on < start:
        return "not_yet_in_force"
    if successor(statute) and on >= REPLACED_ON:
        return "expired"
    if not provision:
        return "in_force"
    if any(is_within(provision, one) or is_within(one, provision) for one in _HELD_BACK.get(statute, ())):
        return "unknown"
    other = counterpart(statute, provision)
    # A section that was not re-enacted had often been repealed or struck down long before.
    is_shown = other and (other.standing == "paired" or (other.standing == "none" and predecessor(statute)))
    return "in_force" if is_shown else "unknown"
