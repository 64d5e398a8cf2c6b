import io
import itertools
import json
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from corpora import label_studio, tiny_encoder
from rich.console import Console

import glossator
from glossator.models.entities import EntityModel
from glossator.models.folder import SHIPPED, read_manifest
from glossator.models.references import ReferenceModel, collate
from glossator.models.roles import marginals
from glossator.models.subwords import Subwords
from glossator.training import loop
from glossator.training.calibration import fit_calibration
from glossator.training.crf import CRF
from glossator.training.entities import settings as entity_settings
from glossator.training.entities import train as entities
from glossator.training.metrics import Judged, calibration_error
from glossator.training.references import corpus
from glossator.training.references import train as references
from glossator.training.references.enhancer import Classifier
from glossator.training.references.network import set_loss
from glossator.training.references.settings import PRESETS, Settings
from glossator.training.treatment import corpus as treatment_corpus
from glossator.vietnam.citations.passages import windows
from glossator.vietnam.grammar import tokenize

QUIET = Console(file=io.StringIO())
TINY = Settings(
    hidden=24,
    width=24,
    heads=2,
    encoder_layers=1,
    decoder_layers=1,
    epochs=14,
    batch=8,
    learning_rate=0.01,
    averaging=0.5,
    dropout=0,
    enhancer_batch=16,
)
LONG = "Tiêu đề\nTheo " + ", ".join(f"Nghị định số {n}/2015/NĐ-CP" for n in range(10, 40)) + ".\nCăn cứ Luật Giá;"


def in_full_precision(folder):
    """The model as a GPU runs it."""
    return shutil.copytree(folder, folder / "full", ignore=shutil.ignore_patterns("*.int8.onnx"))


def assert_graphs_agree(trained, folder):
    exported = ReferenceModel.load(in_full_precision(folder))
    # Other sizes than those it was traced with.
    passages = [window.passage for window in windows(tokenize(LONG), trained.window)]
    inputs = collate(trained.encode(passages))
    for ours, theirs in zip(trained.network(inputs), exported.network(inputs), strict=True):
        np.testing.assert_allclose(np.exp(ours), np.exp(theirs), atol=0.01)
    np.testing.assert_allclose(
        *(model.enhancer({"words": inputs["words"]})[0] for model in (trained, exported)), atol=0.02
    )
    assert len(exported.predict(passages)) == len(passages)


def test_tags_nest_and_leave_no_trace_in_the_text():
    document = corpus.parse(
        "x", 'Theo <L rel="BTT1"> Luật sửa_đổi <L rel="none"> Luật Giá </L> </L> và <QĐ> A < B </QĐ> .'
    )
    assert document.text == "Theo Luật sửa đổi Luật Giá và A < B . "
    assert [(document.text[r.start : r.end], r.relation, r.partial) for r in document.references] == [
        ("Luật sửa đổi Luật Giá", "supersedes", True),
        ("Luật Giá", "none", False),
    ]


def test_the_split_is_70_10_20_with_duplicates_together(published):
    splits = [{document.text for document in part} for part in corpus.read_splits(published, seed=3)]
    assert (list(map(len, splits)), len(set().union(*splits))) == ([28, 4, 8], 40)


def test_the_enhancer_gets_one_inside_and_one_outside_negative_for_each_start():
    words = np.column_stack([np.arange(2, 12), np.full(10, 4)])
    phrases, targets = Classifier(12, Settings()).samples([(words, np.array([[3, 6, 1]]))], random.Random(0))
    start, inside, outside = phrases[:, 3] - 2
    assert (targets.tolist(), phrases.shape[1], start) == ([1, 0, 0], 8, 3)
    assert 3 < inside <= 6 and not 3 <= outside <= 6


def test_the_set_loss_is_that_of_the_best_matching():
    torch.manual_seed(0)
    start, end, label = (torch.randn(1, 3, 5).mul(3).log_softmax(-1) for _ in range(3))
    gold = [(1, 2, 3), (0, 4, 1)]

    def terms(order):
        return torch.stack(
            [
                head[0, query, row[i]]
                for query, row in zip(order, gold, strict=False)
                for i, head in enumerate((start, end, label))
            ]
        )

    best = max(itertools.permutations(range(3)), key=lambda order: terms(order).exp().sum())
    for rows in (gold, gold[::-1]):
        loss = set_loss(start, end, label, torch.tensor([[0, 1, 2]]), torch.tensor([[*rows, (0, 0, 0)]]))
        assert loss.item() == pytest.approx(-(terms(best).sum() + label[0, best[2], 0]).item())


def test_matching_by_start_gives_a_reference_to_the_query_that_stands_there():
    start = end = torch.tensor([[[0.1, 0.9], [0.8, 0.2]]]).log()  # each query prefers the other's word
    label = torch.tensor([[[0.5, 0.5], [0.5, 0.5]]]).log()
    given = start, end, label, torch.tensor([[0, 1]]), torch.tensor([[(1, 1, 1)]])
    assert (-set_loss(*given)).exp().item() == pytest.approx(0.9**2 * 0.5**2)
    assert (-set_loss(*given, by_start=True)).exp().item() == pytest.approx(0.2**2 * 0.5**2)


