"""Analyse one Vietnamese document: tokens, then the provision tree, citations and operations."""

from dataclasses import replace

from glossator.document import Document, Sentence, Source
from glossator.models.references import Extractor
from glossator.vietnam.citations.extraction import extract
from glossator.vietnam.citations.statements import read
from glossator.vietnam.grammar import tokenize_document
from glossator.vietnam.operations.effects import effects_of
from glossator.vietnam.operations.reader import find_operations
from glossator.vietnam.references import find_references
from glossator.vietnam.settling import Settlement
from glossator.vietnam.structure.parsing import parse
from glossator.vietnam.structure.tree import divisions


def analyze(source: Source, model: Extractor | None) -> Document:
    """With no model, the grammar reads alone."""
    tokens = tokenize_document(source.text)
    notes_start = tokens.index(len(source.body))
    root = parse(tokens, source.tables, notes_start)
    reading = read(tokens, root, tokens.lines(notes_start), extract(tokens, model) if model else ())
    findings = find_operations(reading)
    settlement = Settlement(findings)

    # A consolidated text only repeats the clauses of others.
    is_own = reading.header.identity.type != "consolidated_text"
    operations = sorted(dict.fromkeys(settlement.operations), key=lambda operation: operation.start) if is_own else []
    main = findings.commencement.main
    sentences = (
        Sentence(
            *tokens.offsets(one.node.start if one.start <= one.node.body + one.node.quoted else one.start, one.stop)
        )
        for one in reading.statements
    )
    return Document.of(
        source,
        "vn",
        identity=replace(reading.header.identity, effective=main.timing.day if main and is_own else None),
        sentences=source.sentences or tuple(sentences),
        references=find_references(findings, settlement),
        operations=tuple(operations),
        effects=effects_of(operations),
        outline=divisions(tokens, root),
    )
