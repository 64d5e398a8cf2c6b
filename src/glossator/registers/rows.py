"""A row of a register, as it was read."""

from datetime import date
from typing import NamedTuple

from glossator.answers import Listing, State
from glossator.document import Identity


class Row(NamedTuple):
    identity: Identity
    state: State
    wording: str
    ended: date | None

    def listing(self, register: str, as_of: date) -> Listing:
        return Listing(register, as_of, self.identity, self.state, self.wording, self.ended)