def test_the_crf_its_marginals_and_viterbi_agree_with_counting_every_path():
    torch.manual_seed(0)
    crf, emissions = CRF(torch.randn(3, 3)), torch.randn(1, 7, 3)
    paths, mask = torch.tensor(list(itertools.product(range(3), repeat=5))), torch.arange(7) < 5
    padded = torch.nn.functional.pad(paths, (0, 2))
    chances = (-crf(emissions.expand(len(paths), -1, -1), padded, mask.expand(len(paths), -1))).exp().detach()
    assert chances.sum().item() == pytest.approx(1, abs=1e-5)
    transitions = crf.transitions.detach().numpy()
    counted = (torch.nn.functional.one_hot(paths) * chances[:, None, None]).sum(0)
    np.testing.assert_allclose(marginals(emissions[:, :5].numpy(), transitions[None])[0], counted, atol=1e-5)
    assert crf.best_path(emissions[0, :5]) == paths[chances.argmax()].tolist()


def test_references_from_the_published_corpus_to_a_model_that_the_command_loads(published, tmp_path, run):
    assert_graphs_agree(references.train(published, tmp_path, TINY, "auto", QUIET), tmp_path)
    report = json.loads(run("evaluate", "references", published, "--model", tmp_path, "--format", "json").stdout)
    assert report["overall"]["joint"]["f1"] > 95 and report["by relation"]["expires"]["support"] >= 8
    text = "Nghị định về việc số 7\nCăn cứ Luật Giá ngày 2 tháng 6 năm 2012;"
    analysed = run("analyze", "-", "--model", tmp_path, "--format", "jsonl", stdin=text.encode())
    assert json.loads(analysed.stdout)["references"][-1]["relation"] == "pursuant_to"


def test_a_student_learns_from_its_teacher_alone(published, tmp_path):
    references.train(published, tmp_path / "teacher", TINY, "cpu", QUIET)
    settings, teachers = replace(TINY, distillation=1.0, hidden=16), [tmp_path / "teacher"]
    references.train(published, tmp_path / "student", settings, "cpu", QUIET, teachers, unlabelled=[LONG])
    assert read_manifest(tmp_path / "student")["validation"] > 90
    with pytest.raises(glossator.ModelError, match="this corpus's labels"):
        references.train(published, tmp_path / "other", settings, "cpu", QUIET, [SHIPPED / "references"])


def test_calibration_brings_confidence_to_accuracy():
    answers = [Judged(said, n < right) for said, right in [(0.99, 900), (0.9, 740), (0.5, 500)] for n in range(1000)]
    assert calibration_error(answers) == pytest.approx((9 + 16 + 0) / 3)
    fitted = fit_calibration(answers)
    assert calibration_error([Judged(fitted(said), is_right) for said, is_right in answers]) < 0.5
    assert fit_calibration(answers[:900])(0.7) == pytest.approx(0.7)  # with no wrong answer, there is nothing to fit


def test_a_resumed_run_ends_where_an_unbroken_one_does(published, tmp_path, monkeypatch):
    settings, write = replace(TINY, epochs=3, dropout=0.1), loop._write_checkpoint
    references.train(published, tmp_path / "whole", settings, "cpu", QUIET)

    def interrupt(path, *rest):
        write(path, *rest)
        if "joint" in path.name:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "_write_checkpoint", interrupt)
        references.train(published, tmp_path / "broken", settings, "cpu", QUIET)
    log = io.StringIO()
    references.train(published, tmp_path / "broken", settings, "cpu", Console(file=log))
    assert "joint model: resuming after epoch 1" in log.getvalue()
    assert (tmp_path / "broken/network.onnx").read_bytes() == (tmp_path / "whole/network.onnx").read_bytes()
    with pytest.raises(glossator.ModelError, match="other data or settings"):
        references.train(published, tmp_path / "broken", replace(settings, seed=2), "cpu", QUIET)


def test_the_best_epoch_is_kept(tmp_path):
    network, scores, seen = torch.nn.Linear(1, 1), iter([1, 3, 2]), []

    def validate():
        seen.append(network.bias.item())
        return next(scores)

    run = loop.Run.start(tmp_path, 1, "cpu", QUIET, inputs=())
    batches = [{"x": np.ones((1, 1), dtype=np.float32)}]
    assert (
        loop.fit(run, "n", network, loop.Schedule(3, 0.1), lambda _: batches, lambda b: network(b["x"]).sum(), validate)
        == 3
    )
    assert network.bias.item() == seen[1] != seen[2]


def test_training_ends_when_validation_has_stopped_improving(tmp_path):
    network, scores = torch.nn.Linear(1, 1), [1, 3, 2, 3.01, 4, 4, 4, 3, 3]
    schedule, left = loop.Schedule(50, 0.16, patience=2), iter([*scores, 99])
    batches = [{"x": np.ones((1, 1), dtype=np.float32)}]
    for _ in ("run", "resumed"):
        run = loop.Run.start(tmp_path, 1, "cpu", QUIET, inputs=())
        best = loop.fit(run, "n", network, schedule, lambda _: batches, lambda b: network(b["x"]).sum(), left.__next__)
        assert (best, run.scores["n"]) == (4, scores)
    assert [schedule.rate(epoch, scores[:epoch]) for epoch in (3, 4, 6, 7)] == [0.16, 0.04, 0.04, 0.01]


