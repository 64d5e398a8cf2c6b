"""An entry is a document, not a path; and a removed one is gone."""

import json
import shutil
from dataclasses import replace
from datetime import date

import pytest
from builders import JUDGMENT, instrument
from shelf import CITING, EXTRACT, FERRIES, MARKETS, OLD, OTHER, bytes_of, contract, ending, repeal, status

import glossator
from glossator import Library, LibraryError
from glossator.archives.recipe import Recipe

REPEALING = "50/2020/NĐ-CP"
UNNUMBERED = contract().replace("Số: 07/2025/HĐT\n", "")


@pytest.fixture
def analysed(monkeypatch):
    names, analyse = [], Recipe.__call__
    monkeypatch.setattr(Recipe, "__call__", lambda self, one, pack: names.append(one.name) or analyse(self, one, pack))
    return names


def add(library, path, text=None, **options):
    if text is not None:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return [filed.outcome for filed in glossator.add_archive(library, path, workers=1, **options)]


def rows(*texts):
    return "".join(json.dumps({"text": text, "size": len(text)}) + "\n" for text in texts)


def test_a_second_batch_on_standard_input_evicts_nothing(library, run):
    for batch in (rows(OLD, repeal()), rows(OTHER, CITING), rows(OTHER)):
        assert run("add", "-", "--library", library.path, stdin=batch.encode()).returncode == 0
    assert (len(library), len(library.sources()), status(library, MARKETS)) == (4, 4, "expired")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (repeal(), OLD),
        (repeal(), repeal().replace("Số: 50/", "Số: 51/")),
        (repeal(), repeal().replace("Số: 50/", "Số: …/")),
        (contract(), contract(number="08/2025/HĐT")),
        (UNNUMBERED, UNNUMBERED.replace("Qwzxkv", "Lan")),
        (JUDGMENT, JUDGMENT[: JUDGMENT.index("1. ")] + " ".join(f"Item {n} is adjourned." for n in range(400))),
        (JUDGMENT.replace("2024:DHC:99001", ""), contract()),
    ],
    ids=[
        "another decree",
        "another number",
        "no number",
        "another contract",
        "another tenant",
        "another order",
        "another kind",
    ],
)
def test_a_reused_name_keeps_both_documents(library, notices, tmp_path, first, second):
    file = tmp_path / "download.txt"
    assert (add(library, file, first), add(library, file, second), len(library.sources())) == (["added"], ["added"], 2)
    assert (add(library, file), sum("stays in the library" in notice for notice in notices)) == (["unchanged"], 1)
    assert library.document(file).text == glossator.analyze(second).text
    assert library.remove(file) == [str(file)]
    with pytest.raises(LibraryError, match="what it held before"):
        library.remove(file)
    assert [library.document(source).text for source in library.sources()] == [glossator.analyze(first).text]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (repeal(), repeal("-")),
        (contract(), contract("Lan")),
        (UNNUMBERED, UNNUMBERED.replace("đông", "tây")),
        (repeal().replace("Số: 50/", "Số: …/"), repeal()),
    ],
    ids=["decree", "contract", "unnumbered", "draft"],
)
def test_a_new_version_replaces_its_entry(library, tmp_path, first, second):
    file = tmp_path / "file.txt"
    assert (add(library, file, first), add(library, file, second)) == (["added"], ["replaced"])
    assert (library.sources(), len(library.copies(file))) == ([str(file)], 1)


def test_a_new_version_that_drops_a_repeal_says_so(library, notices, tmp_path):
    add(library, tmp_path / "file.txt", repeal())
    add(library, tmp_path / "file.txt", EXTRACT)
    assert notices == [f"{tmp_path}/file.txt: replaces an earlier version, and no longer has “Ended: {MARKETS}”"]


def test_a_hash_in_a_name_is_not_a_row(library, tmp_path):
    for name, text in (("ND#2.txt", OLD), ("ND#3", CITING), ("ND", OTHER)):
        add(library, tmp_path / name, text)
    assert (library.remove(tmp_path / "ND"), len(library)) == ([str(tmp_path / "ND")], 2)


def test_a_moved_folder_leaves_no_twin(library, tmp_path, analysed):
    add(library, tmp_path / "laws/repeal.txt", repeal())
    moved = shutil.move(tmp_path / "laws", tmp_path / "moved")
    assert (add(library, moved), len(analysed)) == (["unchanged"], 1)
    assert library.remove(moved) == [str(moved / "repeal.txt")]
    assert (len(library), library.find(MARKETS)) == (0, [])


@pytest.mark.parametrize("text", [contract(), UNNUMBERED])
def test_the_twin_of_a_contract_that_was_moved_and_edited_is_told_of(library, notices, tmp_path, text):
    add(library, tmp_path / "drafts/lease.txt", text)
    moved = shutil.move(tmp_path / "drafts", tmp_path / "signed")
    add(library, moved / "lease.txt", text.replace("hai năm", "ba năm"))
    library.remove(moved)
    assert "drafts" in notices[-1] and library.remove(notices[-1].split()[0]) and len(library) == 0


def test_a_contract_is_found_by_its_own_number(library):
    library.add(glossator.analyze(contract()))
    assert library.remove("07/2025/HĐT") and len(library) == 0


def test_a_text_that_another_file_still_holds_stays_and_the_user_is_told(library, notices, tmp_path):
    for folder in ("mine", "theirs"):
        add(library, tmp_path / folder / "repeal.txt", repeal())
    library.remove(tmp_path / "mine")
    assert status(library, MARKETS) == "expired"
    assert f"{REPEALING} is still in the library" in notices[-1] and "theirs" in notices[-1]


