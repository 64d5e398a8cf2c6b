"""Self-contained pages: of documents, briefs, dated texts, comparisons and checks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from markupsafe import escape

from glossator.briefs import Brief
from glossator.checks import Check
from glossator.document import Document
from glossator.language import Language, Translator
from glossator.texts import Comparison, DatedText, TextNode
from glossator.writers import notes, pieces
from glossator.writers.document_view import view
from glossator.writers.judgment_view import Overview
from glossator.writers.templating import standalone


def write(documents: Iterable[Document], stream: TextIO, overview: Overview, language: Language = "en") -> None:
    say = Translator(language)
    views = (view(one, say, overview, prefix=f"text{n}-" if n > 1 else "") for n, one in enumerate(documents, 1))
    stream.writelines(standalone("export.html", say, views=views))


def write_briefs(briefs: Sequence[Brief], stream: TextIO) -> None:
    stream.writelines(standalone("briefs.html", Translator(), briefs=briefs))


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
    return _encoded(standalone("texts.html", say, views=views, **helpers))


def _headed(nodes: Iterable[TextNode]) -> Iterator[TextNode]:
    for node in nodes:
        if node.kind in pieces.HEADED:
            yield node
        if node.kind != "quotation":
            yield from _headed(node.children)


def render_comparison(comparison: Comparison, language: Language = "en") -> bytes:
    values = {"groups": pieces.by_provision(comparison), "unseen": pieces.unseen_changes(comparison)}
    helpers = {"word_differences": pieces.word_differences, "DIFFERENCES": pieces.DIFFERENCES}
    return _encoded(standalone("comparison.html", Translator(language), comparison=comparison, **values, **helpers))


def render_checks(checks: Sequence[Check], language: Language = "en") -> bytes:
    return _encoded(standalone("checks.html", Translator(language), checks=checks))


def _encoded(page: Iterable[str]) -> bytes:
    return "".join(page).encode(errors="replace")


def notebook_view(document: Document, overview: Overview) -> str:
    """In a sandboxed frame, so that neither the notebook nor the page can restyle the other."""
    page = "".join(standalone("export.html", Translator(), views=[view(document, Translator(), overview)]))
    return (
        f'<iframe sandbox="allow-scripts" title="Glossator" style="width:100%;height:640px;border:0"'
        f' srcdoc="{escape(page)}"></iframe>'
    )
