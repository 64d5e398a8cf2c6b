import io
import json
import random

import numpy as np
import pytest
import torch
from corpora import label_studio, tiny_encoder
from rich.console import Console

import glossator
from glossator.training.changes import changed, parse
from glossator.training.experiments import runner, tables
from glossator.training.experiments.outcome import Outcome
from glossator.training.references.settings import PRESETS, Settings
from glossator.training.references.trial import TrialSettings
from glossator.training.roles.baswani.embeddings import load_encoder
from glossator.training.roles.baswani.fine_tuning import keep_first_piece
from glossator.training.roles.baswani.settings import Settings as RoleSettings

TINY_REFERENCES = {"documents": 0, "width": 24, "hidden": 24, "heads": 2, "epochs": 22, "batch": 8, "queries": 3}
TINY_REFERENCES |= {"learning_rate": 0.01, "averaging": 0.5, "dropout": 0, "enhancer_batch": 16, "decoder_layers": 1}
SENTENCES = {"FAC": "goods were lost", "ISSUE": "whether it binds", "RPC": "appeal is dismissed"}


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    return tmp_path_factory.mktemp("experiments")


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """A tiny BUILD, and the settings that read it with a tiny encoder."""
    folder, generator = tmp_path_factory.mktemp("build"), random.Random(0)
    for split, count in (("train", 20), ("dev", 3)):
        texts = []
        for number in range(count):
            roles = [role for role in SENTENCES for _ in range(generator.randint(2, 4))]
            sentences = [f"{SENTENCES[role]} {number}".ljust(24) for role in roles]
            texts.append(("".join(sentences), [(24 * i, 24 * i + 23, role) for i, role in enumerate(roles)]))
        label_studio(folder / f"{split}.json", texts)
    encoder = tiny_encoder(tmp_path_factory.mktemp("models") / "bert", "bert", " ".join(SENTENCES.values()), layers=2)
    settings = dict.fromkeys(["legalbert", "incaselawbert", "roberta"], encoder)
    return folder, settings | {
        "dimension": 12,
        "topics": 3,
        "frozen_layers": 0,
        "epochs": 6,
        "batch": 8,
        "learning_rate": 0.01,
    }


def results(name, corpus, output, changes, log=None, rows=None):
    table = tables.load(name, "small", changes)
    if rows:
        table = tables.Table(**vars(table) | {"rows": table.rows[rows], "against": None})
    runner.run_table(table, corpus, output, "cpu", Console(file=log or io.StringIO()), "test")
    return {row["name"]: row["columns"] for row in json.loads((output / f"{table.name}.json").read_bytes())["rows"]}


@pytest.mark.parametrize("name", ["nguyen-4", "nguyen-7"])
def test_every_system_for_references_learns_a_tiny_corpus(name, published, output):
    scores = {
        row: cells["joint F1"]["value"] for row, cells in results(name, published, output, TINY_REFERENCES).items()
    }
    assert len(scores) >= 4 and {row: score for row, score in scores.items() if score < 90} == {}
    assert "| paper |" in (output / f"{name}.md").read_text() and (output / f"{name}.png").stat().st_size


def test_other_tables_reuse_finished_rows(published, output):
    results("nguyen-4", published, output, TINY_REFERENCES)
    log = io.StringIO()
    by_load = results("nguyen-6", published, output, TINY_REFERENCES, log)
    assert "epoch" not in log.getvalue() and by_load["Rules"]["1 a sentence F1"]["value"] == 100
    assert results("nguyen-5", published, output, TINY_REFERENCES)["SPN"]["parameters"]["value"] > 10_000


def test_a_search_for_settings_never_sees_the_test_split(published, tmp_path):
    assert len(results("nguyen-grid-cnn", published, tmp_path, TINY_REFERENCES)) == 9
    measured = {
        name for file in tmp_path.glob("runs/*.json") for name in json.loads(file.read_bytes())["outcome"]["counts"]
    }
    assert measured == {"validation"}


def test_the_baselines_take_a_phobert_encoder(published, tmp_path):
    changes = TINY_REFERENCES | {
        "encoder": tiny_encoder(tmp_path / "encoder", "phobert"),
        "segment_words": True,
        "epochs": 1,
    }
    results("nguyen-4", published, tmp_path, changes, rows=slice(1, 5))
    settings = [row["setting"] for row in json.loads((tmp_path / "nguyen-4.json").read_bytes())["rows"]]
    assert [setting.startswith(changes["encoder"]) for setting in settings] == [True, True, False, True]  # not JointER


