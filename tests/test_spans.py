"""Spans are views of their document's text, however the document was come by."""

import copy
import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import glossator
from glossator import Cell, Document, Sentence, Table
from glossator.writers.json import encode

EXAMPLES = Path(__file__).parent.parent / "examples"
DECREE = EXAMPLES / "laws" / "decree-2024.txt"


@pytest.fixture(scope="module")
def decree():
    return replace(glossator.analyze(DECREE), tables=(Table(0, 9, ((Cell(0, 5), Cell(6, 9)),)),))


def spans_of(document):
    cells = [cell for table in document.tables for row in table.rows for cell in row]
    assert all([document.sentences, document.outline, document.effects, document.operations])
    return [*document.sentences, *document.outline, *document.effects, *document.operations, *document.tables, *cells]


def shows_own_words(document):
    return all(span.text == document.text[span.start : span.end] for span in spans_of(document))


@pytest.mark.parametrize(
    "again",
    [
        copy.copy,
        copy.deepcopy,
        replace,
        lambda document: pickle.loads(pickle.dumps(document)),
        lambda document: Document.from_dict(document.to_dict()),
    ],
)
def test_a_copy_is_equal_and_has_its_words(decree, again):
    assert again(decree) == decree
    assert shows_own_words(again(decree))


def test_documents_from_workers_and_from_a_library_have_their_words(decree, tmp_path):
    assert all(map(shows_own_words, glossator.analyze_archive([DECREE, DECREE], workers=2)))
    with glossator.Library(tmp_path / "laws.db") as library:
        library.add(decree)
        assert shows_own_words(library.document(decree.identity.key))


def test_documents_that_share_spans_do_not_share_words(decree):
    shouted = replace(decree, text=decree.text.upper())
    assert shouted.outline == decree.outline
    assert shouted.outline[0].text != decree.outline[0].text
    assert shows_own_words(shouted)
    assert shows_own_words(decree)


def test_the_text_is_stored_once(decree):
    article = decree.outline[0]
    assert article.to_dict() == decree.to_dict()["outline"][0] | {"text": article.text}
    assert "text" not in json.loads(encode(decree))["sentences"][0]
    assert pickle.dumps(decree).count(decree.text.encode()) == 1
    assert pickle.loads(pickle.dumps(article)).text == article.text


def test_a_span_of_no_document_has_no_words():
    with pytest.raises(ValueError, match="in no Document"):
        _ = Sentence(0, 4).text
    assert Sentence(0, 4).to_dict()["text"] is None
