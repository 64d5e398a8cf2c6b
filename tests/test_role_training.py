import csv
import io
import json
from dataclasses import replace

import pytest
from builders import JUDGMENT
from corpora import label_studio, tiny_encoder
from rich.console import Console

import glossator
from glossator.errors import CorpusError
from glossator.india.roles import Reading, assign_roles
from glossator.india.structure.sentences import split
from glossator.models.roles import RoleModel
from glossator.readers import read_text
from glossator.training.as_read import moved
from glossator.training.label_studio import LabelledText
from glossator.training.roles.corpus import model_labelled, read_judgments
from glossator.training.roles.settings import Settings
from glossator.training.roles.train import train

QUIET = Console(file=io.StringIO())
TINY = Settings(folds=2, least_judgments=2, topics=4, hidden=8, epochs=15, batch=2, learning_rate=0.02, averaging=0)
PARTS = [
    ("The goods were lost on day {}.", "FAC"),
    ("Counsel submitted point {}.", "ARG_PETITIONER"),
    ("Appeal {} is dismissed.", "RPC"),
]
JUDGMENTS = [[(words.format(n), role) for words, role in PARTS for _ in range(1 + n % 3)] for n in range(12)]


def write_table(path, rows, delimiter=",", encoding="utf-8"):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def sentences_of(judgments):
    return [[(j.text[slice(*span)], role) for span, role in zip(j.spans, j.labels, strict=True)] for j in judgments]


def assert_the_export_agrees(trained, folder):
    reading = Reading.of(read_text(JUDGMENT))
    ours, theirs = (assign_roles(reading, model) for model in (trained, RoleModel.load(folder)))
    assert [s.confidence for s in ours] == pytest.approx([s.confidence for s in theirs], abs=0.01)


def test_roles_train_export_and_agree(tmp_path, run):
    texts = []
    for sentences in JUDGMENTS:
        text = " ".join(sentence for sentence, _ in sentences)
        texts.append((text, [(*span, role) for span, (_, role) in zip(split(text), sentences, strict=True)]))
    file = label_studio(tmp_path / "train.json", texts)
    assert_the_export_agrees(train(tmp_path, tmp_path / "model", TINY, "auto", QUIET), tmp_path / "model")
    assert "micro 100.00 100.00 100.00 72" in " ".join(
        run("evaluate", "roles", file, "--model", tmp_path / "model").stdout.split()
    )


def test_a_hugging_face_encoder_learns_from_a_table_and_then_analyses(tmp_path):
    table = write_table(tmp_path / "roles.csv", [row for judgment in JUDGMENTS for row in [*judgment, ()]])
    encoder = tiny_encoder(tmp_path / "encoder", "bert", "The goods were lost Counsel submitted Appeal is dismissed")
    settings = replace(TINY, encoder=encoder, encoder_epochs=30, encoder_learning_rate=0.005)
    trained = train(table, tmp_path / "model", settings, "cpu", QUIET)
    assert_the_export_agrees(trained, tmp_path / "model")
    sentences, roles = zip(*JUDGMENTS[0], strict=True)
    loaded = RoleModel.load(tmp_path / "model")
    assert tuple(loaded.roles[row.argmax()] for row in loaded.sentences.pretrained(sentences)) == roles
    document = glossator.Analyzer("in", tmp_path / "model")(" ".join(sentences))
    assert tuple(sentence.role for sentence in document.sentences) == roles


def test_a_model_that_knows_no_marks_or_encoder_loads(tmp_path, monkeypatch):
    """The first release's folders have neither in their manifest."""
    table = write_table(tmp_path / "roles.csv", [row for judgment in JUDGMENTS for row in [*judgment, ()]])
    with monkeypatch.context() as patch:
        patch.setattr("glossator.india.roles.marks", lambda tokens, sentences, speeches: [set()] * len(sentences))
        trained = train(table, tmp_path / "model", replace(TINY, epochs=2), "cpu", QUIET)
    manifest = json.loads((tmp_path / "model/model.json").read_bytes())
    del manifest["marks"], manifest["settings"]["encoder"]
    (tmp_path / "model/model.json").write_text(json.dumps(manifest))
    assert_the_export_agrees(trained, tmp_path / "model")


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_table_is_read_however_a_spreadsheet_saved_it(tmp_path, delimiter, encoding):
    judgments = [[("He said “no”, twice; then left.", "FAC"), ('"It fails."', "RPC")], [("Heard.", "NONE")]]
    rows = [(role.lower(), n, words) for n, judgment in enumerate(judgments) for words, role in judgment]
    table = write_table(tmp_path / "roles.csv", [("Role ", "Judgment", "Sentence"), *rows], delimiter, encoding)
    assert sentences_of(read_judgments(table, "train")) == judgments


def test_a_folder_has_a_table_for_each_judgment_of_a_split(tmp_path):
    for n, name in enumerate(["train/a.tsv", "train/b.txt", "dev/c.tsv"]):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        write_table(tmp_path / name, JUDGMENTS[n], "\t")
    assert sentences_of(read_judgments(tmp_path, "train")) == JUDGMENTS[:2]


@pytest.mark.parametrize(
    ("row", "cause"), [(("It fails.", "Ruling"), "row 3 has the unknown role 'Ruling'"), (("", "RPC"), "no sentence")]
)
def test_a_bad_row_is_named(tmp_path, row, cause):
    with pytest.raises(CorpusError, match=cause):
        read_judgments(write_table(tmp_path / "roles.csv", [("sentence", "role"), ("Heard.", "NONE"), row]), "train")


def test_spans_follow_their_words_into_a_cleaned_text():
    given = LabelledText(
        "The Code, 18603 applies.\nPage 2 of 9\nIt  fails.", ((0, 24), (25, 36), (37, 47)), tuple("abc")
    )
    text = "The Code, 1860 applies. It fails."
    cleaned = LabelledText(text, moved(given.spans, given.text, text), given.labels)
    assert sentences_of([cleaned]) == [[("The Code, 1860 applies.", "a"), ("", "b"), ("It fails.", "c")]]


def test_built_in_labels_find_their_judgments_and_no_others(shared_data):
    texts = [file.read_bytes().decode() for file in shared_data("judgments").glob("*.txt")]
    found = list(model_labelled([*texts, JUDGMENT]))
    assert 300 < len(found) < len(texts) and JUDGMENT not in {judgment.text for judgment in found}
    assert sum(judgment.labels[0] == "PREAMBLE" for judgment in found) > 0.95 * len(found)
