"""The links between the views of one law: its dates, its enacted text, its comparisons and its files."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from glossator.answers import Instrument
from glossator.texts import Version
from glossator.web.addresses import Addresses


@dataclass(frozen=True, slots=True)
class LawLinks:
    addresses: Addresses
    document: Instrument

    def on(self, day: date | None, provision: str | None = None) -> str | None:
        return replace(self.addresses, on=day).of(self.document, provision=provision)

    def version(self, version: Version) -> str | None:
        return self.on(version.start or version.end)

    def enacted(self) -> str:
        return self.addresses.url("/document", q=self.document.key, enacted=1)

    def change(self, day: date, provision: str | None = None) -> str:
        """What became different on a day."""
        return self.between(eve(day), day, provision)

    def between(self, start: date, end: date, provision: str | None = None) -> str:
        period = {"from": str(start), "to": str(end)}
        return self.addresses.url("/compare", q=self.document.key, provision=provision, **period)

    def download(self, day: date, form: str) -> str:
        return replace(self.addresses, on=day).url("/api/text", q=self.document.key, format=form)


def eve(day: date) -> date:
    return day - timedelta(1) if day > date.min else day
