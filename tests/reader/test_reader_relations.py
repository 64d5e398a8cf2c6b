"""The timeline, and the pages of a law's relations, a case's treatment and a section."""

import re

import httpx
import pytest
from browsing import (
    DOUBTFUL,
    SCRIPT,
    in_both_browsers,
    printed,
    save,
    scroll_to,
    scrolls_sideways,
    serious_faults,
    serving,
    settle,
)
from builders import instrument
from long_documents import AMENDING, LAW, laws
from playwright.sync_api import expect
from reports import case, citing, decided, section, treated

import glossator

IPC, BNS = "Indian Penal Code, 1860", "Bharatiya Nyaya Sanhita, 2023"
FERRY = "(1990) 1 SCC 10"
PAGES = [f"/relations?q={query}" for query in (LAW, FERRY, IPC, f"Section 302 {IPC}")]


def later_laws():
    """One changes 40 articles, from the last to the first; two sentences of another may end Điều 7."""
    changes = (f'{n}. Thay cụm từ "phao" bằng cụm từ "áo phao" tại khoản 2 Điều {41 - n}.' for n in range(1, 41))
    lead = f"Sửa đổi, bổ sung một số điều của Nghị định số {LAW}"
    doubtful = f"Thi hành\nĐiều 7 Nghị định số {LAW} hết liệu lực thi hành {SCRIPT}."
    return [
        instrument("974/2022/NĐ-CP", "1/2/2022", "\n".join([lead, *changes]), title=lead),
        instrument("975/2024/NĐ-CP", "1/2/2024", doubtful, doubtful),
    ]


def judgments():
    ferry, murder = case("Ferry Owners v. State of Kerala", FERRY), section(IPC, "302")
    yield decided("Ferry Owners v. State of Kerala", FERRY, "1990-02-02")
    yield from (citing(n, treated(ferry, "followed"), murder) for n in range(40))
    between = [section(IPC, str(number)) for number in range(20, 120)]
    yield citing(50, murder, *between, treated(ferry, "overruled"), murder, day="2025-06-06", bench=5)
    yield citing(51, section(BNS, "103"), treated(case("Boatmen v. State of Goa", "(1980) 2 SCC 7"), "doubted"))


@pytest.fixture(scope="module")
def address(tmp_path_factory, example_documents):
    with glossator.Library(tmp_path_factory.mktemp("related") / "library.db") as library:
        analysed = map(glossator.analyze, [*laws(), *later_laws(), DOUBTFUL])
        for document in [*example_documents, *analysed, *judgments()]:
            library.add(document)
    with serving(library.path) as address:
        yield address


def press(page, control):
    control.focus()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    settle(page)


def test_a_doubtful_event_is_confirmed_in_place(page):
    page.goto("/document?q=902/2021/TT-BGTVT&on=2024-07-01")
    for button, status in [("Confirm", "Expired"), ("Undo", "Unknown"), ("Reject", "In force"), ("Undo", "Unknown")]:
        page.get_by_role("button", name=button).click()
        expect(page.locator(".banner .state").first).to_have_text(status)
        assert "on=2024-07-01" in page.url


def test_a_long_day_is_folded_and_in_order(page):
    page.goto(f"/relations?q={LAW}&on=2023-01-01")
    assert page.locator(".timeline time").all_inner_texts() == ["2020-03-01", "2022-02-01", "2023-07-01", "2024-02-01"]
    expect(page.locator(".timeline .later")).to_have_count(2)
    lines = page.locator("#changes-2022-02-01 .touched")
    expect(lines.first).to_be_hidden()
    page.get_by_text("Amended: 40 ← 974/2022/NĐ-CP").press("Enter")
    assert lines.all_inner_texts() == [f"khoản 2 Điều {n}" for n in range(1, 41)]


@in_both_browsers
def test_a_verdict_returns_to_its_page_place_and_date(phone):
    phone.goto(f"/relations?q={LAW}&on=2024-05-05")
    phone.locator("#changes-2022-02-01 > summary").click()
    scroll_to(phone, "#day-2024-02-01")
    line, start = phone.locator("#day-2024-02-01 .lines > li"), phone.url
    top = line.bounding_box()["y"]
    for button, standing in [
        ("Confirm", "confirmed"),
        ("Undo", "possible"),
        ("Reject", "rejected"),
        ("Undo", "possible"),
    ]:
        press(phone, line.get_by_role("button", name=button))
        expect(line.locator(".chip")).to_have_text(standing)  # of both sentences, or there would be two lines
        assert (phone.url, line.bounding_box()["y"]) == (start, pytest.approx(top, abs=2))
    assert phone.evaluate("window.ran") is None


def test_a_provision_has_its_own_relations_and_the_tabs_keep_it(page):
    page.goto(f"/relations?q={LAW}&on=2023-06-01")
    page.get_by_label("One provision").fill("điều 151")
    press(page, page.get_by_label("One provision"))
    expect(page.locator("h1")).to_contain_text(f"Điều 151 Nghị định {LAW}")
    expect(page.locator(".timeline .touched")).to_have_text(["Điều 151"])
    page.locator("input[type=date][name=on]").fill("2023-08-01")
    press(page, page.get_by_role("button", name="Show", exact=True))
    expect(page.locator(".banner .state")).to_have_text("Expired")
    press(page, page.get_by_role("link", name="Text", exact=True))
    expect(page.locator("#art_151.found")).to_be_in_viewport()
    for tab in ("Compare", "Relations"):
        press(page, page.locator(".tabs").get_by_role("link", name=tab))
    expect(page.locator("h1")).to_contain_text("Điều 151")


