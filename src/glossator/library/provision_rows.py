"""The rows of one document or of a whole library, with their citations resolved."""

import gc
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from itertools import chain

from glossator.answers import INDIAN_TYPES, Instrument
from glossator.document import Reference, Target
from glossator.errors import NotFoundError
from glossator.library import paragraph_rows, store
from glossator.library.article_versions import ArticleVersions
from glossator.library.citator import Citator
from glossator.library.finding import Named
from glossator.library.linking import Linker
from glossator.provisions import Amendment, Cite, ProvisionRow
from glossator.texts import Change
from glossator.vietnam.front import Provision, Unit

_KEPT_IN_MEMORY = 10  # documents


def of_library(citator: Citator, on: date | None) -> Iterator[ProvisionRow]:
    """In the order of their keys."""
    connection = citator.connection
    for count, (key,) in enumerate(connection.execute("SELECT key FROM entries WHERE preferred ORDER BY key")):
        if count % _KEPT_IN_MEMORY == 0:
            citator = Citator(connection, citator.say.language)  # forget, or the whole library would end up in memory
            gc.collect()  # a citator and its replays are cycles, which would pile up between full collections
        yield from of_document(citator, Named(citator.resolver.instrument(key)), on)


def of_document(citator: Citator, named: Named, on: date | None) -> Iterator[ProvisionRow]:
    """Those in which the named provisions lie, or all."""
    document, linker = named.document, Linker(citator)
    if (entry := citator.resolver.entry(document.key)) is None:
        raise NotFoundError(
            "{query}: the library knows of this document, but does not hold its text", query=document.short_label
        )
    if document.identity.type in INDIAN_TYPES:
        stored, blank = store.load(citator.connection, entry), _blank(document, bool(citator.stale))
        rows = paragraph_rows.rows(stored, blank, lambda reference: _cites(linker, reference, document, document))
    else:
        rows = _of_law(linker, named, on)
    for row in rows:
        if not on or row.covers(on):
            yield replace(row, id=f"{row.key}#{row.provision_id}" + (f"@{row.valid_from}" if row.valid_from else ""))


def _blank(document: Instrument, stale: bool) -> ProvisionRow:
    """What all its rows share. A judgment has its words from the day on which it is given."""
    own = document.identity
    is_indian = own.type in INDIAN_TYPES
    return ProvisionRow(
        id="",
        key=document.key,
        provision_id="",
        provision=None,
        kind="document",
        position=0,
        text=None,
        valid_from=own.issued if is_indian else None,
        complete=not stale,
        stale=stale,
        jurisdiction="in" if is_indian else "vn",
        title=document.label,
        type=own.type,
        number=own.number,
        issuer=own.court or own.issuer,
        issued=own.issued,
    )


def _of_law(linker: Linker, named: Named, on: date | None) -> Iterator[ProvisionRow]:
    citator, law = linker.citator, named.document
    blank = _blank(law, bool(citator.stale_legislation))
    asked = [Provision.parse(cited) for cited in named.provisions]
    for position, node, versions in ArticleVersions(citator, law, asked):
        for version in versions:
            if on and not (version.start or on) <= on <= (version.end or on):
                continue
            wording = version.wording
            yield replace(
                blank,
                provision_id=node.id,
                provision=node.citation,
                kind=node.kind,  # type: ignore[arg-type]  # a portion is of one of a row's kinds
                position=position,
                heading=wording.heading,
                path=wording.path,
                text=wording.text,
                status=version.status,
                valid_from=version.start,
                valid_to=version.end,
                complete=version.complete,
                changes=_amendments(wording.changes),
                unapplied=_amendments(wording.unapplied),
                cites=tuple(cite for one in wording.mentions for cite in _cites(linker, one.reference, one.by, law)),
            )


def _amendments(changes: Iterable[Change]) -> tuple[Amendment, ...]:
    told = (
        Amendment(
            one.by.key if one.by else None, one.acting_provision, one.operation, one.provision, one.date, one.reason
        )
        for one in changes
    )
    return tuple(dict.fromkeys(told))


def _cites(linker: Linker, reference: Reference, writer: Instrument, own: Instrument) -> Iterator[Cite]:
    """`writer` wrote the words, which now stand in `own`. Its date settles which edition a name means."""
    for target in reference.targets or [Target(None)]:
        cited = None if reference.type == "internal" else linker.cited(target, writer, reference.relation)
        document = cited.document if cited else own
        provisions = [] if own.identity.type in INDIAN_TYPES else list(map(Provision.parse, target.provisions))
        if document and document.source:
            rows = [linker.rows(document.key, provision) for provision in provisions]
        else:
            rows = [[str(provision.article)] for provision in provisions if provision.article]
        if not cited and any(not found and _is_article(one) for one, found in zip(provisions, rows, strict=True)):
            document = None  # it has no such article, so the words mean one of a document that they do not name
        yield Cite(
            reference.start,
            reference.end,
            reference.text,
            reference.relation,
            key=document.key if document else None,
            title=document.label if document else target.name or target.number,
            type=(document.identity.type if document else None) or target.type,
            provisions=target.provisions,
            articles=tuple(dict.fromkeys(chain.from_iterable(rows))),
            resolved=bool(document),
            held=bool(document and document.source and all(rows)),
            internal=bool(document and document.key == own.key),
            candidates=tuple(one.key for one in cited.candidates) if cited else (),
            partial=reference.partial,
            treatment=reference.treatment,
            by=reference.by,
            pinpoint=reference.pinpoint,
        )


def _is_article(provision: Provision) -> bool:
    return bool(provision) and provision.steps[0][0] == Unit.ARTICLE
