"""Where references lead, and what they show first."""

from urllib.parse import unquote_plus

import links
import lxml.html
import pytest
from browsing import in_both_browsers, scrolls_sideways, serious_faults, serving
from builders import instrument
from ferries import read
from long_documents import AMENDING, CITED, LAW, laws
from playwright.sync_api import expect
from reports import case, citing, decided, section

import glossator

CITING, UNDATED = "980/2020/NĐ-CP", "Ghi chú\nViệc đo bến theo Điều 1 Luật Đo đạc.\n"
CITES = (
    "Đo bến\nViệc đo bến theo Điều 1 Luật Đo đạc.",
    f"Phao\nPhao theo Điều 3 và khoản 1 Điều 150 Nghị định số {LAW}.",
    "Vé\nVé theo khoản 2 Điều 9 Nghị định số 777/2018/NĐ-CP.",
    f"Sai\nViệc này theo Điều 99 Nghị định này; việc kia theo Điều 900 Nghị định số {CITED}.",
    "Hải đồ\nHải đồ theo Điều 4 Luật số 30/2015/QH13 và Nghị quyết số 30/2015/QH13.",
)
UNREAD = f"Sửa đổi\nThay thế cụm từ “xe lam” bằng cụm từ “xe điện” tại khoản 1 Điều 5 Nghị định số {LAW}."
ENDING = f"Thi hành\nNghị định số {CITED} hết hiệu lực kể từ ngày Nghị định này có hiệu lực."


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    editions = (
        instrument(f"20/{year}/QH14", f"1/6/{year}", "Phạm vi", title="ĐO ĐẠC", issuer="QUỐC HỘI")
        for year in (2017, 2021)
    )
    later = [instrument("981/2024/NĐ-CP", "1/6/2024", UNREAD), instrument("982/2025/NĐ-CP", "1/6/2025", ENDING)]
    cited = (case("Alpha v. Beta", "2001 INSC 1"), section("Indian Penal Code, 1860", "302"))
    with glossator.Library(tmp_path_factory.mktemp("linked") / "library.db") as library:
        for text in [*laws(155), *editions, *later, instrument(CITING, "1/6/2020", *CITES), UNDATED]:
            library.add(read(text))
        library.add(decided("Alpha v. Beta", "2001 INSC 1", "2001-02-03"))
        library.add(citing(1, *cited))
    return library.path


@pytest.fixture(scope="module")
def address(path):
    with serving(path) as address:
        yield address


def references(http, key, on="2024-01-01"):
    page = lxml.html.fromstring(http.get("/document", params={"q": key, "on": on}).text)
    return {one.text_content(): one for one in page.xpath("//*[@data-preview]")}


def previewed(http, *addresses, **parameters):
    answers = (http.get(one, params=parameters or None) for one in addresses)
    return " ".join(word for one in answers for word in lxml.html.fromstring(one.text).text_content().split())


def test_a_crawl_finds_no_dead_link(path):
    found = links.crawl(path, depth=2)
    assert list(found.faults()) == []
    assert any(link.endswith("#art_150__cl_1") for _, link in found.links)


def test_the_crawl_tells_a_missing_id_and_a_chooser():
    pages = {"/a": links.Page(303, "/b"), "/b": links.Page(200, ids=frozenset({"art_1"}))}
    found = links.Crawl(pages | {"/c": links.Page(200, is_chooser=True)})
    found.links.update(("/", link) for link in ("/a#art_1", "/a#art_1__cl_2", "/b#at-5", "/c"))
    assert [link for _, _, link, _ in found.faults()] == ["/a#art_1__cl_2", "/b#at-5", "/c"]


def test_a_name_leads_to_the_edition_that_the_text_meant(http):
    link = references(http, CITING)["Luật Đo đạc"].get("href")
    assert unquote_plus(link) == "/document?q=20/2017/QH14&on=2024-01-01#art_1"


def test_a_link_into_a_law_that_is_not_held_keeps_its_article(http):
    link = references(http, CITING)["Nghị định số 777/2018/NĐ-CP"].get("href")
    page = http.get(link, follow_redirects=True)
    assert page.url.params["on"] == "2024-01-01"
    assert "khoản 2 Điều 9" in lxml.html.fromstring(page.text).find(".//main").text_content()


def test_a_judgment_links_its_cases_and_sections(http):
    case_link, section_link = (one.get("href") for one in references(http, "2025 INSC 8001").values())
    assert unquote_plus(case_link).startswith("/document?q=2001 INSC 1")
    assert (
        "302" in lxml.html.fromstring(http.get(section_link, follow_redirects=True).text).find(".//h1").text_content()
    )


