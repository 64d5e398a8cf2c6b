import json
from collections import Counter

import pytest
from builders import EXAMPLES
from corpora import label_studio

import glossator
from glossator.training import label_studio as exports
from glossator.training.references import corpus
from glossator.training.references.workflow import agreement, correction
from glossator.training.references.workflow.preparation import unstick

NESTED = 'Tên\nThay <L rel="BTT1"> Luật sửa_đổi <L rel="none"> Luật Giá </L> </L> & <NĐ rel="CC"> Nghị_định 1 </NĐ> .\n'


def test_tagged_text_survives_writing_with_either_set_of_tags():
    document = corpus.parse("x.xml", NESTED)
    assert corpus.to_markup(document) == NESTED
    as_in_figure_4 = corpus.to_markup(document, "paper")
    assert '<Decr rel="Purs"> Nghị_định 1 </Decr>' in as_in_figure_4
    assert [r[:4] for r in corpus.parse("x", as_in_figure_4).references] == [r[:4] for r in document.references]


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ("<L> Luật Giá </L>", "has no known relation"),
        ('<L rel="CĂN"> Luật Giá </L>', "has no known relation"),
        ('<CV rel="CC"> Công văn', "is not a type of document"),
        ('<L rel="CC"> Luật Giá', "is never closed"),
        ("Luật Giá </L>", "closes nothing"),
        ('<L rel="CC"> </L>', "holds no text"),
        ('<L rel="CC" Luật Giá ;', "is not a well-formed tag"),
    ],
)
def test_a_faulty_tag_is_reported_with_its_file_and_line(caplog, markup, fault):
    document = corpus.parse("a/7.xml", f'\nTên\n<L rel="CC"> Luật Phí </L>\n{markup}')
    (message,) = caplog.messages
    assert message.startswith("a/7.xml:4: ") and fault in message and len(document.references) == 1


def test_faulty_label_studio_tasks_are_reported_with_their_file_and_line(tmp_path, caplog):
    file = label_studio(tmp_path / "train.json", [("One. Two.", [(0, 4, "FAC"), (4, 5, "FAC")]), ("One.  Two.", [])])
    lines = ",\n".join(map(json.dumps, json.loads(file.read_text())))
    file.write_text(f"[\n{lines}]")
    assert [text.labels for text in exports.read_split(file, "train")] == [("FAC",)]
    assert [message.removeprefix(str(file))[:30] for message in caplog.messages] == [
        ":2: task 1: the span 4 to 5 ha",
        f":3: task 2: a copy of {file}"[:30],
    ]
    with pytest.raises(glossator.CorpusError, match=r"train.json:2: task 1: .* unknown label 'FAC'"):
        exports.read_split(file, "train", known={"RPC"})


@pytest.mark.parametrize(
    ("word", "parted"),
    [
        ("quyđịnh", "quy định"),
        ("Chínhphủ", "Chính phủ"),
        ("vănan", "văn an"),
        ("nghiêng", "nghiêng"),
        ("email", "email"),
    ],
)
def test_stuck_syllables_are_parted(word, parted):
    assert " ".join(unstick(word, Counter(["văn", "an"]))) == parted


