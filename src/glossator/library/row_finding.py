"""The rows of an export in which cited provisions lie."""

from functools import cache

from glossator.library.history import Historian
from glossator.vietnam.front import Provision, Unit, inserted_articles


class RowFinder:
    def __init__(self, historian: Historian) -> None:
        self._historian, self._rows = historian, cache(self._of_law)

    def rows(self, key: str, cited: Provision) -> list[str]:
        """The `provision` of each, in a law that is held. Nothing if it has no such provision, or several."""
        rows, wanted = self._rows(key), cited.article
        if wanted in rows:
            return [str(wanted)]
        fitting = [str(row) for row in rows if row.unit == wanted.unit and is_named(row, wanted)] if wanted else []
        return fitting if wanted.is_range or len(fitting) == 1 else []

    def _of_law(self, key: str) -> dict[Provision, None]:
        enacted = [division.citation for division in self._historian.divisions(key)]
        inserted = [node.citation or "" for node in inserted_articles(self._historian.history(key))]
        provisions = map(Provision.parse, enacted + inserted)
        return dict.fromkeys(one for one in provisions if one and one.unit <= Unit.ARTICLE)


def is_named(own: Provision, asked: Provision) -> bool:
    """A chapter is cited without the part that holds it."""
    return own in asked or (asked.unit < Unit.ARTICLE and own.steps[-len(asked.steps) :] == asked.steps)
