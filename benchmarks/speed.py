"""Against BERT-base and eyecite: python benchmarks/speed.py VNLEGALTEXT/test JUDGMENTS (needs [train] and eyecite)

Glossator is timed as a whole command, from files to JSON Lines. Every system has all the cores.
"""

import random
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from corpus_text import as_typed
from measuring import measure

from glossator.models.passage import batches_by_length
from glossator.training.references import corpus
from glossator.vietnam.citations.passages import windows
from glossator.vietnam.grammar import tokenize

ROUNDS = 3
SAMPLE_WORDS, BATCH_WORDS, LONGEST = 6_000, 1024, 512
CHUNK = 128  # words of a judgment; BERT is slower on longer ones


def bert_rate(lengths: list[int]) -> float:
    """In a process of its own, since a command that this one starts would inherit its peak of memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(time_bert, lengths, random.random()).result()


def time_bert(lengths: list[int], seed: float) -> float:
    """Words a second in fp32, on a sample of passages. The weights are random, which costs the same."""
    import torch
    from transformers import BertConfig, BertModel

    random.seed(seed)
    model, sample = BertModel(BertConfig()).eval(), []
    while sum(sample) < SAMPLE_WORDS:
        sample.append(min(random.choice(lengths), LONGEST))
    # Padding would slow the baseline, so each passage of a batch gets the batch's mean length.
    batches = [
        (len(batch), sum(sample[i] for i in batch) // len(batch)) for batch in batches_by_length(sample, BATCH_WORDS)
    ]
    with torch.inference_mode():
        model(torch.ones(batches[0], dtype=torch.int64))
        began = time.perf_counter()
        for shape in batches:
            model(torch.randint(1000, shape))
    return sum(rows * length for rows, length in batches) / (time.perf_counter() - began)


def count_citations(file: Path) -> int:
    from eyecite import get_citations

    return len(get_citations(file.read_text(encoding="utf-8")))


def eyecite_seconds(files: list[Path]) -> float:
    began = time.perf_counter()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        sum(pool.map(count_citations, files))
    return time.perf_counter() - began


def legislation(folder: Path, scratch: Path) -> None:
    (scratch / "vn").mkdir()
    citing, may_cite = [], []
    for document in corpus.read(folder):
        (scratch / f"vn/{document.name}.txt").write_text(as_typed(document), encoding="utf-8")
        cited = {document.text.count("\n", 0, reference.start) for reference in document.references}
        tokens = tokenize(document.text)
        read = {document.text.count("\n", 0, tokens.starts[w.body.start]) for w in windows(tokens, LONGEST)}
        for number, line in enumerate(document.text.split("\n")):
            words = len(re.findall(r"\S*\w\S*", line))
            citing += [words] * (number in cited)
            may_cite += [words] * (number in read)
    command = "analyze", scratch / "vn", "--jurisdiction", "vn", "-o", scratch / "vn.jsonl"
    rounds = [(*measure(*command), bert_rate(citing)) for _ in range(ROUNDS)]  # in turn, so that both meet any load
    seconds, megabytes, rate = map(median, zip(*rounds, strict=True))
    print(f"Legislation: {seconds:.1f} s, {megabytes:.0f} MB; BERT-base reads {rate:.0f} words a second")
    for name, lengths in ("a labelled reference", citing), ("words that may cite", may_cite):
        print(f"  paragraphs with {name}, {sum(lengths):,} words: {sum(lengths) / rate / seconds:.0f} times as fast")


def judgments(folder: Path, scratch: Path) -> None:
    files = sorted(folder.glob("*.txt"))
    words = sum(len(file.read_bytes().split()) for file in files)
    command = "analyze", folder, "--jurisdiction", "in", "-o", scratch / "in.jsonl"
    rounds = [(*measure(*command), bert_rate([CHUNK]), eyecite_seconds(files)) for _ in range(ROUNDS)]
    seconds, megabytes, rate, rival = map(median, zip(*rounds, strict=True))
    print(f"Judgments: {seconds:.1f} s, {megabytes:.0f} MB; BERT-base reads {rate:.0f} words a second")
    print(f"  all the text, {words:,} words: {words / rate / seconds:.0f} times as fast")
    print(f"  eyecite, citations alone, {rival:.1f} s: {rival / seconds:.2f} times as fast")


if __name__ == "__main__":
    random.seed(1)
    with tempfile.TemporaryDirectory() as scratch:
        legislation(Path(sys.argv[1]), Path(scratch))
        judgments(Path(sys.argv[2]), Path(scratch))