def test_from_documents_to_corrected_tags(tmp_path, run):
    text = (EXAMPLES / "laws/decree-2024.txt").read_text(encoding="utf-8")
    (tmp_path / "decree.txt").write_text(
        f"{text}Phí được hoàn; hoá đơn theo quyđịnh.\nNơi nhận:\n- Lưu.", encoding="utf-8"
    )
    assert run("corpus", "prepare", tmp_path / "decree.txt", "-o", tmp_path / "plain").returncode == 0
    prepared = (tmp_path / "plain/decree.xml").read_text(encoding="utf-8")
    assert prepared.startswith("Nghị định quy định về") and prepared.endswith("hóa_đơn theo quy_định .\n")

    run("corpus", "label", tmp_path / "plain", "-o", tmp_path / "draft")
    draft = (tmp_path / "draft/decree.xml").read_text(encoding="utf-8")
    assert '<NĐ rel="HHL"> Nghị_định số 901/2021/NĐ-CP ngày 10 tháng 3 năm 2021 </NĐ>' in draft
    assert "is not empty" in run("corpus", "label", tmp_path / "plain", "-o", tmp_path / "draft").stderr

    run("corpus", "export", tmp_path / "draft", "-o", tmp_path / "studio")
    (task,) = json.loads((tmp_path / "studio/tasks.json").read_bytes())
    task["annotations"] = task.pop("predictions")
    task["annotations"][0]["result"][1]["value"]["choices"] = ["expires in part"]
    (tmp_path / "done.json").write_text(json.dumps([task]))
    run("corpus", "import", tmp_path / "done.json", "-o", tmp_path / "corrected")
    assert (tmp_path / "corrected/decree.xml").read_text(encoding="utf-8") == draft.replace('"CC"', '"HHL1"', 1)

    compared = run("corpus", "agree", tmp_path / "draft", tmp_path / "corrected")
    assert "kappa for references: 1.000" in compared.stderr
    assert compared.stdout.splitlines()[1:] == [
        "decree,2,Luật Tổ chức Chính phủ ngày 19 tháng 6 năm 2015,law/pursuant_to,law/expires in part"
    ]


def test_a_region_without_a_relation_is_refused(tmp_path):
    task = correction.to_task(corpus.parse("x", NESTED))
    task["annotations"] = [{"result": task["predictions"][0]["result"][:1]}]
    (tmp_path / "done.json").write_text(json.dumps([task]))
    with pytest.raises(glossator.CorpusError, match="line 2 of its text, needs one type and one relation"):
        correction.read_export(tmp_path / "done.json")


def test_annotators_are_never_mixed(tmp_path):
    def task(name, *annotators):
        made = correction.to_task(corpus.parse(name, NESTED))
        return made | {"annotations": [made["predictions"][0] | {"completed_by": one} for one in annotators]}

    (tmp_path / "done.json").write_text(json.dumps([task("a", 10, 2), task("b", 2)]))
    assert [document.name for document in correction.read_export(tmp_path / "done.json", "10")] == ["a"]
    with pytest.raises(glossator.CorpusError, match="choose with --annotator"):
        correction.read_export(tmp_path / "done.json")


def test_converting_keeps_a_split_and_a_document_in_two_splits_is_reported(tmp_path, run, caplog):
    for name in corpus.SPLITS:
        (tmp_path / "given" / name).mkdir(parents=True)
        (tmp_path / "given" / name / "1.XML").write_text(NESTED, encoding="utf-8")
    run("corpus", "convert", tmp_path / "given", "-o", tmp_path / "converted")
    assert list(map(len, corpus.read_splits(tmp_path / "converted", 1))) == [1, 1, 1]
    assert sum("is also in train" in message for message in caplog.messages) == 2


def test_kappa_allows_for_chance():
    def labelled(*codes):
        return [corpus.parse("x", "Tên\n" + " ; ".join(f'<L rel="{code}"> Luật </L>' for code in codes))]

    # They agree on three of four, and would by chance on half.
    result = agreement.compare(labelled("CC", "CC", "DaC", "DaC"), labelled("CC", "CC", "CC", "DaC"))
    assert (result.references, result.relations, len(result.disagreements)) == (1, 0.5, 1)


def test_split_and_stats(published, tmp_path, run):
    run("corpus", "split", published, "-o", tmp_path / "parts", "--seed", "3")
    assert corpus.read_splits(tmp_path / "parts", 0)[2] == sorted(
        corpus.read_splits(published, 3)[2], key=lambda document: document.name
    )
    assert "| decree | 41 | 22,917 |" in run("corpus", "stats", tmp_path / "parts").stdout


def test_a_file_of_two_instruments_is_not_prepared_as_one(run, tmp_path):
    first, second = (EXAMPLES / f"laws/decree-{year}.txt" for year in (2021, 2024))
    (tmp_path / "both.txt").write_bytes(first.read_bytes() + second.read_bytes())
    done = run("corpus", "prepare", tmp_path / "both.txt", first, "-o", tmp_path / "plain")
    assert done.returncode == 1 and "both.txt: holds more than one document: Nghị định 904/2024/NĐ-CP" in done.stderr
    assert [file.name for file in (tmp_path / "plain").iterdir()] == ["decree-2021.xml"]
