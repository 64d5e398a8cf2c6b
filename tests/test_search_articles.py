"""A search finds articles by the words that they have on its date."""

import shutil
from datetime import date
from itertools import permutations

import pytest
import shelf
from builders import FIXTURES, instrument, judgment

import glossator
from glossator.library.search_filters import Filters

LAW, AMENDER, ENDED = "21/2019/NĐ-CP", "22/2022/NĐ-CP", "20/2010/NĐ-CP"
EVE, DAY = date(2022, 6, 30), date(2022, 7, 1)
OF_LAW = f"Nghị định số {LAW}"
TEXTS = [
    instrument(ENDED, "1/2/2010", "Áo phao\nÁo phao phải có màu cam.", title="Quy định về đò"),
    instrument(
        LAW,
        "1/2/2019",
        "Giờ chạy\n1. Đò chạy từ lúc rạng sáng.\n2. Khi có bão thì khách mặc áo phao và đò neo lại.",
        "Áo phao\nMỗi đò có hai phao tròn bằng nhựa cứng.",
        "Vé\n1. Vé bán tại quầy gỗ.\n2. Trẻ em được miễn vé.",
        "Súc vật\nTrâu bò đi chuyến riêng.",
        "Hàng hóa\nHàng xếp ở khoang giữa sàn thấp.",
        f"Bãi bỏ\nNghị định số {ENDED} hết hiệu lực kể từ ngày Nghị định này có hiệu lực.",
        title="Quy định về bến sông",
    ),
    instrument(
        AMENDER,
        "1/5/2022",
        f"Sửa đổi, bổ sung một số điều của {OF_LAW}\n"
        '1. Sửa đổi, bổ sung khoản 1 Điều 1 như sau:\n"1. Đò chạy suốt ngày đêm."\n'
        '2. Thay thế cụm từ "hai phao" bằng cụm từ "sáu đệm" tại Điều 2.\n'
        "3. Bãi bỏ khoản 2 Điều 3.\n4. Bãi bỏ Điều 4.\n"
        '5. Bỏ cụm từ "giữa" tại Điều 5.\n'
        '6. Thay thế cụm từ "lều tranh" bằng cụm từ "nhà chờ" tại khoản 1 Điều 3.',
        f"Đèn hiệu\nBổ sung Điều 5a vào sau Điều 5 của {OF_LAW} như sau:\n"
        '"Điều 5a. Báo hiệu ban đêm\nKhi trời tối, người lái phải thắp đèn hiệu ở mũi đò cho đến lúc cập bến."',
        starts="từ ngày 01/7/2022",
    ),
]


@pytest.fixture(scope="module")
def documents():
    return [glossator.analyze(text) for text in TEXTS]


@pytest.fixture(scope="module")
def held(tmp_path_factory, documents):
    with glossator.Library(tmp_path_factory.mktemp("articles") / "library.db") as library:
        for document in documents:
            library.add(document)
        yield library


def found(library, words, on, **more):
    return [(hit.document.key, hit.provision) for hit in library.search(words, on=on, **more)]


def in_law(library, words, on, **more):
    return [provision for key, provision in found(library, words, on, **more) if key == LAW]


@pytest.mark.parametrize(
    ("words", "before", "after"),
    [
        ('"suot ngay dem"', [], ["Điều 1"]),
        ("đêm neo", [], ["Điều 1"]),
        ('"có sáu đệm tròn"', [], ["Điều 2"]),
        ('"khoang sàn thấp"', [], ["Điều 5"]),
        ("thắp mũi", [], ["Điều 5a"]),
        ('"rạng sáng"', ["Điều 1"], []),
        ('"hai phao tròn"', ["Điều 2"], []),
        ('"khoang giữa"', ["Điều 5"], []),
        ("trẻ em", ["Điều 3"], []),
        ("trâu", ["Điều 4"], []),
        ("trâu OR mũi", ["Điều 4"], ["Điều 5a"]),
        ("rạng nhựa", [None], []),
        ("suốt nhựa", [], [None]),
        ('"đệm tròn" quầy', [], [None]),
        ('"về bến sông"', [None], [None]),
        ('"được bãi bỏ"', [], []),
    ],
)
def test_words_find_an_article_only_while_it_has_them(held, words, before, after):
    assert [sorted(in_law(held, words, day)) for day in (EVE, DAY)] == [before, after]
    for day in (EVE, DAY):
        assert held.results(words, on=day, limit=1).total == len(held.results(words, on=day).hits)


def test_a_hit_is_the_article_as_it_reads_on_the_date(held):
    (old,), (new,) = (held.search("nhựa cứng", on=day) for day in (EVE, DAY))
    assert (new.provision, new.heading, new.status, new.complete, new.on) == (
        "Điều 2",
        "Áo phao",
        "in_force",
        True,
        DAY,
    )
    assert (new.snippet, new.start, new.changed) == ("Mỗi đò có sáu đệm tròn bằng nhựa cứng.", None, True)
    assert new.snippet in held.text(new.query, new.on).text
    assert held.document(LAW).text[old.start :].startswith("nhựa cứng") and not old.changed
    assert held.search("suốt ngày", on=DAY)[0].pinpoint == "khoản 1 Điều 1"
    cited = held.search(f"Điều 2 {OF_LAW}", on=DAY)[0]
    assert (cited.named, cited.heading, "sáu đệm" in cited.snippet) == (True, "Áo phao", True)


