"""The reader's view of a document. The server, self-contained files and Jupyter share these templates."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path, PurePath
from typing import Any, TextIO

import jinja2
from markupsafe import Markup, escape

from glossator.briefs import Authority, Brief
from glossator.checks import Check
from glossator.document import Document, Reference, Target
from glossator.language import Language, Translator
from glossator.texts import Comparison, DatedText, TextNode
from glossator.writers import brief_notes, check_notes, notes, pieces
from glossator.writers.marking import Mark, anchor, blocks, tag
from glossator.writers.wording import DOUBTFUL, RELATIONS, ROLES, verdict

TEMPLATES = Path(__file__).parent / "templates"
Link = Callable[[Target], str | None]
"""Where a cited document can be read, if anywhere."""
Overview = Callable[[Document], tuple[Brief, Sequence[Authority]]]
"""Gives a judgment's brief, and all its authorities."""
_RECITALS = re.compile(r"(?m)^(?:Căn cứ|Điều 1\b|Chương I\b)")
_TAGGED = ("expires", "supersedes", "suspends", "amends", "corrects", "guides", "overruled", "not_relied_on")


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        RELATIONS=RELATIONS, ROLES=ROLES, anchor=anchor, file_name=lambda source: PurePath(source).name
    )
    templates.globals.update(
        brief_notes=brief_notes, check_notes=check_notes, notes=notes, marked=_marked, treated=verdict
    )
    return templates


def _marked(line: Iterable[pieces.Piece]) -> Markup:
    forms = {"removed": Markup("<del>{}</del>"), "inserted": Markup("<ins>{}</ins>")}
    return Markup().join(forms.get(piece.role, Markup("{}")).format(piece.text) for piece in line)


def view(
    document: Document,
    say: Translator,
    overview: Overview,
    link: Link = lambda _: None,
    marks: Iterable[Mark] | None = None,
) -> dict[str, Any]:
    """What `document.html` needs. `marks` take the place of the references."""
    is_judgment = document.jurisdiction == "in"
    brief, authorities = overview(document) if is_judgment else (None, ())
    inner = marks if marks is not None else (_reference_mark(reference, say, link) for reference in document.references)
    relations = Counter(reference.relation for reference in document.references if reference.type != "internal")
    return {
        "document": document,
        "blocks": blocks(document, list(_sentence_marks(document, say)) if is_judgment else [], inner),
        "contents": [
            division for division in document.outline if division.kind not in ("clause", "point", "paragraph")
        ],
        "relations": {relation: relations[relation] for relation in RELATIONS if relations[relation] and marks is None},
        "letterhead_end": _letterhead_end(document),
        "roles": Counter(sentence.role for sentence in document.sentences),
        "runs": list(_runs(document)) if is_judgment else [],
        "brief": brief,
        "authorities": authorities,
    }


def _letterhead_end(document: Document) -> int:
    """The short lines above an instrument's recitals repeat what the page's heading says, so they are set small."""
    recitals = _RECITALS.search(document.text, 0, 1500) if document.identity.enacted else None
    return recitals.start() if recitals else 0


def _reference_mark(reference: Reference, say: Translator, link: Link) -> Mark:
    target = reference.targets[0]
    provision = target.provisions[0] if target.provisions else None
    is_internal = reference.type == "internal"
    page = "" if is_internal else link(target)
    relation = say(verdict(reference))
    facts = [
        relation,
        say("in part") if reference.partial else "",
        target.number or target.key,
        ", ".join(target.provisions[:6]),
    ]
    attributes: dict[str, object] = {
        "class": f"ref {'internal' if is_internal else reference.relation}"
        + " doubtful" * (reference.confidence < DOUBTFUL and not reference.evidence),
        "data-about": " · ".join(filter(None, facts)),
        "data-provision": provision,
    }
    if page is None:
        name, attributes = "span", attributes | {"tabindex": 0}
    else:
        name, attributes = "a", attributes | {"href": page + (f"#{anchor(provision)}" if provision else "")}
    prefix = Markup('<b class="tag">{}</b>').format(relation) if reference.relation in _TAGGED else Markup()
    return Mark(reference.start, reference.end, tag(name, attributes), Markup(f"</{name}>"), prefix)


