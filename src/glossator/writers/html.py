"""Self-contained pages: of documents, briefs, dated texts, comparisons and checks."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from markupsafe import escape

from glossator.briefs import Brief
from glossator.checks import Check
from glossator.document import Document
from glossator.language import Language, Translator
from glossator.texts import Comparison, DatedText
from glossator.writers.dated_view import dated_view
from glossator.writers.document_view import view
from glossator.writers.judgment_view import Overview
from glossator.writers.templating import standalone


def write(documents: Iterable[Document], stream: TextIO, overview: Overview, language: Language = "en") -> None:
    say = Translator(language)
    views = (view(one, say, overview, prefix=f"text{n}-" if n > 1 else "") for n, one in enumerate(documents, 1))
    stream.writelines(standalone("export.html", say, views=views))


def write_briefs(briefs: Sequence[Brief], stream: TextIO, language: Language = "en") -> None:
    stream.writelines(standalone("briefs.html", Translator(language), briefs=briefs))


def render_texts(texts: Sequence[DatedText], language: Language = "en") -> bytes:
    say = Translator(language)
    views = [dated_view(text, say, prefix=f"text{at + 1}-" if at else "") for at, text in enumerate(texts)]
    return _encoded(standalone("texts.html", say, views=views))


def render_comparison(comparison: Comparison, language: Language = "en") -> bytes:
    return _encoded(standalone("comparison.html", Translator(language), comparison=comparison))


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
