from dataclasses import dataclass

import pytest
from builders import instrument

from glossator.document import Source
from glossator.models.passage import Segment
from glossator.models.references import Label, Prediction
from glossator.vietnam.analysis import analyze
from glossator.vietnam.confidence import COUNTS, chance

OLD = "Nghị định số 7/2015/NĐ-CP"


@dataclass
class Believer:
    """A model that gives one relation to every "Nghị định số …", with little confidence."""

    relation: str
    window = 192

    def predict(self, passages):
        bodies = ([word.folded for word in passage if word.segment == Segment.BODY] for passage in passages)
        label = Label("decree", self.relation, False)
        return [
            [
                Prediction(at, at + 9, label, 0.123)
                for at in range(len(body))
                if body[at : at + 3] == OLD.lower().split()[:3]
            ]
            for body in bodies
        ]


def confidence(sentence, model=None):
    text = instrument("20/2021/NĐ-CP", "1/4/2021", f"Phí\n{sentence}")
    references = analyze(Source("decree", text), model).references
    (found,) = (one for one in references if one.start >= text.index(sentence))
    return found.confidence


@pytest.mark.parametrize(
    ("sentence", "model", "ground"),
    [
        (f"Bãi bỏ {OLD}.", Believer("expires"), "confirmed"),
        (f"Bãi bỏ {OLD}.", Believer("refers"), "overruled"),
        (f"Phí thu theo {OLD}.", None, "identified"),
        ("Phí thu theo Luật Phí và lệ phí.", None, "named"),
        ("Phí thu theo khoản 2 Điều này.", None, "this"),
        ("Phí thu theo Điều 2.", None, "unattributed"),
    ],
)
def test_a_reference_has_the_confidence_of_its_ground(sentence, model, ground):
    assert confidence(sentence, model) == chance(ground)


def test_a_recital_in_a_blank_form_is_not_doubted_for_being_no_legal_basis():
    text = instrument("20/2021/NĐ-CP", "1/4/2021", "Phí\nPhí là 5 đồng.") + f"\nPHỤ LỤC\nĐƠN ĐỀ NGHỊ\nCăn cứ {OLD};\n"
    found = analyze(Source("decree", text), Believer("pursuant_to")).references[-1]
    assert (found.relation, found.confidence) == ("none", chance("confirmed"))


def test_where_the_words_state_nothing_the_confidence_is_the_models():
    assert confidence(f"Phí thu theo {OLD}.", Believer("refers")) == 0.123


def test_a_few_cases_give_no_certainty(monkeypatch):
    monkeypatch.setitem(COUNTS, "named", (3, 3))
    assert chance("named") == 0.8


class Hasty(Believer):
    def predict(self, passages):
        found = super().predict(passages)
        return [[*(one._replace(first=one.first - 1, confidence=1) for one in own), *own] for own in found]


def test_a_span_that_starts_a_word_early_does_not_hide_a_repeal():
    text = instrument("20/2021/NĐ-CP", "1/4/2021", f"Bãi bỏ\nBãi bỏ toàn bộ {OLD}.")
    document = analyze(Source("decree", text), Hasty("expires"))
    assert [(one.text, one.relation) for one in document.references if one.type == "decree"] == [(OLD, "expires")]
    assert [one.explicit for one in document.effects if one.target.key == "07/2015/NĐ-CP"] == [True]


def relation_of_old(text, believed):
    document = analyze(Source("decree", text), Believer(believed))
    effects = [one for one in document.effects if one.target.key == "07/2015/NĐ-CP"]
    return [one.relation for one in document.references if one.text.startswith(OLD)], effects


@pytest.mark.parametrize("issuer", ["", " của Chính phủ"])
@pytest.mark.parametrize("moment", ["kể từ ngày", "khi"])
def test_a_document_whose_start_gives_a_day_is_not_ended(moment, issuer):
    text = instrument("20/2021/NĐ-CP", "1/4/2021", f"Phí\nPhí được thu {moment} {OLD}{issuer} có hiệu lực.")
    assert relation_of_old(text, "expires") == (["refers"], [])