def test_a_missing_provision_is_not_linked_and_says_why(http):
    found = references(http, CITING)
    for words, lacking in (("Điều 99 Nghị định này", "Điều 99"), (f"Nghị định số {CITED}", "Điều 900")):
        assert found[words].get("href") is None
        assert f"has no {lacking}" in previewed(http, found[words].get("data-preview"))


def test_an_address_of_a_provision_leads_to_its_place_or_says_that_it_has_none(http):
    placed = http.get("/document", params={"q": LAW, "provision": "khoản 2 Điều 151", "on": "2024-01-01"})
    assert placed.headers["location"].endswith("&on=2024-01-01#art_151")
    assert "has no Điều 900" in previewed(http, "/document", q=LAW, provision="Điều 900")


def test_an_unsettled_name_offers_each_edition_at_its_article(http, path):
    with glossator.Library(path) as library:
        (note,) = (hit.document for hit in library.search("Ghi chú") if not hit.document.identity.number)
    reference = references(http, note.key)["Luật Đo đạc"]
    assert reference.get("href") is None
    chooser = http.get("/document", params={"q": "Điều 1 Luật Đo đạc", "on": "2024-01-01"})
    for page in (http.get(reference.get("data-preview")), chooser):
        offered = [unquote_plus(link) for link in lxml.html.fromstring(page.text).xpath("//ol//a/@href")]
        assert offered == [f"/document?q=20/{year}/QH14&on=2024-01-01#art_1" for year in (2017, 2021)]


@pytest.mark.parametrize(
    ("key", "provision", "on", "shown", "hidden"),
    [
        (LAW, "khoản 1 Điều 150", "2022-01-01", ["In force", "niêm yết giờ chạy"], ["mái che"]),
        (LAW, "khoản 1 Điều 150", "2024-01-01", ["In force", "mái che", AMENDING], ["niêm yết giờ chạy"]),
        (LAW, "Điều 151", "2024-01-01", ["Expired", AMENDING], ["In force", "Bến số 151"]),
        (LAW, "khoản 1 Điều 5", "2025-01-01", ["INCOMPLETE", "981/2024/NĐ-CP"], ["In force"]),
        (CITED, "Điều 1", "2026-01-01", ["Expired", "no longer applies", "Bến số 1"], ["In force"]),
    ],
)
def test_a_preview_has_the_wording_and_status_of_its_date(http, key, provision, on, shown, hidden):
    words = previewed(http, "/preview", q=key, provision=provision, on=on)
    assert [one for one in shown + hidden if one in words] == shown


def test_a_long_wording_ends_with_a_whole_word(http):
    *_, last, mark = previewed(http, "/preview", q=LAW, provision=["Điều 6", "Điều 13"]).split()
    assert mark == "…" and last in laws(2)[0].split()


@in_both_browsers
def test_the_keyboard_reaches_each_cited_provision(page):
    page.goto(f"/document?q={CITING}&on=2024-01-01")
    reference, preview = page.locator(".text .ref", has_text=LAW), page.get_by_role("dialog")
    reference.focus()
    expect(preview).to_contain_text("mái che")
    assert serious_faults(page) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    expect(reference).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(".text .ref", has_text="777/2018")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(preview).to_contain_text("mái che")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#art_150__cl_1.found")).to_be_in_viewport()
    assert "on=2024-01-01" in page.url


@in_both_browsers
def test_an_amendments_own_reference_previews_on_hover(page):
    page.goto(f"/document?q={LAW}&on=2024-01-01#art_150")
    page.get_by_role("link", name="Điều 9 Nghị định này").hover()
    expect(page.get_by_role("dialog")).to_contain_text("Điều 9. Bến số 9")
    expect(page.get_by_role("dialog")).to_contain_text("In force")


def test_the_first_tap_previews(phone):
    phone.goto(f"/document?q={LAW}&on=2024-01-01#art_100")
    reference, preview = phone.locator(".text a[href$='#art_51__cl_2'][href^='/']").first, phone.get_by_role("dialog")
    reference.tap()
    expect(preview).to_contain_text("Bến số 51 phải có")
    expect(preview).to_be_in_viewport(ratio=1)
    assert not scrolls_sideways(phone) and serious_faults(phone) == []
    preview.get_by_role("button", name="Close").tap()
    expect(preview).to_be_hidden()
    reference.tap()
    preview.get_by_role("link", name="Go to it").tap()
    expect(phone.locator("#art_51__cl_2.found")).to_be_in_viewport()


def test_a_saved_page_previews_its_own_provisions(page, http, tmp_path):
    file = tmp_path / "law.html"
    file.write_bytes(http.get("/document", params={"q": LAW, "on": "2024-01-01", "save": 1}).content)
    page.goto(file.as_uri())
    page.get_by_role("link", name="Điều 9 Nghị định này").focus()
    expect(page.get_by_role("dialog")).to_contain_text("Ít nhất 9 phao cứu sinh")
