"""Scoring files of predictions, and the Label Studio exports that they and the corpora come in."""

import json
import subprocess
import sys

import pytest
from builders import JUDGMENT
from corpora import label_studio, tagged

import glossator
from glossator import CorpusError
from glossator.training import label_studio as exports
from glossator.training.references import corpus as vnlegaltext
from glossator.training.references.workflow import correction

LOST = ("The goods were lost. The appeal is dismissed.", [(0, 20, "FAC"), (20, 45, "RPC")])
HEARD = ("Heard. We allow it.", [(0, 6, "NONE"), (7, 19, "RPC")])
CITING = "JUDGMENT\n1. We were shown  Rao v. Union of India, (1999) 2 SCC 1. We respectfully follow that decision."


def lines(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


@pytest.fixture
def corpora(tmp_path):
    (tmp_path / "vn").mkdir()
    for n in (1, 2):
        (tmp_path / f"vn/{n}.xml").write_text(tagged(n), encoding="utf-8")
    cases = [{"at": [CITING.index(" v. ") + 1], "treatment": "followed"}]
    court = JUDGMENT.index("HIGH COURT")
    rows = [
        {"text": CITING, "cases": cases, "headnote": "We follow Rao."},
        {"text": JUDGMENT, "headnote": JUDGMENT[-900:]},
    ]
    return {
        "references": tmp_path / "vn",
        "roles": label_studio(tmp_path / "roles.json", [LOST, HEARD, LOST, ("Unlabelled.", [])]),
        "entities": label_studio(
            tmp_path / "entities.json", [(JUDGMENT, [(court, JUDGMENT.index("\n"), "COURT")]), ("No.", [])]
        ),
        "treatment": lines(tmp_path / "rows.jsonl", rows),
        "salience": tmp_path / "rows.jsonl",
    }


@pytest.mark.parametrize("task", ["references", "roles", "entities", "treatment", "salience"])
def test_saved_predictions_score_as_the_model_does_and_the_corpus_scores_100(corpora, tmp_path, task):
    by_model = glossator.evaluate(task, corpora[task], save_predictions=tmp_path / "saved.jsonl")
    assert any(score.f1 for score in by_model.scores["overall"].values())
    assert glossator.evaluate(task, corpora[task], tmp_path / "saved.jsonl") == by_model
    if task == "treatment":  # a row without cases says nothing
        lines(corpora[task], [json.loads(corpora[task].read_text().splitlines()[0])])
    perfect = glossator.evaluate(task, corpora[task], corpora[task])
    assert {score.f1 for score in perfect.scores["overall"].values() if score.support} == {100}
    assert (perfect.missing, perfect.calibration_error) == ((), None)


def test_analyses_and_briefs_are_predictions(corpora):
    analyzer = glossator.Analyzer("in")
    documents = list(analyzer.stream(corpora["treatment"]))
    for task, given in [("treatment", documents), ("salience", map(analyzer.brief, documents))]:
        assert glossator.evaluate(task, corpora[task], given) == glossator.evaluate(task, corpora[task])
    analysed = [glossator.analyze(one.text, "vn") for one in vnlegaltext.read(corpora["references"])]
    assert glossator.evaluate("references", corpora["references"], analysed).scores["by type"]["decree"].f1 == 100


def test_a_missing_judgment_is_missed_and_named_and_torch_is_not_imported(corpora, tmp_path):
    submission = label_studio(tmp_path / "submission.json", [(LOST[0], [(0, 45, "FAC")])])
    program = "import sys; sys.modules['torch'] = None; from glossator.cli import main; main()"
    arguments = ["evaluate", "roles", corpora["roles"], "--predictions", submission, "-f", "json"]
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=True)
    report = json.loads(done.stdout)
    assert (report["overall"]["micro"]["precision"], report["overall"]["micro"]["recall"]) == (50, 25)
    assert report["by role"]["NONE"]["recall"] == 0
    assert report["missing"] == [f"{corpora['roles']}:1: task 2"]
    assert "count as missed (1)" in done.stderr


def sentence(role="FAC", end=6):
    return {"sentences": [{"start": 0, "end": end, "role": role}]}


@pytest.mark.parametrize(
    ("predictions", "cause"),
    [
        ([{"text": HEARD[0], **sentence()}, {"id": 7, **sentence()}], "prediction 2: is a duplicate"),
        ([{"text": "Another case.", **sentence()}], "unknown document"),
        ([{"id": 8, **sentence()}], "unknown document"),
        ([{"id": 7, "text": "Heard. We deny it.", **sentence()}], "different text"),
        ([{"id": 7, **sentence("Facts")}], "unknown role 'Facts'"),
        ([{"id": 7, **sentence(end=99)}], "lies outside its text"),
        ([{"id": 7, **sentence(end="six")}], r'"sentences\[0\].end" is not a whole number'),
        ([{"id": 7, "entities": []}], "no prediction of roles"),
        ([], "holds no predictions"),
    ],
)
def test_a_prediction_that_cannot_be_scored_is_an_error(tmp_path, predictions, cause):
    (task,) = json.loads(label_studio(tmp_path / "dev.json", [HEARD]).read_text())
    lines(tmp_path / "dev.json", [task | {"id": 7}])
    with pytest.raises(CorpusError, match=cause):
        glossator.evaluate("roles", tmp_path / "dev.json", lines(tmp_path / "predictions.jsonl", predictions))


