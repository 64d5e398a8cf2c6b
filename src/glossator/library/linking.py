"""Where a reference leads: the document that it means, and the place of a provision in that document's text."""

from dataclasses import replace
from datetime import date
from functools import cache

from glossator.answers import INDIAN_TYPES, Instrument
from glossator.document import TYPE_WORDS, Target
from glossator.library import case_edges, finding
from glossator.library.citator import Citator
from glossator.library.handles import CASE_TYPES
from glossator.library.row_finding import RowFinder
from glossator.texts import Cited, Places
from glossator.vietnam.front import CHANGING, WHOLE, Provision, meaning, name_key


def meant(citator: Citator, cited: Target, source: Instrument, relation: str | None) -> tuple[list[str], bool]:
    """The laws or statutes that a citation fits, and whether that settles it."""
    # A law may end or amend an earlier one of its name, but what it refers to by that name alone is itself.
    if relation == "refers" and _is_own_name(cited, source):
        return [source.key], True
    keys, certain = meaning(citator.historian, cited, source)
    # A name alone fits the one law of that name that is held, but not one that is only heard of.
    is_held = len(keys) == 1 and not cited.number and citator.resolver.entry(keys[0]) is not None
    if not (is_held or certain) and (edition := _edition(citator, cited, source)):
        return [edition], True
    return list(keys), len(keys) == 1 and (certain or is_held)


def _is_own_name(cited: Target, source: Instrument) -> bool:
    if cited.type in INDIAN_TYPES or cited.number or cited.year or cited.issued:
        return False
    return bool(cited.name and source.identity.enacted) and name_key(cited.name) == name_key(source.identity.name)


def _edition(citator: Citator, cited: Target, source: Instrument) -> str | None:
    """For a name alone: the documented law that surely bore it when the citing document started."""
    day = source.identity.effective or source.identity.issued
    if cited.type in INDIAN_TYPES or cited.number or cited.year or not (cited.name and day):
        return None
    keys = [key for key in citator.resolver.resolve(cited).keys if citator.resolver.is_documented(key)]
    return source.key if keys == [source.key] else citator.sure_edition([key for key in keys if key != source.key], day)


class Linker:
    """Remembers what it has worked out, so it lasts as long as its citator."""

    def __init__(self, citator: Citator) -> None:
        self.citator, self._resolver = citator, citator.resolver
        self._documents, self._enacted, self._dated = cache(self._fitting), cache(self._outline), cache(self._replayed)
        self.query_for = cache(self._query_for)
        self.rows = RowFinder(citator.historian).rows

    def _query_for(self, document: Instrument) -> str:
        """A resolution may have the number of a law, which then is not enough unless the law is held."""
        word = TYPE_WORDS.get(document.identity.type or "")
        if document.source or not word or len(finding.find(self._resolver, document.key).documents) < 2:
            return document.key
        return f"{word} {document.key}"

    def cited(self, target: Target, citing: Instrument, relation: str | None = None) -> Cited:
        keys, is_settled = self._documents(replace(target, provisions=()), citing, relation)
        fitting = tuple(map(self._resolver.instrument, keys))
        return Cited(target, fitting[0]) if is_settled and fitting else Cited(target, None, fitting)

    def _fitting(self, target: Target, citing: Instrument, relation: str | None) -> tuple[list[str], bool]:
        if target.type not in CASE_TYPES:
            keys, is_settled = meant(self.citator, target, citing, relation)
            known = self._resolver.known(keys if is_settled else self._resolver.resolve(target).keys)
            # A name that nothing but this citation gives is no candidate for it.
            return [key for key in known if is_settled or self._resolver.instrument(key).identity.type], is_settled
        case = case_edges.cited(self._resolver, target, citing)
        if case_edges.is_settled(case):
            return self._resolver.known([case.key]), True
        return [one.key for one in self._resolver.cases.resolve(target) if one.is_settled], False

    def place(self, document: Instrument, citation: str, on: date) -> str | None:
        """The id of a provision in a law's text on a date, if the library holds the text and that has it."""
        provision = Provision.parse(citation)
        if not (document.source and provision) or document.identity.type in INDIAN_TYPES:
            return None
        # A replay is slow, and the outline will do for an article that nothing adds, rewords or repeals.
        around = self.citator.question(document, provision.article or provision, on)
        changes = (event for event in around.history if event.action in (*CHANGING, "ends") and event.provisions)
        places = self._dated(document, on) if any(map(around.reach, changes)) else self._enacted(document.key)
        return places.id_of(citation)

    def _outline(self, key: str) -> Places:
        return Places(self.citator.historian.divisions(key))

    def _replayed(self, document: Instrument, on: date) -> Places:
        text = self.citator.doctrine.text(document, [WHOLE], on, "unknown")
        return Places(node for top in (text.nodes if text else ()) for node in top.walk())
