"""The references in a text on a date, and where they lead."""

from datetime import date

import pytest
from builders import instrument
from ferries import BODY, KEY, amending, fill, law

from glossator.document import Identity, Target, as_json
from glossator.library.catalogue import built_in

ON = date(2026, 1, 1)
CITING = BODY.replace("Hành khách phải mặc áo phao.", "Khách mặc áo theo Điều 3 của Luật này và Điều 7 Luật Đo đạc.")


def surveying(year):
    starts = f"từ ngày 01/01/{year + 1}"
    return instrument(f"20/{year}/QH14", f"1/6/{year}", "Phạm vi", title="ĐO ĐẠC", issuer="QUỐC HỘI", starts=starts)


def mentioned(library, node_id):
    """The words at each reference's offsets, with the key and the provisions that it means."""
    text = library.text(KEY, ON, mentions=True)
    (words,) = ("".join(run.text for run in node.words) for node in text.nodes[0].walk() if node.id == node_id)
    return [
        (words[one.reference.start : one.reference.end], document and document.key, *target.provisions)
        for one in text.mentions.get(node_id, ())
        for target in one.reference.targets
        for document in [library.cited(target, one.by.identity).document]
    ]


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        (
            "Thay thế cụm từ “mặc áo” bằng cụm từ “luôn mang phao cứu sinh” tại Điều 4.",
            [("Điều 3 của Luật này", KEY, "Điều 3"), ("Luật Đo đạc", "20/2017/QH14", "Điều 7")],
        ),
        (
            "Thay thế cụm từ “Điều 7” bằng cụm từ “Điều 8” tại Điều 4.",
            [("Điều 3 của Luật này", KEY, "Điều 3"), ("Luật Đo đạc", "20/2017/QH14")],
        ),
        (
            "Thay thế cụm từ “Điều 3” bằng cụm từ “Điều 2” tại Điều 4.",
            [("Luật Đo đạc", "20/2017/QH14", "Điều 7")],
        ),
        (
            "Sửa đổi Điều 4 như sau:\n“Điều 4. Áo phao\nKhách theo Điều 1 của Luật này và Điều 1 Luật Đo đạc.”.",
            [("Điều 1 của Luật này", KEY, "Điều 1"), ("Luật Đo đạc", "20/2021/QH14", "Điều 1")],
        ),
    ],
    ids=["they move with their words", "a changed article is not kept", "nor a cut reference", "new wording"],
)
def test_dated_words_keep_their_references(library, instruction, expected):
    fill(library, law(body=CITING), surveying(2017), surveying(2021), amending(instruction))
    assert mentioned(library, "art_4__para_1") == expected


def test_this_article_in_new_wording_is_where_it_now_stands(library):
    new = "Điều 3a. Vé\n1. Khách mua vé.\n2. Vé theo khoản 1 Điều này gồm:\na) Vé lượt;\nb) Vé khác điểm a khoản này."
    fill(library, law(), amending(f"Bổ sung Điều 3a vào sau Điều 3 như sau:\n“{new}”."))
    assert mentioned(library, "art_3a__cl_2") == [("khoản 1 Điều này", KEY, "khoản 1 Điều 3a")]
    assert mentioned(library, "art_3a__cl_2__pt_b") == [("điểm a khoản này", KEY, "điểm a khoản 2 Điều 3a")]


def test_a_text_has_no_mentions_unless_they_are_asked_for(library):
    assert as_json(fill(library, law(body=CITING)).text(KEY, ON))["mentions"] is None


@pytest.mark.parametrize(
    ("provision", "before", "after"),
    [
        ("Điều 3", "art_3", "art_3"),
        ("Mục 2", "chp_II__sec_2", "chp_II__sec_2"),
        ("Điều 3–999", "art_3", "art_3"),
        ("điểm a khoản 2 Điều 2", "art_2__cl_2__pt_a", "art_2__cl_2"),
        ("Điều 3a", None, "art_3a"),
        ("khoản 9 Điều 2", None, None),
    ],
)
def test_a_provision_is_placed_in_the_text_of_the_date(library, provision, before, after):
    insertion = "Bổ sung Điều 3a vào sau Điều 3 như sau:\n“Điều 3a. Vé\nKhách mua vé.”."
    held = fill(library, law(), amending("Bãi bỏ khoản 2 Điều 2.", insertion)).instrument(KEY)
    assert [library.place(held, provision, day) for day in (date(2022, 1, 1), ON)] == [before, after]


def test_a_name_that_an_undated_text_cites_is_left_open(library):
    cited = fill(library, surveying(2017), surveying(2021)).cited(Target(None, name="Luật Đo đạc"), Identity())
    assert (cited.document, [one.key for one in cited.candidates]) == (None, ["20/2017/QH14", "20/2021/QH14"])


def test_an_amending_law_that_the_catalogue_only_reports_can_be_asked_about(library):
    catalogue = built_in()
    key = min(catalogue.reported - catalogue.laws.keys())
    assert [one.key for one in library.find(key)] == [key]
