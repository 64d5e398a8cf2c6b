"""How a judgment is cut up for the entity model, and the sums by which that model learns and decides."""

import json
import shutil
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import torch
from corpora import label_studio
from rich.console import Console

import glossator
from glossator.models.chain import Paths
from glossator.models.entities import EntityModel
from glossator.models.folder import SHIPPED, write_manifest
from glossator.training.crf import CRF
from glossator.training.entities.chain import Counts, chain_loss
from glossator.training.entities.settings import Settings
from glossator.training.entities.train import hold_out, train
from glossator.training.label_studio import read_split

TITLE = """In The High Court Of Judicature At Madras
Coram
The Honourable Mr. Justice K. Velmurugesan
Writ Petition No. 4417 of 2019
Anbarasi Textiles ... Petitioner
Vs.
1. The Commissioner, Erode Municipality
2. S. Thangavel ... Respondents
Petition filed under Article 226 of the Constitution of India, praying for a writ of certiorari to call for the \
records of the first respondent in the matter of the assessment of the mill, and to quash the demand that was raised \
on it, and to direct him to refund the tax that was collected, and to pass such other orders as may be thought fit.
For Petitioner : Mr. R. Sivaprakasam
For Respondents : Mr. T. Ilangovan
"""
BODY = """
The petitioner was served with a notice under Section 86 of the Municipalities Act on 14.03.2018, and paid up.
The demand was confirmed on appeal by the council, which did not hear the petitioner before it did so.
"""


def entities(text):
    return {(entity.text, entity.label) for entity in glossator.analyze(text, jurisdiction="in").entities}


@pytest.mark.parametrize("heading", ["Order", "ORDER", ":O R D E R", "Common Judgment"])
def test_counsel_below_a_prayer_are_read_with_the_cause_title_and_the_body_is_not(heading):
    assert entities(TITLE + heading + BODY) >= {
        ("Anbarasi Textiles", "PETITIONER"),
        ("S. Thangavel", "RESPONDENT"),
        ("R. Sivaprakasam", "LAWYER"),
        ("T. Ilangovan", "LAWYER"),
        ("Section 86", "PROVISION"),
        ("14.03.2018", "DATE"),
    }


@pytest.mark.parametrize(("heading", "prose"), [("ORDER", 1), ("Order", 3)])
def test_a_heading_within_the_body_does_not_prolong_the_preamble(heading, prose):
    found = entities(TITLE + heading + BODY * prose + "\nThe Impugned Order\n" + "\nIt gives no reasons.\n")
    assert {("Section 86", "PROVISION"), ("14.03.2018", "DATE")} <= found


@pytest.mark.parametrize("author", ["", "\nDr Hemavathi R Kuppuswamy, CJI", "\nVelmurugesan, J."])
@pytest.mark.parametrize("body", [BODY, "\n1. Kaveri Ammal has appealed.\n2. Leave granted."])
def test_a_short_cause_title_is_read_with_its_author_and_without_the_body(monkeypatch, author, body):
    title = "IN THE SUPREME COURT OF INDIA\nANBARASI ... APPELLANT\nVERSUS\nTHANGAVEL ... RESPONDENT\nJUDGMENT" + author
    read = []
    monkeypatch.setattr(EntityModel, "predict", lambda _, text, spans: read.extend(text[a:b] for a, b in spans) or [])
    entities(title + body)
    assert [passage.split() for passage in read] == [title.split(), body.split()]


@pytest.fixture
def field():
    """Two sequences, one of them padded, with the tags outside, begins and inside; and each one's paths."""
    generator = np.random.default_rng(1)
    emissions, transitions = (generator.normal(size=size).astype(np.float32) for size in ((2, 4, 3), (3, 3)))
    chances = []
    for row, length in zip(emissions, (4, 2), strict=True):
        paths = list(product(range(3), repeat=length))
        weights = np.exp([row[range(length), path].sum() + transitions[(0, *path[:-1]), path].sum() for path in paths])
        chances.append(dict(zip(paths, weights / weights.sum(), strict=True)))
    return emissions, transitions, chances


