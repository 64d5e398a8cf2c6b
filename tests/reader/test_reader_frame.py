"""The bar, and where forms lead back to."""

import re

import pytest
from browsing import in_both_browsers, save, scrolls_sideways
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["/document?q=960/2024/NĐ-CP", "/relations?q=960/2024/NĐ-CP", "/?q=window"])
def test_a_script_in_a_document_is_only_text_also_once_saved(page, path, tmp_path):
    page.goto(path)
    for address in (page.url, save(page, tmp_path).as_uri()):
        page.goto(address)
        expect(page.locator("main")).to_contain_text("<script>window.ran = 1</script>")
        assert (page.evaluate("window.ran"), page.locator("main script, main img").count()) == (None, 0)


@in_both_browsers
def test_all_of_the_bar_is_within_reach_on_a_phone(phone):
    phone.goto("/check")
    phone.get_by_role("link", name="Tiếng Việt").click()
    search = phone.locator("#bar").get_by_role("searchbox", name="Tìm")
    assert search.bounding_box()["width"] > 110
    search.fill("xe đạp")
    search.press("Enter")
    expect(phone.locator("main mark").first).to_be_visible()
    phone.get_by_role("button", name="Trình đơn").click()
    expect(phone.locator("#menu a")).to_have_count(3)
    for link in phone.locator("#menu a").all():
        expect(link).to_be_in_viewport(ratio=1)
    assert not scrolls_sideways(phone)


@pytest.mark.parametrize(
    ("form", "switch"),
    [
        ("{site}/relations?q=901&more=a&more=b", "/relations?q=901&amp;more=a&amp;more=b&amp;lang=vi"),
        ("{site}/copy", "/?lang=vi"),
        ("{site}//other.example/", "/?lang=vi"),
        ("", "/?lang=vi"),
    ],
)
def test_the_language_of_a_page_that_a_post_gave_is_switched_on_the_forms_page(http, address, form, switch):
    answer = http.post("/copy", headers={"Referer": form.format(site=address), "Accept": "text/html"})
    assert (answer.status_code, re.search(r'id="language" href="(.*?)"', answer.text)[1]) == (422, switch)


def test_a_form_leads_back_only_within_the_site(http):
    copy = http.get("/api/copies", params={"q": "901/2021/NĐ-CP"}).json()[0]["id"]

    def led_to(back):
        return http.post("/copy", data={"copy_id": copy, "verdict": "unchoose", "back": back}).headers["location"]

    assert led_to("/relations?q=1&on=2023-01-01") == "/relations?q=1&on=2023-01-01"
    elsewhere = ["https://other.example", "//other.example", "/\\other.example", "/\t/other.example", "javascript:1"]
    assert set(map(led_to, elsewhere)) == {"/"}
