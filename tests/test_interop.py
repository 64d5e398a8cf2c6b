"""Results as pandas frames, spaCy documents and BIO tags."""

import sys
from dataclasses import replace
from datetime import date

import pandas
import pytest
from builders import EXAMPLES
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import glossator
from glossator import Document, Reference, Sentence, to_bio, to_pandas, to_spacy
from glossator.interop.tables import TABLES
from glossator.writers.wording import ROLES

DAY = date(2025, 6, 1)


@pytest.fixture
def decree(example_documents):
    return example_documents[-2]


@pytest.fixture
def judgment(example_documents):
    return example_documents[-1]


def citing(text, *spans, sentences=()):
    references = tuple(Reference(start, end, text[start:end], "law", "refers", 1) for start, end in spans)
    return Document("x", "vn", text, references=references, sentences=tuple(Sentence(*one) for one in sentences))


def test_every_table_has_rows_and_keeps_its_columns_without_them(examples, example_documents, judgment):
    check, status = examples.check(EXAMPLES / "contract.txt", DAY), examples.status("901/2021/NĐ-CP", DAY)
    comparison = examples.diff("901/2021/NĐ-CP", date(2022, 1, 1), date(2023, 6, 1))
    results = dict.fromkeys(TABLES, example_documents) | {
        **dict.fromkeys(["extracts", "authorities"], glossator.brief(judgment)),
        **dict.fromkeys(["findings", "checks"], check),
        **dict.fromkeys(["events", "statuses"], status),
        "hits": examples.results("xe đạp", on=DAY),
        "texts": examples.text("901/2021/NĐ-CP", DAY),
        "instructions": comparison.changes,
        "differences": comparison.differences,
        "changes": examples.changes(since=date(2020, 1, 1)),
        "relations": examples.show("901/2021/NĐ-CP").incoming,
        "provision_rows": examples.provisions(),
    }
    for name, table in TABLES.items():
        frame = to_pandas(results[name], name)
        assert len(frame), name
        assert list(frame) == [column.name for column in table.columns()], name
        assert frame.dtypes.equals(to_pandas([], name).dtypes), name


def test_rows_have_their_text_source_and_types(decree, judgment):
    frame = to_pandas(iter([decree, judgment]), "sentences")
    assert list(zip(frame.source, frame.text, strict=True)) == [
        (one.source, sentence.text) for one in (decree, judgment) for sentence in one.sentences
    ]
    assert frame[["start", "page", "confidence", "argued_by"]].dtypes.tolist() == [int, "Int64", float, "category"]
    ended = to_pandas(decree, "effects").query("action == 'ends'").iloc[0]
    assert (ended.target_key, ended.takes_effect) == ("901/2021/NĐ-CP", pandas.Timestamp(decree.identity.effective))
    assert to_pandas(decree.outline).text.tolist() == [one.text for one in decree.outline]
    assert to_pandas(decree).identity_number.tolist() == [decree.identity.number]


def test_a_failure_in_a_stream_is_told_and_listed(decree, tmp_path):
    stream = glossator.Analyzer().stream([tmp_path / "gone.txt", decree.text])
    with pytest.warns(UserWarning, match="1 failed.*gone.txt"):
        frame = to_pandas(stream, "references")
    assert (len(frame), len(frame.attrs["failures"])) == (len(decree.references), 1)