def test_rows_keep_their_records_and_versions_when_they_move(library, tmp_path, analysed):
    file = tmp_path / "laws.jsonl"
    add(library, file, rows(OLD, repeal(), OTHER))
    assert add(library, file, rows(CITING, OTHER, OLD, repeal("-"))) == ["added", "unchanged", "unchanged", "replaced"]
    assert (len(analysed), library.sources(), library.copies()) == (5, [f"{file}#{n}" for n in (1, 2, 3, 4)], [])
    assert library.document(FERRIES).record == {"size": len(OTHER)}


def test_two_copies_in_one_bulk_file_do_not_replace_each_other(library, tmp_path):
    file = tmp_path / "laws.jsonl"
    add(library, file, rows(repeal(), EXTRACT))
    chosen = library.choose(f"{file}#1")
    assert add(library, file, rows(EXTRACT, repeal())) == ["unchanged", "unchanged"]
    assert [copy.id for copy in library.copies(REPEALING) if copy.chosen] == [chosen.id]
    assert len(library.copies(REPEALING)) == 2


def test_only_what_has_changed_is_analysed_again(library, tmp_path, analysed):
    folder = tmp_path / "laws"
    for name, text in (("a", OLD), ("b", repeal())):
        add(library, folder / name, text)
    (folder / "b").write_text(repeal("-"), encoding="utf-8")
    (folder / "c").write_text(OTHER, encoding="utf-8")
    analysed.clear()
    assert (add(library, folder), [name[-1] for name in analysed]) == (["unchanged", "replaced", "added"], ["b", "c"])
    assert (add(library, folder), len(analysed)) == (["unchanged"] * 3, 2)
    add(library, folder, jurisdiction="vn")
    assert len(analysed) == 5


def test_adding_a_file_again_mends_an_analysis_that_was_put_in_its_place(library, tmp_path):
    add(library, tmp_path / "file.txt", repeal())
    library.add(replace(library.document(REPEALING), effects=()))
    assert (add(library, tmp_path / "file.txt"), status(library, MARKETS)) == (["replaced"], "expired")


@pytest.mark.parametrize("opening", ["<p>", ""])
def test_tags_in_a_row_or_a_string_are_read_as_html(library, tmp_path, opening):
    markup = opening + repeal().replace("\n", "<br>")
    add(library, tmp_path / "rows.jsonl", rows(markup))
    assert library.document(REPEALING).text == glossator.analyze(markup).text == glossator.analyze(repeal()).text


def test_refreshing_reads_a_text_that_was_stored_with_its_tags(library):
    library.add(replace(glossator.analyze(EXTRACT), text=f"<p>{repeal()}".replace("\n", "<br>"), source="/row"))
    assert library.refresh(glossator.Analyzer().again) == {"replaced": 1}
    assert (status(library, MARKETS), library.sources(), library.copies()) == ("expired", ["/row"], [])


def test_removal_leaves_no_word_in_the_file_or_its_log(library, tmp_path):
    filler = [glossator.analyze(instrument(f"{n}/2018/NĐ-CP", "1/1/2018", f"Mục {n}")) for n in range(20, 60)]
    for document in filler[:20]:
        library.add(document)
    add(library, tmp_path / "Jjvvqq.jsonl", json.dumps({"text": contract("Xkkzwq"), "client": "Pfzzjw"}))
    add(library, tmp_path / "Jjvvqq.jsonl", json.dumps({"text": contract(), "client": "Pfzzjw"}))
    library.add_event(f"{tmp_path}/Jjvvqq.jsonl#1", "ends", date(2026, 1, 1))
    for document in filler[20:]:
        library.add(document)
    secrets = [b"wzxkv", b"kkzwq", b"fzzjw", b"jvvqq", b"07/2025"]
    assert all(secret in bytes_of(library.path) for secret in secrets)
    with Library(library.path) as other_program:
        assert len(other_program) == 41
        library.remove(tmp_path / "Jjvvqq.jsonl")
        assert [secret for secret in secrets if secret in bytes_of(library.path)] == []
    assert len(library.search("pham vi muc", limit=50)) == 0 < len(library.search("muc", limit=50)) == 40


def test_a_correction_keeps_no_word_of_a_removed_document(library):
    library.add(glossator.analyze(repeal().replace("chợ phiên", "chợ Qwzxkv").replace("thử nghiệm", "Xkkzwq")))
    library.reject(MARKETS, ending(library, MARKETS).id)
    library.remove(REPEALING)
    assert [word for word in (b"wzxkv", b"kkzwq") if word in bytes_of(library.path)] == []
    assert len(library.corrections()) == 1


def test_the_words_of_a_replaced_version_go_too(tmp_path):
    with Library(tmp_path / "library.db") as library:
        add(library, tmp_path / "contract.txt", contract())
        add(library, tmp_path / "contract.txt", contract("Lan"))
    assert b"wzxkv" not in bytes_of(library.path)


def test_an_erasure_that_a_reader_holds_up_is_reported_and_done_by_the_next_writer(library, monkeypatch):
    monkeypatch.setattr("glossator.library.database._WAIT_SECONDS", 0)
    library.add(glossator.analyze(contract()))
    with library.transaction(), Library(library.path) as remover:
        (source,) = library.sources()
        with pytest.raises(LibraryError, match="could not be erased"):
            remover.remove(source)
    assert b"wzxkv" in bytes_of(library.path)
    with Library(library.path) as writer:
        writer.add(glossator.analyze(OLD))
    assert b"wzxkv" not in bytes_of(library.path)
