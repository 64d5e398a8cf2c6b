"""What a search puts first, how it is counted, and where each hit leads."""

from datetime import date

import pytest
from builders import instrument
from long_documents import laws
from reports import case, decided, treated

import glossator
from glossator.library.search_filters import Filters

OLD, NEW = "20/2009/QH12", "90/2021/QH15"


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    def law(number, issued, *articles):
        return instrument(number, issued, *articles, title="ĐÒ NGANG", issuer="QUỐC HỘI")

    texts = [
        law(OLD, "1/6/2009", "Phạm vi", "Bến", "Phí", "Vé", "Giờ chạy"),
        law(
            NEW, "1/6/2021", "Phạm vi", f"Bãi bỏ\nLuật Đò ngang số {OLD} hết hiệu lực kể từ ngày Luật này có hiệu lực."
        ),
        instrument("15/2022/NĐ-CP", "1/6/2022", "Theo Luật Đò ngang. " * 20, title="Quy định chi tiết Luật Đò ngang"),
        *laws(),
    ]
    mill = case("Mill v. Weir", "2001 INSC 7")
    with glossator.Library(tmp_path_factory.mktemp("results") / "library.db") as library:
        for text in texts:
            library.add(glossator.analyze(text))
        library.add(decided("Mill v. Weir", "2001 INSC 7", "2001-02-03"))
        library.add(decided("Lock v. Barge", "2020 INSC 9", "2020-02-03", treated(mill, "overruled"), bench=5))
        yield library


def keys(hits):
    return [hit.document.key for hit in hits]


def test_a_name_puts_the_law_that_is_in_force_on_the_date_first(held):
    assert keys(held.search("luat do ngang")) == [NEW, OLD, "15/2022/NĐ-CP", NEW]
    assert keys(held.search("luat do ngang", on=date(2015, 1, 1)))[:2] == [OLD, NEW]
    assert keys(held.search("luat do ngang", type="decree")) == ["15/2022/NĐ-CP"]


def test_a_law_without_a_text_is_among_the_results_if_it_fits_the_filters(held):
    on = date(2025, 6, 1)
    first = held.results("luat dat dai", on=on).hits[0]
    assert (first.document.key, first.status, first.document.source) == ("31/2024/QH15", "unknown", None)
    assert keys(held.results("luat dat dai", Filters(year=2013)).hits) == ["45/2013/QH13"]
    assert held.search("luat dat dai") == []


@pytest.mark.parametrize("query", ["", "luat do ngang", "ben phao", "ben OR mill", "luat dat dai", "hien phap"])
@pytest.mark.parametrize("more", [{}, {"like": "bến khách có phao"}])
def test_the_count_is_the_length_of_the_whole_list(held, query, more):
    assert held.results(query, limit=1, **more).total == len(held.results(query, limit=999, **more).hits)


def test_a_count_that_was_not_worked_out_is_not_made_up(held):
    assert held.results("", Filters(status="in_force"), limit=1).total is None
    assert held.results("", Filters(status="expired"), limit=1).total == 1


def test_a_provision_is_opened_only_in_the_edition_in_force(held):
    assert held.provision_cited("dieu 2 luat do ngang").document.key == NEW
    assert held.provision_cited("dieu 5 luat do ngang") is None
    assert held.provision_cited("dieu 5 luat do ngang", date(2015, 1, 1)).document.key == OLD
    assert held.search("dieu 1, 2 luat do ngang")[0].provision == "Điều 1, Điều 2"


def test_a_hit_names_its_provision_and_says_if_that_has_changed(held):
    def hit(words):
        (found,) = held.search(words, since=date(2020, 1, 1), until=date(2020, 12, 31))
        return found.pinpoint, found.changed

    assert hit('"it nhat 180 phao"') == ("điểm a khoản 2 Điều 180", False)
    assert hit("sinh nhat 180") == ("điểm a khoản 2 Điều 180", False)
    assert hit('"mai che theo"') == ("khoản 1 Điều 150", True)


def test_a_case_comes_with_its_negative_treatment(held):
    first = held.search("mill weir")[0]
    assert (first.named, [edge.verdict for edge in first.negative]) == (True, ["overruled"])
