"""The `meta` of an Akoma Ntoso file: which text it is, what changed it, and how far it can be trusted."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import TypeVar

from glossator.answers import STATES, Instrument
from glossator.document import Identity
from glossator.language import Translator
from glossator.texts import Change, DatedText
from glossator.writers import notes
from glossator.writers.elements import Element, Vocabulary
from glossator.writers.pieces import places, walk

Item = TypeVar("Item")
_AKN, _OWN = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0", "urn:glossator:akn"
CHANGE = f"{{{_OWN}}}change"
"""The attribute by which changed words name their modification."""
_MAKER = "#glossator"
_TYPES = {"insert_provision": "insertion", "insert_words": "insertion", "repeal": "repeal", "delete_words": "repeal"}
"""Any other operation is a substitution."""

akn = Vocabulary(_AKN, {None: _AKN, "glossator": _OWN})
_own = Vocabulary(_OWN, {"glossator": _OWN})


def modification_id(change: int) -> str:
    return f"mod-{change + 1}"


def metadata(text: DatedText, say: Translator) -> Element:
    acting = _numbered(change.by for change in text.changes if change.by)
    sources: dict[Instrument | None, str] = {by: f"#acting-{number}" for by, number in acting.items()}
    events = _numbered((change.date, change.by) for change in text.changes if change.date)
    lifecycle = [
        akn("eventRef", eId=f"event-{number}", date=day, source=sources.get(by, "#user"), type="amendment")
        for (day, by), number in events.items()
    ]
    if issued := _identity(text.document).issued:
        lifecycle.insert(0, akn("eventRef", eId="event-0", date=issued, source="#original", type="generation"))
    periods = [
        akn("temporalGroup", akn("timeInterval", start=f"#event-{n}", refersTo="#in_force"), eId=f"period-{n}")
        for n in events.values()
    ]
    modifications = list(_modifications(text, events))
    trust = _own(
        "text",
        official="false",
        complete=str(text.complete).lower(),
        status=text.status,
        libraryAsOf=text.library_as_of,
    )
    return akn(
        "meta",
        identification(text),
        akn("lifecycle", *lifecycle, source=_MAKER) if lifecycle else None,
        akn("analysis", akn("passiveModifications", *modifications), source=_MAKER) if modifications else None,
        akn("temporalData", *periods, source=_MAKER) if periods else None,
        akn("references", *_references(text, acting, say), source=_MAKER),
        akn("notes", *_notes(text, say), source=_MAKER),
        akn("proprietary", trust, source=_MAKER),
    )


def identification(text: DatedText, component: str = "main") -> Element:
    own, work = _identity(text.document), _work(text.document)
    expression = f"{work}/vie@{text.on}"
    is_portion = text.nodes[0].kind != "document"
    # Only a single provision has a name in the naming convention; a range would claim those between.
    portion = text.nodes[0].id if is_portion and len(text.nodes) == 1 else None
    this = f"!{component}~{portion}" if portion else f"!{component}"

    def core(this: str, uri: str, day: date | None, event: str, author: str) -> Iterator[Element]:
        yield akn("FRBRthis", value=this)
        yield akn("FRBRuri", value=uri)
        yield akn("FRBRdate", date=day or date.min, name=event if day else "unknown")  # the schema needs some date
        yield akn("FRBRauthor", href=author)

    return akn(
        "identification",
        akn(
            "FRBRWork",
            *core(f"{work}/{this}", work, own.issued, "issued", "#issuer"),
            akn("FRBRcountry", value="vn"),
            akn("FRBRsubtype", value=own.type) if own.type else None,
            akn("FRBRnumber", value=own.number) if own.number else None,
            akn("FRBRname", value=text.document.label) if text.document else None,
        ),
        akn(
            "FRBRExpression",
            *core(f"{expression}/{this}", expression, text.on, "consolidated", _MAKER),
            akn("FRBRauthoritative", value="false"),
            akn("FRBRlanguage", language="vie"),
        ),
        akn(
            "FRBRManifestation",
            *core(f"{expression}/{this}.xml", f"{expression}.akn", text.on, "consolidated", _MAKER),
            akn("FRBRportion", **{"from": f"#{portion}"}) if portion else None,
            akn("FRBRformat", value="xml"),
        ),
        source=_MAKER,
    )


def _modifications(text: DatedText, events: dict[tuple[date, Instrument | None], int]) -> Iterator[Element]:
    marked = places(text)
    by_citation: dict[str | None, list[str]] = {node.citation: [node.id] for node in walk(text.nodes) if node.citation}
    for index, change in enumerate(text.changes):
        # A change that was overwritten marks no node, and its provision may be gone too.
        destinations = [f"#{eid}" for eid in marked.get(index) or by_citation.get(change.provision, [])]
        yield akn(
            "textualMod",
            _source(change),
            *(akn("destination", href=destination) for destination in destinations or [_work(text.document)]),
            akn("force", period=f"#period-{events[change.date, change.by]}") if change.date else None,
            akn("old", _own("words", change.old)) if change.old else None,
            akn("new", _own("words", change.new)) if change.new else None,
            eId=modification_id(index),
            type=_TYPES.get(change.operation, "substitution"),
        )


def _source(change: Change) -> Element:
    provision = _own("provision", change.acting_provision) if change.acting_provision else None
    return akn("source", provision, href=_work(change.by) if change.by else "#user")


def _references(text: DatedText, acting: dict[Instrument, int], say: Translator) -> Iterator[Element]:
    label = notes.cited(text.document) if text.document else text.query
    yield akn("original", eId="original", href=f"{_work(text.document)}/vie@", showAs=label)
    for by, number in acting.items():
        yield akn("passiveRef", eId=f"acting-{number}", href=_work(by), showAs=notes.cited(by))
    issuer = _identity(text.document).issuer or "unknown"
    yield akn("TLCOrganization", eId="issuer", href=f"/ontology/organization/vn/{_slug(issuer)}", showAs=issuer)
    yield akn("TLCObject", eId="glossator", href="/ontology/object/glossator", showAs="Glossator")
    if any(change.by is None for change in text.changes):
        yield akn("TLCRole", eId="user", href="/ontology/role/user", showAs=say("a user"))
    used = {"in_force", *(node.status for node in walk(text.nodes))}
    for state in filter(used.__contains__, STATES):
        yield akn("TLCConcept", eId=state, href=f"/ontology/concept/{state}", showAs=say(STATES[state]))


def _notes(text: DatedText, say: Translator) -> Iterator[Element]:
    yield akn("note", akn("p", notes.unofficial(say)), eId="note-unofficial")
    status = notes.status_on(text.status, text.on, say)
    yield akn("note", akn("p", status), akn("p", text.reason) if text.reason else None, eId="note-status")
    if warning := notes.incomplete(text, say):
        yield akn("note", akn("p", warning), eId="note-incomplete")
    named = {index: f"#{node.id}" for node in walk(text.nodes) for index in node.unapplied}
    for index, (about, words) in enumerate(notes.unapplied_notes(text, say)):
        paragraphs = akn("p", about), akn("p", akn("embeddedText", words)) if words else None
        yield akn("note", *paragraphs, eId=f"note-unapplied-{index + 1}", placementBase=named.get(index))
    for index, change in enumerate(text.changes):
        paragraph = akn("p", notes.note(change, say))
        yield akn("note", paragraph, eId=f"note-{index + 1}", placementBase=f"#{modification_id(index)}")


def _numbered(items: Iterable[Item]) -> dict[Item, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items), 1)}


def _identity(document: Instrument | None) -> Identity:
    return document.identity if document else Identity()


def _work(document: Instrument | None) -> str:
    own = _identity(document)
    number = _slug(own.number or own.name or "") or "nn"
    return "/".join(filter(None, ["/akn/vn/act", own.type, str(own.issued or date.min), number]))


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))
