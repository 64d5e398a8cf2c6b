"""A date that notes what it is compared with, and so knows on which other dates the same conclusions would follow."""

from datetime import date, timedelta


class Moment:
    def __init__(self, day: date) -> None:
        self._day, self._first, self._last = day, date.min, date.max

    def has_reached(self, day: date) -> bool:
        if day <= self._day:
            self._first = max(self._first, day)
            return True
        self._last = min(self._last, day - timedelta(1))
        return False

    def is_within(self, last_day: date | None) -> bool:
        """Of a period, which may have no end."""
        return not last_day or last_day == date.max or not self.has_reached(last_day + timedelta(1))

    def is_like(self, other: date) -> bool:
        """Every comparison so far would have come out the same."""
        return self._first <= other <= self._last