@pytest.mark.parametrize(("kind", "preset"), [("bert", "pretrained"), ("phobert", "paper")])
def test_a_hugging_face_encoder_trains_and_exports(published, tmp_path, kind, preset):
    encoder = tiny_encoder(tmp_path / "encoder", kind)
    settings = replace(PRESETS[preset], encoder=encoder, width=16, heads=2, epochs=1, enhancer_epochs=1)
    assert_graphs_agree(references.train(published, tmp_path / "model", settings, "cpu", QUIET), tmp_path / "model")


def test_phobert_gets_segmented_words(tmp_path):
    (window,) = windows(tokenize("Căn cứ Nghị định của Chính phủ"), 50)
    alignment = Subwords.load(tiny_encoder(tmp_path / "encoder", "phobert"), True).encode(window.passage)["alignment"]
    assert alignment[:, 2].tolist() == [0, 1, 0, 1, 1, 0, 1]


def test_entities_train_export_and_agree(tmp_path, run):
    texts = [
        (f"Under Section {n} the Tribunal ruled.", [(6, 16, "PROVISION"), (21, 29, "COURT")]) for n in range(10, 50)
    ]
    file = label_studio(tmp_path / "NER_TRAIN.json", texts)
    settings = entity_settings.Settings(hidden=8, layers=1, epochs=12, batch_words=40, learning_rate=0.02, averaging=0)
    trained = entities.train(tmp_path, tmp_path / "model", settings, "auto", QUIET)
    exported = EntityModel.load(in_full_precision(tmp_path / "model"))
    words = {"words": np.ones((3, 50, 5), dtype=np.int64)}
    np.testing.assert_allclose(trained.network(words)[0], exported.network(words)[0], atol=0.02)
    assert "micro 100.00" in " ".join(run("evaluate", "entities", file, "--model", tmp_path / "model").stdout.split())


def test_treatment_trains_exports_and_is_evaluated(tmp_path, run):
    verdicts = {
        "distinguished": "That decision has no application here.",
        "followed": "We respectfully follow that decision.",
        "referred": "The facts may now be stated.",
    }
    rows = []
    for n in range(30):
        label = list(verdicts)[n % 3]
        text = f"JUDGMENT\n1. We were shown Rao v. Union of India, (1999) 2 SCC {n + 1}. {verdicts[label]}"
        rows.append({"text": text, "cases": [{"at": [text.index(" v. ") + 1], "treatment": label}]})
    (file := tmp_path / "train.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    options = ["--epochs", "5", "--set", "members=2", "--set", "hidden=16", "--set", "written=1"]
    assert run("train", "treatment", tmp_path, "-o", tmp_path / "model", *options).returncode == 0
    report = json.loads(run("evaluate", "treatment", file, "--model", tmp_path / "model", "-f", "json").stdout)
    assert (report["overall"]["cases"]["recall"], report["overall"]["negative"]["f1"]) == (100, 100)
    assert "not for treatment" in run("evaluate", "treatment", file, "--model", SHIPPED / "roles").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "x", "cases": [{"at": [0], "treatment": "liked"}]}', "train.jsonl:1: .* cannot be 'liked'"),
        ('{"text": "x", "cases": [{"at": [5], "treatment": "followed"}]}', "train.jsonl:1: an offset lies outside"),
        ('{"text": "x"}', "holds no labelled cases"),
    ],
)
def test_a_bad_corpus_of_treatments_is_named(tmp_path, line, cause):
    (tmp_path / "train.jsonl").write_text(line)
    with pytest.raises(glossator.CorpusError, match=cause):
        treatment_corpus.read_rows(tmp_path, "train")


def test_a_label_finds_its_place_in_the_text_as_it_was_cleaned():
    given = "Page 1 of 9\nWe follow  Rao v.\nState.\nPage 2 of 9\nWe doubt Sen v. State."
    cleaned = "We follow Rao v. State. We doubt Sen v. State."
    offsets = [given.index("Rao"), given.index("Page 2"), given.index("Sen")]
    assert list(treatment_corpus.Locator(given, cleaned)(offsets)) == [cleaned.index("Rao"), cleaned.index("Sen")]


def test_the_train_command_shows_progress_and_spares_a_folder_that_is_in_use(published, tmp_path, run):
    done = run("train", "references", published, "-o", tmp_path / "model", "--epochs", "1", "--set", "hidden=8")
    assert done.returncode == 0 and "joint model: epoch 1/1" in done.stderr
    assert json.loads((tmp_path / "model/model.json").read_bytes())["settings"]["hidden"] == 8
    assert "is not empty" in run("train", "references", published, "-o", tmp_path).stderr
    assert run("train", "references", published, "-o", tmp_path / "other", "--set", "hiden=8").returncode == 2