def region(start, end, words, name="a", **value):
    return {"id": name, "value": {"start": start, "end": end, "text": words, **value}}


def test_an_export_as_annotators_leave_it_is_read_and_the_rest_is_counted(tmp_path, caplog):
    lost, dismissed = region(0, 20, LOST[0][:20], labels=["FAC"]), region(21, 45, LOST[0][21:], "b", choices=["RPC"])
    beside = [
        region(0, 20, LOST[0][:20], choices=["sure"]),
        {"type": "relation", "from_id": "a", "to_id": "b"},
        {"type": "choices", "value": {"choices": ["Tax"]}},
    ]
    cancelled, other = {"was_cancelled": True, "result": []}, {"result": [region(0, 3, "The", labels=["STA"])]}
    chosen = {"ground_truth": True, "result": [lost, dismissed, *beside]}
    tasks = [
        {"data": {"text": LOST[0]}, "annotations": [cancelled, other, chosen]},
        {"data": {"text": "Skipped."}, "annotations": [cancelled]},
        {"data": {"text": "Begun."}, "annotations": [], "drafts": [other]},
        {"data": {"text": "Waiting."}},
    ]
    (file := tmp_path / "train.json").write_text(json.dumps(tasks))
    (judgment,) = exports.read_split(file, "train")
    assert (judgment.spans, judgment.labels) == (((0, 20), (21, 45)), ("FAC", "RPC"))
    assert caplog.messages == [
        f"{file}: left out: cancelled annotations (1), further annotations of a task (1), "
        "results of the type 'relation' (1), results of the type 'choices' (1), choices on a labelled span (1), "
        "skipped tasks (1), tasks with only a draft (1), tasks that nobody labelled (1)"
    ]
    analysed = next(glossator.Analyzer("in").stream(file))
    assert [(one.id, one.start) for one in analysed.sentences] == [("a", 0), ("b", 21)]


@pytest.mark.parametrize(("before", "start"), [("👍 ", 2), ("👍 ", 3), ("A\r\nB\r\n", 4), ("A\r\nB\r\n", 6)])
def test_offsets_are_counted_as_the_spans_own_words_show(tmp_path, before, start):
    annotation = {"result": [region(start, start + 3, "Rao", labels=["JUDGE"])]}
    file = lines(tmp_path / "train.json", [{"data": {"text": f"{before}Rao sat."}, "annotations": [annotation]}])
    assert exports.read_split(file, "train")[0].spans == ((len(before), len(before) + 3),)


def test_a_relation_between_corrected_references_is_no_fault(tmp_path):
    task = correction.to_task(document := vnlegaltext.parse("x", tagged(1)))
    task["annotations"] = [{"result": [*task["predictions"][0]["result"], {"type": "relation", "from_id": "r0"}]}]
    assert correction.read_export(lines(tmp_path / "done.json", [task])) == [document]


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ('[{"text": "Rao", "label": []}]', "not as JSON-MIN"),
        ('[{"data": {"text": "Rao"}, "annotations": [{"result": 1}]}]', 'its "result" is not as Label Studio'),
        ('[{"data": {"text": 5}}]', 'no "text" field'),
        ('[{"data": {"text": "Ra', "is cut short"),
        ("text,label", "is not JSON"),
        (json.dumps({"data": {"text": "Sen"}, "annotations": [{"result": [region(0, 3, "Rao")]}]}), "other words"),
    ],
)
def test_a_faulty_export_is_refused_by_its_cause(tmp_path, export, cause):
    (tmp_path / "train.json").write_text(export)
    with pytest.raises(CorpusError, match=cause):
        exports.read_split(tmp_path, "train")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([[17], [18]], "only ids"),
        ([[], [{"id": 18}]], "only ids"),
        ([[{"result": []}], [18]], "only ids"),
        ([[], []], "empty in every task"),
        ([None, None], "empty in every task"),
        ([17, 18], "not a list"),
    ],
)
def test_annotations_never_stand_in_for_an_exports_predictions(tmp_path, fields, cause):
    corpus = label_studio(tmp_path / "dev.json", [LOST, HEARD])
    tasks = [task | {"predictions": one} for task, one in zip(json.loads(corpus.read_text()), fields, strict=True)]
    for predictions in (tasks, lines(tmp_path / "export.json", tasks)):
        with pytest.raises(CorpusError, match=cause):
            glossator.evaluate("roles", corpus, predictions)


def test_a_task_without_a_prediction_among_others_is_missing(tmp_path):
    corpus = label_studio(tmp_path / "dev.json", [LOST, HEARD])
    lost, heard = json.loads(corpus.read_text())
    tasks = [lost | {"predictions": lost["annotations"]}, heard | {"predictions": []}]
    assert len(glossator.evaluate("roles", corpus, tasks).missing) == 1
