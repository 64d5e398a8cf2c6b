"""The articles that a decree says it details are the law's, and not its own."""

import pytest
from builders import instrument
from ferries import CITED, KEY, read

DECREE = "931/2021/NĐ-CP"


def provisions(text):
    document = read(instrument(DECREE, "1/4/2021", f"Phạm vi điều chỉnh\n{text}"))
    found = (one for one in document.references if any(target.provisions for target in one.targets))
    return [(target.key, *target.provisions, one.relation) for one in found for target in one.targets]


@pytest.mark.parametrize(
    "text",
    [
        f"Nghị định này quy định chi tiết một số điều của {CITED}, gồm:\n1. Khoản 2 Điều 2 về vé.\n2. Điều 4 về phao.",
        f"1. Nghị định này quy định chi tiết các điều sau của {CITED}:\na) Vé tại khoản 2 Điều 2;\nb) Phao tại Điều 4.",
    ],
)
def test_a_list_under_the_name_of_a_law_is_of_that_law(text):
    assert provisions(text) == [(KEY, "khoản 2 Điều 2", "guides"), (KEY, "Điều 4", "guides")]
    assert not [effect for effect in read(instrument(DECREE, "1/4/2021", text)).effects if effect.target.provisions]


def test_a_list_under_two_laws_is_of_neither():
    text = (
        f"Nghị định này quy định chi tiết một số điều của {CITED} và Luật Sông số 5/2019/QH14, gồm:\n1. Điều 4 về phao."
    )
    assert provisions(text) == [(None, "Điều 4", "guides")]


def test_the_next_clause_is_of_the_decree_again():
    text = f"1. Nghị định này quy định chi tiết một số điều của {CITED}, gồm:\na) Điều 4 về phao.\n2. Phí theo Điều 2."
    assert provisions(text) == [(KEY, "Điều 4", "guides"), (DECREE, "Điều 2", "refers")]


def test_one_list_may_pass_from_this_document_to_another():
    assert provisions(f"1. Bến.\n2. Vé theo khoản 1 Điều này và Điều 4 của {CITED}.") == [
        (DECREE, "khoản 1 Điều 1", "refers"),
        (KEY, "Điều 4", "refers"),
    ]


def test_a_provision_before_initials_is_not_this_documents():
    assert provisions("Cấm chở loài thuộc Phụ lục II CITES. Bến theo Mục 2 QCVN 99:2020/BGTVT.") == []


def test_an_annex_without_articles_cites_those_of_the_body():
    annex = "Nơi nhận:\n- Các Bộ;\nTHỦ TƯỚNG\nPHỤ LỤC I\nDANH MỤC BẾN\n1. Bến ngang thu phí theo Điều 1.\n"
    document = read(instrument(DECREE, "1/4/2021", "Phí\nPhí là 10 đồng.") + annex)
    assert [one.targets[0].provisions for one in document.references if one.type == "internal"] == [("Điều 1",)]