@pytest.mark.parametrize(("row", "start", "stop"), [(0, 0, 1), (0, 1, 3), (0, 1, 4), (1, 0, 1), (1, 0, 2), (1, 1, 2)])
def test_a_span_is_as_likely_as_all_the_paths_that_have_it(field, row, start, stop):
    emissions, transitions, chances = field
    span = (1, *[2] * (stop - start - 1))
    having = [p for path, p in chances[row].items() if path[start:stop] == span and path[stop : stop + 1] != (2,)]
    chance = Paths.of(emissions, transitions, [4, 2]).chance(row, range(start, stop), 1, 2, [4, 2][row])
    assert chance == pytest.approx(sum(having), rel=1e-4)


def test_a_words_likeliest_tag_is_that_of_most_paths(field):
    emissions, transitions, chances = field
    found = Paths.of(emissions, transitions, [4, 2]).likeliest_tags()
    for row, by_path in enumerate(chances):
        shares = sum(chance * np.eye(3)[list(path)] for path, chance in by_path.items())
        assert found[row, : len(shares)].tolist() == shares.argmax(axis=1).tolist()


def test_the_loss_has_the_gradient_of_the_likelihood(field):
    emissions, crf = torch.tensor(field[0], requires_grad=True), CRF(torch.tensor(field[1]))
    tags, mask = torch.tensor([[1, 2, 0, 1], [0, 1, 0, 0]]), torch.arange(4) < torch.tensor([[4], [2]])
    from_outside = torch.cat([emissions[:, :1] + crf.transitions[0], emissions[:, 1:]], dim=1)
    losses = chain_loss(emissions, crf.transitions, mask, Counts.of_tags(tags, mask, 3)), crf(from_outside, tags, mask)
    torch.testing.assert_close(*(torch.autograd.grad(loss.sum(), [emissions, crf.transitions]) for loss in losses))


@pytest.mark.parametrize(("manifest", "found"), [({}, ["Rao", "Roy"]), ({"least_chance": 0.7}, ["Rao"])])
def test_a_model_leaves_out_the_entities_that_are_less_likely_than_its_manifest_asks(tmp_path, manifest, found):
    shutil.copy(SHIPPED / "entities" / "network.int8.onnx", tmp_path)
    write_manifest(tmp_path, "entities", words=[], labels=["JUDGE"], **manifest)
    emissions = np.array([[[0, 9, -9], [9, 0, -9], [0, 0.4, -9]]], dtype=np.float32)
    model = replace(EntityModel.load(tmp_path), network=lambda _: (emissions, np.zeros((3, 3), dtype=np.float32)))
    assert ["Rao and Roy"[start:end] for start, end, _ in model.predict("Rao and Roy", [(0, 11)])] == found


def test_the_sentences_of_one_judgment_are_all_trained_on_or_all_held_out(tmp_path):
    result = {"value": {"start": 0, "end": 3, "labels": ["JUDGE"]}}
    tasks = [
        {
            "data": {"text": f"Rao sat on day {n}."},
            "annotations": [{"result": [result]}],
            "meta": {"source": f"subject_{n} judgement https://example.org/doc/{n % 10}" + "/" * (n % 3 == 0)},
        }
        for n in range(50)
    ]
    (tmp_path / "train.json").write_text(json.dumps(tasks))
    trained, held_out = hold_out(read_split(tmp_path, "train"), Settings(validation=0.2))
    assert (len(trained), len(held_out)) == (40, 10)
    assert not {text.text[-2] for text in trained} & {text.text[-2] for text in held_out}


def test_unlabelled_judgments_teach_a_word_that_no_labelled_text_has(tmp_path):
    texts = [(f"Under Section {n} the Tribunal ruled.", [(6, 16, "PROVISION")]) for n in range(10, 50)]
    label_studio(tmp_path / "train.json", texts)
    others = [f"Under Article {n} the Tribunal ruled. " * 5 for n in range(10, 30)]
    small = Settings(context_hidden=8, hidden=8, batch_words=40, learning_rate=0.02, averaging=0, learn_validation=True)
    settings = replace(small, epochs=3, fresh_epochs=3, pretraining_epochs=1, taught_sentences=20)
    train(tmp_path, tmp_path / "model", settings, "cpu", Console(quiet=True), others)
    model = EntityModel.load(tmp_path / "model")
    assert "article" in model.lexicon.ids
    assert model.predict("Under Article 77 the Tribunal ruled.", [(0, 36)]) == [(6, 16, "PROVISION")]