def _sentence_marks(document: Document, say: Translator) -> Iterator[Mark]:
    previous, end = None, 0
    for sentence in document.sentences:
        role, confidence = sentence.role or "NONE", sentence.confidence or 0
        name = say(ROLES.get(role, role))
        kind = f"sentence {role}" + " doubtful" * (confidence < DOUBTFUL)
        opening = tag("span", {"class": kind, "data-role": role, "title": f"{name}: {confidence:.0%}"})
        prefix = Markup('<b class="tag">{}</b>').format(name) if role != previous else Markup()
        yield Mark(max(end, sentence.start), sentence.end, opening, Markup("</span>"), prefix)
        previous, end = role, sentence.end


def _runs(document: Document) -> Iterator[tuple[str, int, int]]:
    for role, group in groupby(document.sentences, key=lambda sentence: sentence.role or "NONE"):
        sentences = list(group)
        yield role, sentences[0].start, sentences[-1].end


def _standalone(template: str, say: Translator, **values: object) -> Iterator[str]:
    """A page that carries its own style and script, under a policy that allows nothing else."""
    style, script = ((TEMPLATES / "static" / name).read_text(encoding="utf-8") for name in ("reader.css", "reader.js"))
    hashes = [base64.b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in (style, script)]
    policy = "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'".format(*hashes)
    inline = {"style": Markup(style), "script": Markup(script), "policy": policy}
    return environment().get_template(template).generate(_=say, inline=inline, **values)


def write(documents: Iterable[Document], stream: TextIO, overview: Overview, language: Language = "en") -> None:
    say = Translator(language)
    stream.writelines(_standalone("export.html", say, views=(view(document, say, overview) for document in documents)))


def write_briefs(briefs: Sequence[Brief], stream: TextIO) -> None:
    stream.writelines(_standalone("briefs.html", Translator(), briefs=briefs))


def render_texts(texts: Sequence[DatedText], language: Language = "en") -> bytes:
    say = Translator(language)
    views = [
        {
            "text": text,
            "prefix": f"text{number}-" if number > 1 else "",
            "contents": list(_headed(text.nodes)),
            "numbers": pieces.note_numbers(text),
            "places": pieces.places(text),
            "notes": [notes.note(change, say) for change in text.changes],
        }
        for number, text in enumerate(texts, 1)
    ]
    helpers = {"pieces": pieces.pieces, "cells": pieces.cells, "HEADED": pieces.HEADED}
    return _encoded(_standalone("texts.html", say, views=views, **helpers))


def _headed(nodes: Iterable[TextNode]) -> Iterator[TextNode]:
    for node in nodes:
        if node.kind in pieces.HEADED:
            yield node
        if node.kind != "quotation":
            yield from _headed(node.children)


def render_comparison(comparison: Comparison, language: Language = "en") -> bytes:
    values = {"groups": pieces.by_provision(comparison), "unseen": pieces.unseen_changes(comparison)}
    helpers = {"word_differences": pieces.word_differences, "DIFFERENCES": pieces.DIFFERENCES}
    return _encoded(_standalone("comparison.html", Translator(language), comparison=comparison, **values, **helpers))


def render_checks(checks: Sequence[Check], language: Language = "en") -> bytes:
    return _encoded(_standalone("checks.html", Translator(language), checks=checks))


def _encoded(page: Iterable[str]) -> bytes:
    return "".join(page).encode(errors="replace")


def notebook_view(document: Document, overview: Overview) -> str:
    """In a sandboxed frame, so that neither the notebook nor the page can restyle the other."""
    page = "".join(_standalone("export.html", Translator(), views=[view(document, Translator(), overview)]))
    return (
        f'<iframe sandbox="allow-scripts" title="Glossator" style="width:100%;height:640px;border:0"'
        f' srcdoc="{escape(page)}"></iframe>'
    )