def test_what_cannot_be_given_is_an_error(decree, judgment):
    bare = replace(judgment, entities=(), skipped=("entities", "roles", "treatment"))
    for call, message in [
        (lambda: to_pandas(decree, "refs"), "no table 'refs'"),
        (lambda: to_pandas(decree, "hits"), "a Document has no hits"),
        (lambda: to_pandas("decree.txt"), "no table is made of a str"),
        (lambda: to_pandas([]), "name the table"),
        (lambda: to_pandas(bare, "entities"), "without entities"),
        (lambda: to_bio(bare, "relations"), "without treatment"),
        (lambda: to_bio(decree, "roles"), "only a judgment"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            call()
    assert not to_spacy(bare).has_annotation("ENT_IOB")


@pytest.mark.parametrize(("convert", "module"), [(to_pandas, "pandas"), (to_spacy, "spacy.tokens")])
def test_a_missing_package_is_named_with_its_extra(decree, monkeypatch, convert, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(glossator.GlossatorError, match=rf"\[{module.partition('.')[0]}\] extra"):
        convert(decree)


def test_a_doc_survives_a_docbin(decree, judgment, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyvi", None)
    law, case = DocBin().from_bytes(DocBin(docs=map(to_spacy, [decree, judgment])).to_bytes()).get_docs(Vocab())
    assert (law.text, case.text) == (decree.text, judgment.text)
    assert [(one.text, one.label_) for one in case.spans["sentences"]] == [(s.text, s.role) for s in judgment.sentences]
    assert [one.text.strip() for one in case.sents] == [one.text for one in judgment.sentences]
    assert [(one.text, one.label_) for one in case.ents] == [(one.text, one.label) for one in judgment.entities]
    assert law.spans["references"].attrs["records"] == decree.to_dict()["references"]
    assert "901/2021/NĐ-CP" in {one.kb_id_ for one in law.spans["references"]}


@given(st.text("ab đ.\n\xa0", min_size=1, max_size=20), st.data())
def test_any_spans_align_exactly(text, data):
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = data.draw(st.lists(edges, max_size=4))
    doc = to_spacy(citing(text, *spans, sentences=spans[:1]))
    assert doc.text == text
    assert [[one.start_char, one.end_char] for one in doc.spans["references"]] == spans
    tokens = [token for sequence in to_bio(citing(text, *spans, sentences=spans[:1])) for token in sequence]
    assert "".join(text[token.start : token.end] for token in tokens) == "".join(text.split())


def test_bio_keeps_the_outer_span_cuts_a_token_for_it_and_joins_the_sentences_that_it_crosses():
    document = citing("Theo Luật A. Bx nữa. Hết", (10, 11), (5, 14), sentences=[(0, 12), (13, 20), (21, 24)])
    assert [" ".join(f"{token.text}/{token.tag}" for token in sequence) for sequence in to_bio(document)] == [
        "Theo/O Luật/B-law A/I-law ./I-law B/I-law x/O nữa/O ./O",
        "Hết/O",
    ]


def test_bio_tags_of_a_judgment(judgment):
    begun = [(one.start, one.tag) for sequence in to_bio(judgment, "entities") for one in sequence if one.tag[0] == "B"]
    assert begun == [(one.start, f"B-{one.label}") for one in judgment.entities]
    assert [sequence[0].tag for sequence in to_bio(judgment, "roles")] == [f"B-{s.role}" for s in judgment.sentences]


@pytest.mark.parametrize("call", [to_bio, to_spacy, glossator.role_probabilities, glossator.Analyzer().again])
def test_what_is_no_document_is_named(judgment, call):
    for wrong in (judgment.text, EXAMPLES / "judgment.txt", [judgment], None):
        with pytest.raises(TypeError, match=f"one Document is needed.*not a {type(wrong).__name__}"):
            call(wrong)


def test_the_name_of_a_pipeline_is_no_pipeline(judgment):
    with pytest.raises(TypeError, match="must be a spaCy pipeline"):
        to_spacy(judgment, "en_core_web_sm")


def test_roles_are_categories(judgment):
    for table in ("sentences", "provision_rows"):
        assert set(to_pandas([], table).role.cat.categories) == set(ROLES)
    assert to_pandas(judgment, "sentences").role.tolist() == [one.role for one in judgment.sentences]
    own = replace(judgment, sentences=(Sentence(0, 2, "OBITER"),))
    assert to_pandas(own, "sentences").role.tolist() == ["OBITER"]


def test_a_briefs_rows_are_its_extracts(judgment):
    brief = glossator.brief(judgment)
    assert to_pandas(brief).text.tolist() == [one.text for section in brief.sections for one in section.extracts]