@pytest.mark.parametrize(
    ("query", "provision", "status"),
    [(LAW, "Điều 999", 404), (LAW, "bến phà", 422), (LAW, "khoản 2", 422), (FERRY, "Điều 1", 422), (LAW, " ", 200)],
)
def test_a_provision_that_is_not_one_is_refused(http, query, provision, status):
    assert http.get("/relations", params={"q": query, "provision": provision}).status_code == status


def test_every_edge_opens_its_evidence(page):
    page.goto(f"/relations?q={LAW}")
    edge = page.locator("#in-amends .edge", has_text=AMENDING)
    edge.locator("summary").click()
    edge.get_by_role("link", name="Read in place").click()
    expect(page.locator(".found")).to_contain_text(LAW)


def test_a_case_has_its_negative_treatment_first_and_a_link_to_the_sentence(page):
    page.goto(f"/relations?q={FERRY}")
    expect(page.locator(".counts li")).to_have_text(["Overruled: 1", "Followed: 40"])
    first = page.locator(".citing").first
    expect(first).to_contain_text(re.compile(r"Overruled by Citer 50 .*\(2025\).*Supreme Court of India", re.DOTALL))
    press(page, first.get_by_role("link", name="Read in place"))
    expect(page.locator(".found")).to_contain_text("Ferry Owners v. State of Kerala is overruled.")
    expect(page.locator(".found")).to_be_in_viewport()


def test_a_case_that_is_only_cited_has_its_treatment_and_silence_does_not_reassure(http):
    cited = http.get("/document", params={"q": "(1980) 2 SCC 7"}, follow_redirects=True).text
    assert "Doubted: 1" in cited and "Boatmen v. State of Goa is doubted." in cited
    for path in ("/document", "/relations"):
        assert "That does not show that it is good law." in http.get(path, params={"q": "2025 INSC 8051"}).text


@in_both_browsers
def test_show_more_keeps_the_place(page):
    page.goto(f"/relations?q={FERRY}")
    scroll_to(page, "#followed-22")
    top = page.locator("#followed-25").bounding_box()["y"]
    press(page, page.get_by_role("link", name="Show more"))
    expect(page.locator("#followed .citing")).to_have_count(40)
    assert page.locator("#followed-25").bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(page.locator("#followed-26")).to_be_focused()


def test_a_statute_leads_to_a_section_its_counterpart_and_each_mention(page):
    page.goto(f"/document?q={IPC}&on=2025-01-01")
    expect(page.locator(".cited-sections li").last).to_have_text("Section 302 41")
    press(page, page.locator(".cited-sections a").last)
    expect(page.locator(".banner .state")).to_have_text("Expired")
    expect(page.locator("#counterparts a").first).to_contain_text(re.compile(f"Section 103.* {BNS}"))
    expect(page.locator("#counterpart1")).to_contain_text("Citer 51")
    mentions = page.locator(".citing", has_text="Citer 50").locator(".mentions a")
    expect(mentions).to_have_text(["para 1", "para 103"])
    press(page, mentions.last)
    expect(page.locator(".found")).to_contain_text("Section 302")
    assert page.evaluate("scrollY") > 0


@pytest.mark.parametrize(
    ("query", "last"),
    [(LAW, "tại khoản 2 Điều 40"), (FERRY, "Citer 39 v."), (f"Section 302 {IPC}", "Citer 39 v.")],
)
def test_a_page_is_saved_and_printed_whole(page, tmp_path, query, last):
    page.goto(f"/relations?q={query}&on=2024-05-05")
    expect(page.get_by_text(last)).to_be_hidden()
    assert last in (paper := printed(page)) and "Worked out for 2024-05-05" in paper
    assert last in (file := save(page, tmp_path).read_text()) and "Show more" not in file


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_a_phone_and_passes_axe(phone, path):
    assert phone.goto(f"{path}&lang=vi").ok
    phone.evaluate("document.querySelectorAll('details').forEach((panel) => (panel.open = true))")
    assert not scrolls_sideways(phone) and serious_faults(phone) == []


def test_no_link_leads_to_a_law_that_only_a_contract_cites_or_to_a_number_that_two_share(library):
    library.add(glossator.analyze("HỢP ĐỒNG\nCăn cứ Quyết định số 9215/QĐ-TTg ngày 23/7/2013.", "vn"))
    (held,) = library.search()
    rival = "Áp dụng\nTheo Nghị quyết số 93/2015/QH13 ngày 22 tháng 6 năm 2015 của Quốc hội."
    library.add(glossator.analyze(instrument("955/2020/NĐ-CP", "1/6/2020", rival)))
    with serving(library.path) as address, httpx.Client(base_url=address, trust_env=False, timeout=60) as http:
        relations = http.get("/relations", params={"q": held.document.key}).text
        listed = http.get("/", params={"q": "tố tụng hành chính", "catalogue": 1}).text
        changes = http.get("/changes", params={"q": "Luật 93/2015/QH13"}).text
    assert "9215/QĐ-TTg" in relations and "q=9215" not in relations
    for page in (listed, changes):
        assert "+93%2F2015%2FQH13" in page and "/document?q=93%2F2015%2FQH13" not in page