def test_a_change_that_was_not_applied_makes_the_hit_incomplete(held):
    assert [held.search("quầy gỗ", on=day)[0].complete for day in (EVE, DAY)] == [True, False]
    assert found(held, '"nhà chờ"', DAY) == [(AMENDER, "Điều 1")]


def test_a_heading_comes_before_a_mention_and_what_is_in_force_before_what_is_not(held):
    assert found(held, '"áo phao"', EVE) == [(LAW, "Điều 2"), (LAW, "Điều 1"), (ENDED, "Điều 1")]
    assert found(held, '"áo phao"', date(2015, 1, 1))[0] == (ENDED, "Điều 1")


def test_an_amending_article_follows_the_one_that_it_changed(held):
    assert found(held, "đèn hiệu", DAY)[:2] == [(LAW, "Điều 5a"), (AMENDER, "Điều 2")]


def test_the_status_is_the_articles_own(held):
    assert held.status(LAW, DAY).status == "partly_expired"
    assert in_law(held, "nhựa", DAY, status="in_force") == ["Điều 2"]
    assert in_law(held, "nhựa", DAY, status="partly_expired") == []
    assert held.results("màu cam", Filters(status="expired"), on=DAY).total == 1


def test_a_description_ranks_articles_by_their_words_on_the_date(held):
    like = "Trời tối mà người lái không thắp đèn"
    assert found(held, "", DAY, like=like)[0] == (LAW, "Điều 5a")
    assert "Điều 5a" not in in_law(held, "", EVE, like=like)


def test_a_description_leads_with_the_texts_of_its_own_language(tmp_path, documents):
    with glossator.Library(tmp_path / "both.db") as library:
        for document in [*documents, glossator.analyze(judgment("Den Khi, a den keeper, sank the tender ferry. " * 9))]:
            library.add(document)
        assert library.search(like="Khi trời tối không thắp đèn", on=DAY)[0].provision == "Điều 5a"
        assert library.search(like="A keeper sank a ferry by the den", on=DAY)[0].document.identity.type == "judgment"


def test_the_order_of_adding_does_not_matter_and_removing_undoes_it(tmp_path, documents):
    for number, pair in enumerate(permutations(documents[1:])):
        with glossator.Library(path := tmp_path / f"{number}.db") as library:
            for document in pair:
                library.add(document)
            assert in_law(library, '"có sáu đệm"', DAY) == ["Điều 2"]
            library.remove(AMENDER)
            assert (in_law(library, "suốt", DAY), in_law(library, "rạng", DAY)) == ([], ["Điều 1"])
        assert b"suot" not in shelf.bytes_of(path)


def test_a_library_of_format_4_is_searched_by_articles_without_a_new_analysis(tmp_path):
    with glossator.Library(shutil.copy(FIXTURES / "library-4.db", tmp_path)) as library:
        assert found(library, "hàng rong", date(2021, 1, 1))[0] == (shelf.MARKETS, "Điều 3")
        library.remove("/law/lease.txt")
    assert b"qwzxkv" not in shelf.bytes_of(tmp_path / "library-4.db")


def test_the_command_names_the_article_and_the_date(held, run):
    shown = run("search", "sáu đệm tròn", "--on", "1/7/2022", "--library", held.path).stdout
    assert shown.startswith("Laws as they read on 2022-07-01\n\nĐiều 2. Áo phao (IN FORCE, amended)\n")


@pytest.mark.parametrize(
    ("words", "on", "more", "told"),
    [
        ('"rạng sáng"', DAY, {}, f"Điều 1 of {LAW} on 2019-02-01"),
        ('"trâu bò"', DAY, {}, f"Điều 4 of {LAW} on 2019-02-01"),
        ('"suốt ngày đêm"', EVE, {"status": "in_force"}, f"Điều 1 of {LAW} on {DAY}"),
        ('"rạng sáng"', EVE, {}, None),
        ('"rạng sáng"', DAY, {"type": "circular"}, None),
        ("rạng sáng suốt đêm trâu", DAY, {}, None),
        ("thuyền buồm", DAY, {}, None),
    ],
)
def test_an_empty_search_tells_of_a_wording_that_matches_on_another_date(held, notices, words, on, more, told):
    with glossator.Library(held.path, notify=notices.append) as library:
        library.search(words, on=on, **more)
    expected = f"Nothing matches on {on}, but a wording of another date does: {told}."
    assert notices == ([expected] if told else [])


def test_the_readmes_search_finds_a_clause_that_was_later_repealed(examples, notices):
    (hit,) = examples.search("đặt cọc", on=date(2021, 6, 1))
    assert (hit.document.key, hit.pinpoint, hit.status) == ("901/2021/NĐ-CP", "khoản 2 Điều 2", "in_force")
    assert not examples.search("đặt cọc", on=date(2023, 1, 1))
    assert "Điều 2 of 901/2021/NĐ-CP on 2021-05-01" in notices[-1]
