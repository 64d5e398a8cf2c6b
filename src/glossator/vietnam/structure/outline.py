"""Where each provision lies in a text, from the outline that is kept of its tree."""

from collections.abc import Iterable
from functools import cached_property

from glossator.vietnam.structure.provisions import Provision, Unit


class Outline:
    def __init__(self, divisions: Iterable[tuple[str, int, int]] = ()) -> None:
        self._spans: dict[Provision, range] = {}
        for cited, start, end in divisions:
            if own := Provision.parse(cited):
                self._spans.setdefault(own, range(start, end))

    @property
    def provisions(self) -> Iterable[Provision]:
        return self._spans.keys()

    @property
    def articles(self) -> list[Provision]:
        """Without those of annexes."""
        return [own for own in self._spans if own.unit == own.steps[0][0] == Unit.ARTICLE]

    def span(self, provision: Provision) -> range | None:
        """For a clause or a point, that of its article."""
        if provision.is_range:
            spans = [span for own, span in self._spans.items() if own in provision]
            return range(min(s.start for s in spans), max(s.stop for s in spans)) if spans else None
        if provision.unit >= Unit.ARTICLE:
            return self._spans.get(Provision(provision.steps[:1]))
        spans = self.divisions(provision)
        return spans[0] if len(spans) == 1 else None

    def divisions(self, provision: Provision) -> list[range]:
        """Each that a citation fits, since a chapter is cited without the part that holds it."""
        if provision in self._spans:
            return [self._spans[provision]]
        if provision.unit >= Unit.ARTICLE:
            return []
        return [span for own, span in self._larger if own.steps[-len(provision.steps) :] == provision.steps]

    @cached_property
    def _larger(self) -> list[tuple[Provision, range]]:
        """Than an article. They are few."""
        return [(own, span) for own, span in self._spans.items() if own.unit < Unit.ARTICLE]

    def may_have(self, provision: Provision) -> bool:
        if self.divisions(provision) or (provision.is_range and self.span(provision)):
            return True
        # Articles are numbered without gaps, so of one that is missing only the heading was not recognised.
        unit, label = provision.steps[0]
        last = max((int(own.steps[0][1]) for own in self.articles if own.steps[0][1].isdecimal()), default=0)
        return unit == Unit.ARTICLE and label.isdecimal() and 0 < int(label) < last and not self.span(provision)

    def holds(self, division: Provision, article: Provision) -> bool:
        """Of an article that is not in the text, only that there is such a division."""
        inner = self.span(article)
        return any(not inner or inner.start in outer for outer in self.divisions(division))
