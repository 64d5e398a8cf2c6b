"""Rebuild the built-in catalogue from the texts of laws: python scripts/build_catalogue.py PATH...

It keeps what the National Assembly's and its Standing Committee's documents are and do, and none of their sentences.
Any other document only adds its word on the numbers, names and dates of the laws that it cites.
"""

import argparse
import gzip
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

import glossator
from glossator.document import Effect, Identity
from glossator.language import Translator
from glossator.library import catalogue, store
from glossator.library.catalogue import Catalogue, Deed
from glossator.library.handles import handle
from glossator.library.history import Historian
from glossator.library.resolver import Resolver
from glossator.vietnam.citations.keys import NAMED_TYPES, Rank, name_key, rank
from glossator.vietnam.front import Provision, Unit, moved_starts

MOST_BYTES = 1_000_000


def compile_from(resolver: Resolver) -> Catalogue:
    historian = Historian(resolver, Translator())
    keys = [key for (key,) in resolver.connection.execute("SELECT DISTINCT key FROM aliases ORDER BY key")]
    known = [resolver.instrument(key).identity for key in keys]
    read = [one for one in known if one.enacted and rank(one.type, one.number) <= Rank.STANDING_COMMITTEE]
    deeds = defaultdict(list)
    for key, effect in (deed for law in read for deed in deeds_of(historian, law.key or "")):
        if rank(effect.target.type, effect.target.number) <= Rank.STANDING_COMMITTEE:
            deeds[handle(effect.target)].append((key, without_words(effect)))
    acted_on = {effect.target.key for group in deeds.values() for _, effect in group}
    cited = [one for one in known if not one.enacted and is_credible(resolver, one, one.key in acted_on)]
    acting = {key for group in deeds.values() for key, effect in group if effect.target.key != key}
    laws = [*(one for one in read if one.type in NAMED_TYPES or one.key in acting), *cited]
    outlines = {law.key: outline(resolver, law) for law in read if loses_divisions(historian, law)}
    return Catalogue(
        max(law.issued for law in laws if law.enacted and law.issued),
        {law.key: replace(law, title=None if law.name else law.title, issuer=None) for law in laws},
        {name: encoded(list(dict.fromkeys(group))) for name, group in sorted(deeds.items())},
        {key: encoded(divisions) for key, divisions in outlines.items()},
    )


def deeds_of(historian: Historian, key: str) -> Iterator[Deed]:
    """With the moves of its start that only the words of an amendment show."""
    yield from ((key, effect) for effect in historian.effects_by(key))
    yield from ((one.actor.key, one.effect) for one in moved_starts(historian, key, historian.claims(key, "starts")))


def without_words(effect: Effect) -> Effect:
    return replace(effect, start=0, end=0, lead_in=None, exception=effect.exception and "")


def is_credible(resolver: Resolver, law: Identity, is_acted_on: bool) -> bool:
    """One document's slip would add an edition that never was."""
    if law.type not in NAMED_TYPES or not (law.name or is_acted_on):
        return False
    namesakes = resolver.resolve(glossator.Target(None, name=law.name, year=resolver.year(law.key or ""))).keys
    if name_key(law.name) and namesakes and law.key not in namesakes:
        return False  # it is known by its number too
    if not (law.number or is_acted_on or law.type == "constitution"):
        return resolver.resolve(glossator.Target(None, name=law.name)).keys == (law.key,) and is_repeated(resolver, law)
    return is_acted_on or is_repeated(resolver, law) or bool(law.number and len(namesakes) == 1)


def is_repeated(resolver: Resolver, law: Identity) -> bool:
    query = "SELECT max(total) FROM (SELECT sum(uses) AS total FROM aliases WHERE key = ? GROUP BY alias)"
    (citing,) = resolver.connection.execute(query, [law.key]).fetchone()
    return bool(citing > 1)


def loses_divisions(historian: Historian, law: Identity) -> bool:
    cited = (one for event in historian.history(law.key or "") if event.action == "ends" for one in event.provisions)
    return any(Unit.ANNEX < Provision.parse(one).unit < Unit.ARTICLE for one in cited)


def outline(resolver: Resolver, law: Identity) -> list[tuple[str, int, int]]:
    divisions = store.load_outline(resolver.connection, resolver.entry(law.key or "") or 0)
    return [division for division in divisions if Provision.parse(division[0]).unit <= Unit.ARTICLE]


def encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def main(paths: list[str], output: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, glossator.Library(Path(folder, "laws.db"), notify=len) as library:
        if failures := [one for one in glossator.add_archive(library, paths) if isinstance(one, glossator.Failure)]:
            sys.exit("\n".join(map(str, failures)))
        with library.transaction() as connection:
            built = compile_from(Resolver(connection, Catalogue()))
    fields = {name: getattr(built, name) for name in ("as_of", "laws", "deeds", "outlines")}
    packed = gzip.compress(msgspec.json.encode(fields), mtime=0)
    if len(packed) > MOST_BYTES:
        sys.exit(f"the catalogue would take {len(packed):,} bytes")
    output.write_bytes(packed)
    print(f"{len(built.laws)} laws, up to {built.as_of}, in {len(packed):,} bytes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("-o", "--output", type=Path, default=catalogue.FILE)
    main(**vars(parser.parse_args()))
