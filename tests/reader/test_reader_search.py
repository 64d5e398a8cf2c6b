import html
import re
import shlex

import httpx
import pytest
from browsing import printed, save, scrolls_sideways, serious_faults, serving, settle
from builders import instrument
from long_documents import LAW, laws, long_judgment
from playwright.sync_api import expect

import glossator
from glossator.web.snippets import highlighted


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    quays = [instrument(f"{n}/2018/NĐ-CP", f"{n}/1/2018", "Cầu tàu", title=f"Về cầu tàu số {n}") for n in range(1, 26)]
    with glossator.Library(tmp_path_factory.mktemp("search") / "library.db") as library:
        for text in [*laws(), long_judgment(), *quays]:
            library.add(glossator.analyze(text))
    with serving(library.path) as address:
        yield address


def search(page, words):
    page.goto("/")
    page.get_by_label("Words, a number or a name").fill(words)
    page.keyboard.press("Enter")


def test_a_snippet_marks_the_words_sought_and_stays_text():
    assert highlighted("<b> Đất đai", "dat B") == "&lt;<mark>b</mark>&gt; <mark>Đất</mark> đai"


def test_a_citation_opens_its_provision(page, http):
    search(page, f"khoản 2 điều 140 {LAW}")
    expect(page.locator("#art_140__cl_2.found")).to_be_in_viewport()
    search(page, f"Điều 12, 130 {LAW}")
    page.get_by_role("link", name="Điều 130", exact=True).press("Enter")
    expect(page.locator("#art_130.found")).to_be_in_viewport()
    assert "has no Điều 999" in http.get("/", params={"q": f"Điều 999 {LAW}"}).text


def test_a_hit_on_words_leads_to_them(page):
    search(page, '"it nhat 180 phao"')
    expect(page.get_by_role("link", name=LAW)).to_contain_text("Điều 180. Bến số 180")
    page.locator(".hits li", has_text=LAW).get_by_role("link", name="điểm a khoản 2 Điều 180").press("Enter")
    expect(page.locator("#art_180__cl_2__pt_a.found")).to_be_in_viewport()
    search(page, '"the appellant submits" 204 crates')
    page.locator(".hits h2 a").press("Enter")
    expect(page.locator(".found")).to_contain_text("204 crates")


def test_results_are_counted_extended_in_place_and_saved_and_printed_whole(page, tmp_path):
    search(page, "cau tau")
    expect(page.locator(".count")).to_have_text("25 results")
    expect(page.locator(".hits .state")).to_have_count(20)
    assert printed(page).replace(" ", "").count("Inforce") == 25
    assert save(page, tmp_path).read_text(encoding="utf-8").count('class="state in_force"') == 25
    page.locator("#more").focus()
    settle(page)
    before = page.locator("#hit-20").bounding_box()["y"]
    page.keyboard.press("Enter")
    expect(page.locator(".hits > li")).to_have_count(25)
    settle(page)
    assert page.locator("#hit-20").bounding_box()["y"] == pytest.approx(before, abs=3)


def test_a_role_without_words_lists_only_judgments(http):
    listed = http.get("/", params={"role": "ARG_PETITIONER"}).text
    assert "1 result" in listed
    assert "NĐ-CP" not in listed


def test_a_refused_filter_is_shown_by_the_form_that_has_it(phone):
    phone.goto("/")
    expect(phone.locator(".drop strong")).to_be_in_viewport()
    assert serious_faults(phone) == []
    phone.get_by_text("Date and filters").press("Enter")
    phone.get_by_label("Judge", exact=True).fill("Nobody")
    phone.keyboard.press("Enter")
    expect(phone.locator(".search [role=alert]")).to_contain_text("no judge in this library is called “Nobody”")
    expect(phone.get_by_label("Judge", exact=True)).to_have_value("Nobody")
    assert (serious_faults(phone), scrolls_sideways(phone)) == ([], False)


def test_an_empty_library_offers_the_catalogue_and_commands_for_itself(tmp_path):
    path = tmp_path / "Lan's library.db"
    with serving(path) as address:
        page = httpx.get(address, params={"q": "dat dai", "on": "2025-06-01"}, trust_env=False, timeout=60).text
    assert re.search(r'id="hit-1".*?31/2024/QH15.*?id="hit-2".*?Expired', page, re.DOTALL)
    commands = [shlex.split(html.unescape(command)) for command in re.findall("<code>(.*?)</code>", page)]
    assert commands == [
        ["glossator", "import", "vbpl", "--library", str(path)],
        ["glossator", "add", "--library", str(path), "FOLDER"],
    ]


def test_a_server_with_a_token_does_not_tell_its_path(tmp_path):
    token = "a token of some length"
    with serving(tmp_path / "library.db", "--token", token) as address:
        page = httpx.get(address, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60).text
    assert "glossator import vbpl" in page
    assert tmp_path.name not in page
