import json
import random

import numpy as np
import pytest

import glossator
from glossator.models.folder import SHIPPED
from glossator.models.salience import Coverage, SalienceModel
from glossator.models.word_pairs import WordPairs
from glossator.training.salience.corpus import read_reported
from glossator.training.salience.evaluation import rouge_2


def test_a_pair_is_worth_less_each_time_that_it_is_used():
    words = WordPairs(["Tolls bind", "Tolls bind", "Ferries sink"])
    coverage = Coverage(words.pair_at, words.lengths, np.array([0, 0.5, 0, 0.5, 0, 0.5], dtype=np.float32))
    assert [coverage.gain(n) for n in range(3)] == pytest.approx([1 / 2, 1 / 2, 1 / 3])
    coverage.take(0)
    assert [coverage.gain(n) for n in (1, 2)] == pytest.approx([1 / 4, 1 / 3])
    assert [coverage.repeated(n) for n in (1, 2)] == [1, 0]


def test_the_shipped_model_prefers_a_proposition_of_law_to_the_courts_asides():
    sentences = [
        "The appellant runs a ferry across the river under a licence from the Board.",
        "We have heard Mr. Fenn and Mr. Barua, and have gone through the papers.",
        "We shall now turn to the decisions that were cited at the Bar.",
        "A licence cannot be cancelled unless the licensee has had an opportunity to show cause.",
        "There will be no order as to costs in this Court.",
    ]
    coverage = SalienceModel.load(SHIPPED / "salience").read(sentences)
    worth = [coverage.gain(n) / len(sentence.split()) for n, sentence in enumerate(sentences)]
    assert min(worth[0], worth[3]) > 1.5 * max(worth[1], worth[2], worth[4])


def test_a_very_long_judgment_is_read_to_its_end():
    coverage = SalienceModel.load(SHIPPED / "salience").read([f"The toll of day {n} was paid." for n in range(2500)])
    assert all(coverage.gain(n) > 0 for n in (0, 999, 1000, 2499))


def test_rouge_counts_a_pair_as_often_as_both_texts_have_it():
    score = rouge_2("The toll, the toll, the toll.", "the toll fell")
    assert (score.precision, score.recall) == (20, 50)


def test_salience_trains_exports_and_chooses_a_briefs_sentences(tmp_path, run):
    def reported(generator):
        """The reporter cares only for salt."""
        goods = generator.sample(["salt", "rice", "coal", "jute", "iron", "silk", "tea", "teak", "wool"], 9)
        facts = {
            one: f"The appellant shipped {one} and sold {one} to {one} dealers on the {one} quay." for one in goods
        }
        text = "JUDGMENT\n1. The appellant is a trader. " + " ".join(facts.values()) + "\n2. The appeal is dismissed."
        return {"text": text, "headnote": facts["salt"]}

    rows = [reported(random.Random(n)) for n in range(40)]
    (file := tmp_path / "train.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    folder = tmp_path / "model"
    assert run("train", "salience", tmp_path, "-o", folder, "--epochs", "6", "--set", "averaging=0").returncode == 0
    sentences = rows[0]["text"].replace(". ", ".\n").splitlines()
    coverage = SalienceModel.load(folder).read(sentences)
    assert sentences[max(range(len(sentences)), key=coverage.gain)] == rows[0]["headnote"]

    report = json.loads(run("evaluate", "salience", file, "--model", folder, "-f", "json").stdout)
    assert report["overall"]["ROUGE-2"]["recall"] > 50
    (judgment := tmp_path / "judgment.txt").write_text(rows[0]["text"])
    (folder / "network.onnx").unlink()
    assert "network.onnx: missing" in run("brief", judgment, "--jurisdiction", "in", "--model", folder).stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "x"}', "train.jsonl:1: it has no .headnote"),
        ('{"text": "x", "headnote": " "}', "no judgment with a headnote"),
    ],
)
def test_a_bad_corpus_of_headnotes_is_named(tmp_path, line, cause):
    (tmp_path / "train.jsonl").write_text(line)
    with pytest.raises(glossator.CorpusError, match=cause):
        read_reported(tmp_path, "train")