@pytest.mark.parametrize("name", ["baswani-2", "baswani-3"])
def test_every_system_for_roles_learns_a_tiny_corpus(name, build, output):
    corpus, changes = build
    changes = changes | {"pooling": "mean"} if name == "baswani-2" else changes  # an untrained CLS tells little
    scores = {row: cells["dev F1"]["value"] for row, cells in results(name, corpus, output, changes).items()}
    assert len(scores) >= 19 and {row: score for row, score in scores.items() if score < 90} == {}
    assert (output / f"{name}-confusion.png").stat().st_size


def test_frozen_layers_are_computed_once(build, tmp_path):
    corpus, changes = build
    log = io.StringIO()
    found = results("baswani-3", corpus, tmp_path, changes | {"frozen_layers": 1}, log, rows=slice(3, 5))
    assert log.getvalue().count("encoding") == 1 and all(cells["dev F1"]["value"] > 90 for cells in found.values())


def test_keeping_the_first_piece_changes_neither_its_vector_nor_the_gradients(build):
    whole, cut = (load_encoder(build[1]["legalbert"]) for _ in range(2))
    keep_first_piece(cut)
    pieces = torch.tensor([[2, 5, 6, 3], [2, 7, 3, 0]])
    states = [encoder(pieces, attention_mask=pieces > 0).last_hidden_state for encoder in (whole, cut)]
    torch.testing.assert_close(states[1], states[0][:, :1])
    for vectors in states:
        vectors[:, 0, 0].sum().backward()
    torch.testing.assert_close(*([weight.grad for weight in encoder.parameters()] for encoder in (whole, cut)))


def test_the_data_table_counts_duplicates_once(tmp_path):
    judgment = ("One two. Three.", [(0, 8, "FAC"), (9, 15, "RPC")])
    label_studio(tmp_path / "train.json", [judgment, judgment])
    label_studio(tmp_path / "dev.json", [judgment])
    values = [cell["value"] for cell in results("baswani-1", tmp_path, tmp_path / "out", {})["Train"].values()]
    assert values == [2, 1, 2, 2, 2, 1, 2, 1.5]
    assert {"baswani-1-category.png", "baswani-1-role.png", "baswani-1-words.png"} < {
        f.name for f in (tmp_path / "out").iterdir()
    }


def test_the_bootstrap_resamples_documents():
    samples = Outcome("", {"joint": [(10, 10, 10), (0, 10, 10)]}).samples("joint F1")
    assert samples[0] == 50 and set(samples) == {0, 50, 100} and np.mean(samples == 50) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("preset", ["paper", "converged", "small", "smoke"])
def test_every_shipped_row_has_valid_settings(preset):
    for table in (tables.load(name, preset) for name in tables.names()):
        defaults = TrialSettings() if table.task == "references" else RoleSettings()
        assert len({changed(defaults, row.settings) for row in table.rows}) == len(table.rows) > 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"epoch": 1}, "no setting"),
        ({"system": "bert"}, "one of joint"),
        ({"heads": 3}, "multiple of"),
        ({"system": "spn"}, "same name or settings"),
    ],
)
def test_a_wrong_setting_is_named(published, tmp_path, changes, cause):
    with pytest.raises(glossator.GlossatorError, match=cause):
        results("nguyen-4", published, tmp_path, changes)


def test_settings_are_read_by_their_type():
    given = parse(["anchored=False", "learning_rate=1e-3", "dropout=0", "enhancer=cnn", "encoder=Org/Model-2"])
    assert changed(TrialSettings(), given) == TrialSettings(
        anchored=False, learning_rate=0.001, dropout=0, enhancer="cnn", encoder="Org/Model-2"
    )
    for change in ("epochs=true", "epochs=1.5", "epochs=-1", "epochs", "dropout=nan", "dropout=inf", "anchored=1"):
        with pytest.raises(glossator.GlossatorError, match="does not suit"):
            changed(TrialSettings(), parse([change]))


def test_the_papers_preset_is_the_one_that_trains_a_model():
    joint = next(row for row in tables.load("nguyen-4", "paper").rows if row.name == "Joint model")
    assert changed(Settings(), joint.settings) == PRESETS["paper"] != Settings()


def test_the_command_lists_and_runs_a_table_of_ones_own(published, tmp_path, run):
    assert "CasRel, SpERT, JointER, SPN" in run("experiment", "--list").stdout
    own = (
        'title = "Mine"\ntask = "references"\ncolumns = ["joint F1"]\n[[rows]]\nname = "rules"\n'
        'settings.system = "rules"'
    )
    (tmp_path / "mine.toml").write_text(own)
    assert (
        "| rules | 100.0 (100.0 to 100.0) |"
        in run("experiment", tmp_path / "mine.toml", published, "-o", tmp_path).stdout
    )
