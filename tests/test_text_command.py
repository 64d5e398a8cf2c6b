"""`glossator text` and `glossator diff`, as users run them."""

import json

import pytest
from builders import read
from ferries import KEY, amending, fill, law

import glossator


@pytest.fixture
def ask(library, run):
    fill(library, law(), amending("Bỏ cụm từ “và nhà chờ” tại Điều 2.", "Bỏ từ “cano” tại Điều 3."))
    return lambda *arguments: run(*arguments, "--library", library.path)


@pytest.mark.parametrize(("articles", "code"), [([2], 0), ([2, 3], 3), ([3, 9], 1)])
def test_each_query_has_its_object_and_the_worst_gives_the_exit_code(ask, articles, code):
    queries = [f"Điều {article} {KEY}" for article in articles]
    done = ask("text", *queries, "--on", "2023-01-01", "--format", "jsonl")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [answer["query"] for answer in answers]) == (code, queries)
    assert {"key", "provision", "on", "status", "text", "complete", "changes", "unapplied"} <= answers[0].keys()


def test_a_word_file_says_what_it_is_and_what_is_missing(ask, tmp_path):
    assert ask("text", KEY, "-o", tmp_path / "law.docx").returncode == 3
    written = read((tmp_path / "law.docx").read_bytes(), "law.docx")
    assert "1. Bến phải có cầu dẫn." in written.body and len(written.footnotes) == 1
    assert all(words in written.text for words in ("Bản không chính thức", "CHƯA ĐẦY ĐỦ", "Bỏ từ “cano” tại Điều 3."))


def test_our_own_word_file_is_not_taken_for_the_enacted_law(ask, tmp_path):
    ask("text", KEY, "-o", tmp_path / "law.docx")
    assert not glossator.analyze(tmp_path / "law.docx").identity.enacted


def test_a_missing_text_writes_no_file(ask, tmp_path):
    done = ask("text", "999/2020/QH14", "-o", tmp_path / "law.html")
    assert done.returncode == 1 and "999/2020/QH14" in done.stderr and not (tmp_path / "law.html").exists()


def test_a_comparison_shows_the_words_and_refuses_dates_in_the_wrong_order(ask):
    done = ask("diff", f"Điều 2 {KEY}", "--from", "2022-01-01", "--to", "2023-01-01")
    assert done.returncode == 0 and "[-và nhà chờ-]" in done.stdout
    assert ask("diff", KEY, "--from", "2023-01-01", "--to", "2022-01-01").returncode == 2


@pytest.mark.parametrize(
    "command", [("text", "--on", "2023-01-01"), ("diff", "--from", "2022-01-01", "--to", "2023-01-01")]
)
def test_an_ambiguous_query_lists_what_it_may_mean(ask, library, command):
    fill(library, law(number="901/2010/QH12", issued="1/6/2010"))
    done = ask(*command, "Điều 2 Luật Bến đò")
    assert (done.returncode, done.stdout) == (1, "")
    assert KEY in done.stderr and "901/2010/QH12" in done.stderr
    answer = json.loads(ask(*command, "Điều 2 Luật Bến đò", "-f", "json").stdout)
    assert {one["key"] for one in answer["candidates"]} == {KEY, "901/2010/QH12"}
