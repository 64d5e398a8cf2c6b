"""The shipped models, alone: no rule helps them here."""

import json
import shutil

import pytest
from builders import DECREE, JUDGMENT

import glossator
from glossator.models.folder import SHIPPED
from glossator.models.references import ReferenceModel
from glossator.vietnam.citations.extraction import extract_from
from glossator.vietnam.citations.passages import windows
from glossator.vietnam.grammar import tokenize


@pytest.fixture(scope="module")
def model():
    return ReferenceModel.load(SHIPPED / "references")


def found(model, text):
    text = f"Nghị định quy định về thử nghiệm\n{text}"
    return [(text[r.start : r.end], *r.label) for r in extract_from(text, model)]


def test_nested_references_come_out(model):
    outer = "Luật sửa đổi, bổ sung một số điều của Luật Kế toán ngày 20 tháng 11 năm 2012"
    assert found(model, f"Căn cứ {outer};") == [
        (outer, "law", "pursuant_to", False),
        ("Luật Kế toán", "law", "none", False),
    ]


def test_the_lead_in_sets_the_relation_of_a_list_item(model):
    item = "a) Thông tư số 12/2010/TT-BTC ngày 20 tháng 01 năm 2010 của Bộ Tài chính hướng dẫn về lệ phí;"
    assert found(model, f"2. Các văn bản sau đây hết hiệu lực thi hành:\n{item}")[0][2] == "expires"
    assert found(model, f"2. Hồ sơ được lập theo quy định tại các văn bản sau đây:\n{item}")[0][2] == "refers"


def test_a_partial_repeal_is_distinct(model):
    circular = "Thông tư số 12/2010/TT-BTC ngày 20 tháng 01 năm 2010 của Bộ Tài chính."
    assert found(model, f"2. Bãi bỏ {circular}")[0][2:] == ("expires", False)
    assert found(model, f"2. Bãi bỏ khoản 3 Điều 5 {circular}")[0][2:] == ("expires", True)


def test_no_reference_is_lost_to_the_number_of_queries_or_to_a_long_paragraph(model):
    decrees = [f"Nghị định số {number}/2015/NĐ-CP" for number in range(10, 130)]
    assert [text for text, *_ in found(model, f"Việc này thực hiện theo {', '.join(decrees)}.")] == decrees


def test_padding_changes_no_passage(tmp_path):
    """In full precision. With 8 bits a passage's last digits hang on its batch, which stays within one document."""
    folder = shutil.copytree(SHIPPED / "references", tmp_path / "full", ignore=shutil.ignore_patterns("*.int8.onnx"))
    model = ReferenceModel.load(folder)
    passages = [window.passage for window in windows(tokenize(DECREE), model.window)]
    for together, passage in zip(model.predict(passages), passages, strict=True):
        (alone,) = model.predict([passage])
        assert [p[:3] for p in alone] == [p[:3] for p in together]
        assert [p.confidence for p in alone] == pytest.approx([p.confidence for p in together], abs=1e-4)


def test_roles_and_entities_of_the_example():
    document = glossator.analyze(JUDGMENT)
    role = {document.text[s.start : s.end][:12]: s.role for s in document.sentences}
    assert [role[words] for words in ("IN THE HIGH ", "2. The respo", "4. Learned c", "10. In the r")] == [
        "PREAMBLE",
        "FAC",
        "ARG_PETITIONER",
        "RPC",
    ]
    assert all(0 < sentence.confidence <= 1 for sentence in document.sentences)
    assert {("Section 151", "PROVISION"), ("04.10.2019", "DATE")} <= {(e.text, e.label) for e in document.entities}


def test_the_weights_stay_small_and_each_has_a_card():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*") if file.is_file()) < 40e6
    assert {card.parent.name for card in SHIPPED.glob("*/CARD.md")} == {folder.name for folder in SHIPPED.iterdir()}


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        (None, "not a model folder"),
        ("{", "damaged"),
        (json.dumps({"format": 99, "task": "roles"}), "newer Glossator"),
        (json.dumps({"format": 1, "task": "roles"}), "damaged"),
    ],
)
def test_a_bad_model_folder_is_named(tmp_path, manifest, cause):
    if manifest:
        (tmp_path / "model.json").write_text(manifest)
    with pytest.raises(glossator.ModelError, match=cause):
        glossator.Analyzer(models=tmp_path)(JUDGMENT)