def test_a_recital_ends_nothing():
    recital = f"Căn cứ Công văn số 12/BTC-CST ngày 2/3/2021 thống nhất về việc bãi bỏ {OLD};\nĐiều 1."
    text = instrument("20/2021/NĐ-CP", "1/4/2021", "Phí\nPhí là 5 đồng.").replace("Điều 1.", recital)
    assert relation_of_old(text, "expires") == (["none"], [])


@pytest.mark.parametrize(
    ("link", "relation"),
    [
        (" của Chính phủ sửa đổi, bổ sung một số điều của", "none"),
        ("\ncủa Chính phủ về việc sửa đổi", "none"),
        (" và", "guides"),
        (" và hướng dẫn", "guides"),
    ],
)
def test_a_title_does_not_guide_what_the_guided_documents_own_title_names(link, relation):
    title = f"Hướng dẫn Nghị định số 9/2020/NĐ-CP{link} {OLD}"
    text = instrument("20/2021/TT-BTC", "1/4/2021", "Phí\nPhí là 5 đồng.", title=title)
    assert relation_of_old(text, "guides")[0] == [relation]


@pytest.mark.parametrize("form", ["Mẫu số 01/BHYT-QĐ", "biểu mẫu 03/QĐ-XPHC", "Biểu số 02/TT-BTC"])
def test_the_number_of_a_form_cites_no_document(form):
    text = instrument("20/2021/NĐ-CP", "1/4/2021", f"Phí\nĐơn lập theo {form} và số 15/2020/TT-BTC.")
    found = analyze(Source("decree", text), None).references
    assert [one.text for one in found if one.type != "constitution"] == ["15/2020/TT-BTC"]


class Lister(Believer):
    """Its span runs to the end of the sentence, as the corpus's does over a list of numbers."""

    def predict(self, passages):
        bodies = ([word.folded for word in passage if word.segment == Segment.BODY] for passage in passages)
        label = Label("decree", self.relation, False)
        return [
            [Prediction(body.index("các") + 1, len(body) - 2, label, 0.9)] if "các" in body else [] for body in bodies
        ]


def endings(sentence, model):
    document = analyze(Source("decree", instrument("20/2021/NĐ-CP", "1/4/2021", f"Thi hành\n{sentence}")), model)
    return [
        (one.target.key[:2], *one.target.provisions, one.explicit) for one in document.effects if one.action == "ends"
    ]


@pytest.mark.parametrize("model", [None, Lister("expires")])
@pytest.mark.parametrize(
    "numbers",
    [
        "số 7/2015/NĐ-CP, 8/2016/NĐ-CP và 9/2017/NĐ-CP",
        "số 7/2015/NĐ-CP ngày 2/3/2015, số 8/2016/NĐ-CP ngày 2/3/2016 và số 9/2017/NĐ-CP",
        ": số 7/2015/NĐ-CP; số 8/2016/NĐ-CP; số 9/2017/NĐ-CP",
    ],
)
def test_every_number_under_one_type_word_is_ended(numbers, model):
    assert endings(f"Bãi bỏ các Nghị định {numbers}.", model) == [("07", True), ("08", True), ("09", True)]


@pytest.mark.parametrize("model", [None, Lister("expires")])
def test_an_article_of_several_documents_is_ended_in_each(model):
    found = endings("Bãi bỏ Điều 3 của các Nghị định số 7/2015/NĐ-CP và số 8/2016/NĐ-CP.", model)
    assert found == [("07", "Điều 3", True), ("08", "Điều 3", True)]


def test_numbers_that_nothing_parts_are_doubted():
    found = endings("Bãi bỏ các Nghị định số 7/2015/NĐ-CP 8/2016/NĐ-CP 9/2017/NĐ-CP.", Lister("expires"))
    assert found == [("07", True), ("08", False), ("09", False)]


def test_a_number_after_a_verb_of_ending_is_doubted_though_nothing_else_is_understood():
    assert endings(f"Văn kiện áp dụng từ mai; thay thế {OLD}.", None) == [("07", False)]


def test_a_document_that_only_might_be_replaced_is_not_doubted():
    sentence = f"Trường hợp {OLD} được sửa đổi, bổ sung hoặc thay thế thì áp dụng theo văn bản mới."
    assert endings(sentence, Believer("supersedes")) == []
