"""Where the reader shows a document, a provision and a preview."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from urllib.parse import quote, urlencode

from glossator.answers import INDIAN_TYPES, Instrument
from glossator.document import Identity, Reference, Target
from glossator.library.handles import CASE_TYPES
from glossator.library.library import Library
from glossator.texts import Cited
from glossator.writers.reference_marks import Lead

MOST_CANDIDATES, MOST_PROVISIONS = 20, 100


@dataclass(frozen=True, slots=True)
class Addresses:
    library: Library | None
    """Without one, a link names its provision and the server finds it when the link is followed."""
    on: date | None
    """The date that the reader has picked, which links carry along."""
    finds_places: bool = True
    """Otherwise a link names its provision, as without a library."""

    def of(
        self, document: Instrument, path: str = "/document", provision: str | None = None, at: int | None = None
    ) -> str | None:
        """None if it is not known which document is meant. In a law, a provision is preferred to an offset."""
        if document.key.startswith("unresolved:") and document.identity.type != "case":
            return None
        is_law = document.identity.type not in INDIAN_TYPES
        provision = None if document.identity.type in CASE_TYPES else provision
        query = self._query(document)
        if path == "/relations" and is_law and self.library is not None and not self.library.knows(document):
            return None  # only a draft or a contract cites it
        if path != "/document":
            return self.url(path, q=query, provision=provision)
        if provision and (place := self._place(document, provision)):
            return f"{self.url(path, q=query)}#{quote(place)}"
        if at is not None and document.source:
            return f"{self.url(path, q=query, enacted=1 if is_law else None)}#at-{at}"
        return self.url(path, q=query, provision=provision)

    def tab(self, document: Instrument, path: str, provision: str | None) -> str | None:
        """The text is always whole, so its address carries the provision for the other tabs as `about`."""
        address = self.of(document, path, provision)
        if not (address and provision and path == "/document"):
            return address
        return address.replace("?", f"?{urlencode({'about': provision})}&", 1)

    def lead(self, reference: Reference, citing: Identity) -> Lead:
        if self.library is None:
            return Lead()
        cited = [self.library.cited(target, citing, reference.relation) for target in reference.targets]
        if reference.type == "internal":  # its link is within the page
            held = (one for one in cited if one.document and one.document.source and one.document.key == one.target.key)
            return Lead(None, self.previews(held))
        return Lead(next(filter(None, map(self._first, cited)), None), self.previews(cited))

    def url(self, path: str, **parameters: str | int | Iterable[str] | None) -> str:
        given = {name: value for name, value in (parameters | {"on": self.on and str(self.on)}).items() if value}
        return f"{path}?{urlencode(given, doseq=True)}"

    def previews(self, cited: Iterable[Cited]) -> tuple[str, ...]:
        """A long list of provisions takes several, since an address has a limit."""
        return tuple(
            dict.fromkeys(
                self._preview(one, one.target.provisions[first : first + MOST_PROVISIONS])
                for one in cited
                for first in range(0, len(one.target.provisions) or 1, MOST_PROVISIONS)
            )
        )

    def _preview(self, cited: Cited, provisions: tuple[str, ...]) -> str:
        if cited.document:
            return self.url("/preview", q=self._query(cited.document), provision=provisions)
        keys = [self._query(one) for one in cited.candidates[:MOST_CANDIDATES]]
        return self.url("/preview/unsettled", words=_called(cited.target), provision=provisions, candidate=keys)

    def _first(self, cited: Cited) -> str | None:
        """A provision that a held text does not have on the date is not linked to something near it."""
        document, provisions = cited.document, cited.target.provisions
        if not document:
            return None
        if not (provisions and document.source) or document.identity.type in INDIAN_TYPES:
            return self.of(document, provision=next(iter(provisions), None))
        return next((self.of(document, provision=one) for one in provisions if self._place(document, one)), None)

    def _query(self, document: Instrument) -> str:
        return document.key if self.library is None else self.library.query_for(document)

    def _place(self, document: Instrument, provision: str) -> str | None:
        if self.library is None or not self.finds_places:
            return None
        return self.library.place(document, provision, self.on)


def _called(target: Target) -> str:
    return " ".join(filter(None, [target.name, target.number, *target.citations[:1]]))[:500]
